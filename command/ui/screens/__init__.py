"""Every screen other than the battle."""
