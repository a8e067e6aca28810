"""PageRank on people: Who to Follow."""
