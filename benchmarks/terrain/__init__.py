"""Soaks the map generators."""
