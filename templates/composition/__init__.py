"""Composed templates: seeded combinations of criteria and a measure."""
