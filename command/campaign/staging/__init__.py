"""Sets up the next battle: its type, its ground, the enemy and the player's deployment."""
