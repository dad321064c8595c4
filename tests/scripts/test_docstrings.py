from scripts.docstrings import parse_docstring


def test_parse_docstring_separates_description_and_sections():
    docstring = parse_docstring("""Do something
        useful.

        Args:
            path: A file, such as
                `a: b`.
            **options: Other options.

        Returns:
            The row
            count.

        Trailing text.
        """)
    assert docstring.summary == "Do something useful."
    assert docstring.description == "Do something\nuseful.\n\nTrailing text."
    assert docstring.get_entries("Args") == [
        ("path", "A file, such as `a: b`."),
        ("**options", "Other options."),
    ]
    assert docstring.get_text("Returns") == "The row count."


def test_parse_docstring_accepts_missing_docstring():
    docstring = parse_docstring(None)
    assert docstring.summary == docstring.get_text("Returns") == ""
    assert docstring.get_entries("Args") == []
