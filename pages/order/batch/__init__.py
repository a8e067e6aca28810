"""Causal attention for a whole padded batch."""
