"""The order of a supersingular Jacobian."""
