"""What phases of several kinds do to a man: set him going, move his place, take him off."""
