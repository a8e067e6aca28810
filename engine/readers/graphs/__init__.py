"""Files and objects that hold links."""
