"""word2vec never builds the table, yet learns it."""
