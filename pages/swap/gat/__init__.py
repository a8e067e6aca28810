"""Attention on links: GAT and GATv2."""
