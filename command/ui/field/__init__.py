"""Draws the battlefield: ground, people and the marks laid over them."""
