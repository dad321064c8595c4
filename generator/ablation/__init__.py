"""Measure how accuracy depends on the number of templates, questions and wordings."""
