"""The command line: one module per command."""

from generator.cli.app import main

__all__ = ["main"]
