"""Turns the general's plan into orders, and gets them to his groups."""
