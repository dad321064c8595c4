"""On-disk formats: database directories, records, manifests and atomic output."""
