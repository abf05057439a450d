"""Blows, pushes, charges, arrows and what they do."""
