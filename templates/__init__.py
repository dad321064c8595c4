"""The template language, its compiler, and the built-in packs and schema maps."""
