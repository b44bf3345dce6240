"""A curve's equation: its genus, its kind, its smoothness, and changes of variables."""
