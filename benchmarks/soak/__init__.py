"""A soak of random battles. `python -m benchmarks.soak --help` says how to run it."""
