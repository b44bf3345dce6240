"""Point counts and group orders, from a model and an engine."""
