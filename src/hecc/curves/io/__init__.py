"""Pasting from other systems, and exporting to them."""
