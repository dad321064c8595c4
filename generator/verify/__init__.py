"""Check a data set: run every published query, and test the rules."""
