"""Score travels along links until it settles."""
