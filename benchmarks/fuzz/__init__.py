"""Fuzzers for every parser. `python -m benchmarks.fuzz --help` says how to run them."""
