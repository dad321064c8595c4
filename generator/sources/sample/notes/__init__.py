"""The sample hospital's annotated notes, in each supported format."""
