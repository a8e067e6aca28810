"""The first fix: store a few masks for a word, and wear the closest."""
