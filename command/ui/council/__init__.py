"""The screen before a battle, on which the army is deployed and given its plans."""
