"""Where the query comes from: it starts at zero, and learns from labelled sentences."""
