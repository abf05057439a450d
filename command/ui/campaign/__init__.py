"""The campaign's screens. `flow.py` decides which comes next."""
