"""Measures the generals. `table.py` is the way in."""
