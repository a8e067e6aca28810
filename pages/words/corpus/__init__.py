"""Real skip-gram on the reader's own sentences."""
