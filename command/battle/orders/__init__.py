"""An order's life: it is checked and sent, it arrives, and it is followed to its end."""
