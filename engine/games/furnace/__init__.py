"""The Furnace bot. Rules F1 to F25 are in rules.toml."""
