"""Finite fields, polynomials over them, and the counting of field operations."""
