"""The screen on which gear and posts are handed out."""
