"""Fights every variant of a scenario at every seed, and sums up the results."""
