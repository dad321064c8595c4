"""Read raw files into DuckDB tables: one package per source."""
