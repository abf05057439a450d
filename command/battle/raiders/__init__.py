"""Raiders and their warlord: a last side that hates everyone, and has no general."""
