"""The text that a language model reads with a question: conventions, schema and instructions."""
