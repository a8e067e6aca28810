"""Bengio's 2003 model, CBOW and skip-gram race through one text."""
