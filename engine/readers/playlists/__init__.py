"""Playlists, as players, services and tables save them."""
