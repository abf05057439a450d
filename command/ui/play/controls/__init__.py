"""What each key and click does on the battle screen."""
