"""The ways to count, one file or folder each. table.py lists them."""
