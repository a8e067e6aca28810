"""Edge lists on their way to a `Company`: shared by its constructors and the file readers."""
