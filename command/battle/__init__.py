"""A whole battle: its scenario, its staff work, its outcome and its saves."""
