"""From relations to the logarithm, by sparse linear algebra."""
