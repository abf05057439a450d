"""What each commander has learned, and the View that is built from it."""
