"""The fast Kummer surface of the Gaudry-Schost curve, and the maps between it and the Jacobian."""
