"""The screen on which the next march is chosen."""
