"""One module per export format. Each implements the `Exporter` protocol."""
