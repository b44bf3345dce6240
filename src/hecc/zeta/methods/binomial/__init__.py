"""L(T) from Jacobi sums, where f has two terms."""
