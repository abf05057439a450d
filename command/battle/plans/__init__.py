"""Plans and reactions: a lieutenant keeps them, judges their cues and takes their steps."""
