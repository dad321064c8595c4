"""Utilities that the stages and the application share."""
