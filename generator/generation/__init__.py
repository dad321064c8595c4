"""Run the stages for a recipe, and write the data set. Start at `generate.py`."""
