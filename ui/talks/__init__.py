"""Talks: their steps, their files, and giving one."""
