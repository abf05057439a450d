"""One battle served to several players, of whom each is sent only his own screen."""
