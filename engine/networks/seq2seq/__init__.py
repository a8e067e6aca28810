"""An encoder and decoder, with or without attention between them."""
