"""The screen on which groups are placed and briefed."""
