"""Help for those who write scenarios: a first file, warnings, and a schema for editors."""
