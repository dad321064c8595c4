"""Run the examples of a template: small tables with expected answers."""
