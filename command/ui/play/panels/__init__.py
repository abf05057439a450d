"""Draws each part of the battle screen."""
