"""Reading equations, polynomials and classes from text. Nothing here is ever evaluated as code."""
