"""Small battles that are each won by one idea, and the record of those won."""
