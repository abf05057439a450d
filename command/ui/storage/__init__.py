"""The user's own files: settings, saved battles, and what a crash leaves behind."""
