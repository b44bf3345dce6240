"""The group laws and ladders in pure Python, one file an algorithm, in the papers' notation."""
