"""What lieutenants and commanders do without being told."""
