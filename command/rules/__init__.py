"""Every tunable number, read from the TOML files in tables/ and checked."""
