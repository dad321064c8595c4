"""Read table files: CSV, gzipped CSV, Parquet, DuckDB and SQLite."""
