"""Many battles at once: sweeps, and the tests of a scenario."""
