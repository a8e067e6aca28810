"""Development helpers. They are not part of the installed package."""
