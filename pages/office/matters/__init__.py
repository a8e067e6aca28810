"""Messages are links, so PageRank finds whom the work flows through."""
