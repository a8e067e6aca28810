"""DeepWalk: word2vec on walks along links."""
