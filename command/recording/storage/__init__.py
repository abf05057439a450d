"""The format of a recording's file, and the checks that it must pass."""
