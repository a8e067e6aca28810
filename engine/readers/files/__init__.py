"""From a path, an open file or a zip to bytes and text."""
