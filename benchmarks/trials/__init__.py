"""Times sweeps."""
