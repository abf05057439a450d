"""Tries saves and limits to destruction."""
