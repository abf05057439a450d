"""Builds an order, from keys and clicks or from typing."""
