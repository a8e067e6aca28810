"""Weeks are sentences, so word2vec finds stand-ins whom no message joins."""
