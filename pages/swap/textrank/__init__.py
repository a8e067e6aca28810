"""TextRank: PageRank on a document."""
