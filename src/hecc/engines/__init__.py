"""Group laws on raw values, and the one table that picks a law for a model."""
