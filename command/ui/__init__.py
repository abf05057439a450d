"""The screens, drawn on one console and shown in a window or a terminal."""
