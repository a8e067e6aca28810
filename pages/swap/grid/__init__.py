"""Every tool on every kind of company."""
