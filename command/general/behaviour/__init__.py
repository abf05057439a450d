"""Behaviours: the small language that lieutenants follow, and what its words mean."""
