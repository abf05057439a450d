"""The records of a running battle, and quick ways to read them."""
