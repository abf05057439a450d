"""What one commander knows, and ways to ask questions of it."""
