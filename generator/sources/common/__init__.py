"""Code that the sources share."""
