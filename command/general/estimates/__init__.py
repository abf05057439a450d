"""What any officer can work out from a View: places, ground, odds and control."""
