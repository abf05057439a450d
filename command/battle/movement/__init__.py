"""Turns a wish to be somewhere into a move plan: a route, and a place for each man."""
