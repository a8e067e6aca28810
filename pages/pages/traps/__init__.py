"""Five ways for a ranking to go wrong, and the mend for each."""
