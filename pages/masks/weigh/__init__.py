"""Attention: a word builds its mask by weighing its neighbours against a query."""
