"""Measures campaigns."""
