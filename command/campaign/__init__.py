"""The campaign: one army carried through ten battles. Rosters go in, and outcomes come out."""
