"""The application: commands, sources, generation, and the tools that read a data set."""
