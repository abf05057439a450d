"""What can be worked out about raiders before a battle: their strength and their targets."""
