"""Compile a template for one database and dialect."""
