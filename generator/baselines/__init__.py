"""Baselines that predict a query from the text of a question."""
