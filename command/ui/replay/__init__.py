"""Watching recordings, the after-battle report, and overlays."""
