"""Explicit formulas, one file a set."""
