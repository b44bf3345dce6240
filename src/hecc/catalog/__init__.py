"""Curves of known order."""
