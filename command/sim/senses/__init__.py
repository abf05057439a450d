"""What men know: clusters, sight, shouts and orders."""
