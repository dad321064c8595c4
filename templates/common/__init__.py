"""Utilities and names that all three packages share."""
