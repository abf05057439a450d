"""Writes a battle to a file, and reads one back: migrated, and checked."""
