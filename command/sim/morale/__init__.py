"""What wears men down: nerve, fatigue and cohesion."""
