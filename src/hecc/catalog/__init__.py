"""Curves of known order, the search for new ones, and the security report."""
