"""The self-contained HTML report of a data set."""
