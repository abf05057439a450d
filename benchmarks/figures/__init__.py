"""The experiments behind docs/validation.md, one module for each section of it."""
