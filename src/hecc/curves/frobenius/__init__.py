"""The Frobenius map on the classes of a curve from a subfield."""
