"""Carries a finished battle's losses and gains back into the army."""
