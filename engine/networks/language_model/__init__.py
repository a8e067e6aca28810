"""A tiny language model, from a plain average up to causal attention."""
