"""The ground: map files, generators, the influence blur, rivers and path fields."""
