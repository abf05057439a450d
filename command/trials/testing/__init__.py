"""Runs a scenario's expectations as tests, and reports on them."""
