"""The battle that teaches the game."""
