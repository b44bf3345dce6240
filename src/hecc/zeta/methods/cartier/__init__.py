"""L(T) modulo p, from the Cartier-Manin matrix."""
