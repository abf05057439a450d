"""Shows a recording at any instant, as it was or as one commander knew it."""
