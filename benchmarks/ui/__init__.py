"""Times the screens, and feeds them random input."""
