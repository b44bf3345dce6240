"""What any long job needs: limits, costs, a budget, progress, workers, children and checkpoints."""
