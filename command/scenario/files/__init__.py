"""Reads scenario files into a Setup. `loading.py` is the way in."""
