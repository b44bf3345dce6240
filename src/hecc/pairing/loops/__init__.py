"""Miller's loop and the final power on the tuned families."""
