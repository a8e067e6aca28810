"""Delimited text and workbooks as rows and columns."""
