"""Attention on people: GraphRec."""
