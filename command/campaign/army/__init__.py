"""The player's army between battles: its people, gear and lieutenants."""
