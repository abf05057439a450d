"""The general's reading of a View: the situation, and the conditions that hold."""
