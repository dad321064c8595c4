"""The stages that turn a template into questions. Start at `pipeline.py`, which runs them."""
