"""Paraphrase: a language model rewrites masked wordings, and checks reject changes of meaning."""
