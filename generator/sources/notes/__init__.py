"""Annotated clinical notes, as a standalone source or attached to a hospital's tables."""
