"""Carries orders and news: by voice, by horn and by rider."""
