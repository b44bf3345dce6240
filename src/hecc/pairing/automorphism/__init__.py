"""The automorphisms of the tuned families, on divisors and on an engine's raw values."""
