"""Boxes that any screen can open: menus, text, questions, the options and the loading wait."""
