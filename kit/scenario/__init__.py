"""A TOML file in, a checked scenario out."""
