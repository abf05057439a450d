"""Where the console is shown: a window, or the terminal."""
