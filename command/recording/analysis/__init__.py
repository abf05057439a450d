"""Finds the story in a recording: key events, reasons, and each order's journey."""
