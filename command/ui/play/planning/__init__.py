"""Draws up plans on the map, at the council or in battle, and puts them into words."""
