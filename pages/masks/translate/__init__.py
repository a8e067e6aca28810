"""The bottleneck: two small translators learn side by side, and only one may look back."""
