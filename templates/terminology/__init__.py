"""Clinical concepts: their file format, and their members in one database."""
