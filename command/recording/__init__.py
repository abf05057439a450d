"""Recordings: what happened in a battle, and all that is needed to fight it again."""
