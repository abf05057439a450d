"""Many battles at once: sweeps, tournaments, scenarios as tests, and the benchmark."""
