"""Baby steps and giant steps."""
