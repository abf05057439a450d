"""What the commands print: results, progress and errors."""
