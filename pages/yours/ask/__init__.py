"""The reader’s own file: its table, then all three questions on one selection."""
