"""The reader's sentences through a pretrained Transformer."""
