"""Users' files in; a table or sentences out, with a receipt."""
