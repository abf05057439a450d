"""What every screen draws with: text, colours, the font and common phrases."""
