"""A trained causal attention block suggests the next song, and is tested against counting."""
