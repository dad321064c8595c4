"""User-defined tables, described by a map file."""
