"""The title screen, and its menus of battles, saves and recordings."""
