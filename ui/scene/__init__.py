"""The contract between a scene and whatever shows it."""
