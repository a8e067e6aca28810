"""Numba loops. Import them on first use: numba is slow to load."""
