"""Image questions: the ontology, the `func_vqa` grammar and their SQL."""
