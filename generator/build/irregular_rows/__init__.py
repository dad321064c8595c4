"""Find the rows that cannot be trusted, and record them for generation."""
