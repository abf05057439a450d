"""Plays contenders against each other on generated fields."""
