"""What users hold: curves, points, Jacobians, classes, arrays and tables."""
