"""Where men mean to go, and the one phase that moves them."""
