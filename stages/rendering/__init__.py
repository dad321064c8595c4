"""Render validated questions as text, SQL, tags and JSON records."""
