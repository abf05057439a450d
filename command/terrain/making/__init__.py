"""The parts from which `generate` builds a battlefield."""
