"""Typed orders, and the grammar that parses them."""
