"""Miller's functions on any curve, which pairings and Rueck's attack evaluate."""
