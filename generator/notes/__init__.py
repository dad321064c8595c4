"""Support for note questions in `generate`, `verify`, `evaluate` and `export`."""
