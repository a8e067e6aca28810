"""Write the table, then let the question pick the tool."""
