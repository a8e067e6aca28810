"""Self-attention: every word weighs every word at once, in several heads."""
