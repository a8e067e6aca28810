"""Four ways to average a sentence. Only the last can tell who ran to whom."""
