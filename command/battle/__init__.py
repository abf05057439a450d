"""A running battle: its tick, its orders, what its officers know and do, and its saves."""
