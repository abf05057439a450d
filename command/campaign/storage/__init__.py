"""Saved campaigns: their files, their slots and the checks that they must pass."""
