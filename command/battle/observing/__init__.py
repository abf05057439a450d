"""A read-only window on a battle's truth, for recorders and benchmarks."""
