"""How each tool’s result is shown, whatever the table. The chapters share these."""
