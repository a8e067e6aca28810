"""Graph attention: GAT and GATv2."""
