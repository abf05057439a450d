"""Measures recordings."""
