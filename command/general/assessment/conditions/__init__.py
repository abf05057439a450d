"""The named conditions that phases (levels.toml) and plans are written in. Saves hold the names."""
