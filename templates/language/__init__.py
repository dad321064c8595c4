"""The template language: file model, loader, Jinja sandbox and schema maps."""
