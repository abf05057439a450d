"""Reads the truth to say who has won, and what the outcome and the survivors are."""
