"""Deals with raiders, so that the general can think of the enemy alone."""
