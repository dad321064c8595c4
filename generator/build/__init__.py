"""Turn a source into a database directory: patient splits, time shift and file writers."""
