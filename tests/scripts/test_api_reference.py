from dataclasses import dataclass
from pathlib import Path

import ehrqa
from scripts.api_reference import render_api_reference, render_class, render_function
from scripts.markdown import join_blocks


def read_rows(path: Path | None, *, name: str = "a.b") -> list[Path]:
    """Read rows.

    Args:
        path: A file.

    Returns:
        The rows.

    Raises:
        EhrqaError: The file is missing.
    """


@dataclass
class Table:
    """A table.

    Attributes:
        path: Its file.
    """

    path: Path | None
    _rows: list[str]

    @property
    def row_count(self) -> int:
        """The number of rows."""

    def close(self) -> None:
        """Close the file."""

    def _flush(self) -> None:
        pass


def test_render_function_formats_signature_and_sections():
    assert render_function(read_rows, "ehrqa.") == [
        "```python\nehrqa.read_rows(path: Path | None, *, name: str = 'a.b') -> list[Path]\n```",
        "Read rows.",
        "| Parameter | Description |\n| --- | --- |\n| `path` | A file. |",
        "**Returns:** The rows.",
        "**Raises `EhrqaError`:** The file is missing.",
    ]


def test_render_class_shows_only_public_members():
    page = join_blocks(render_class(Table))
    assert "| `path` | `Path \\| None` | Its file. |" in page
    assert "| `row_count` | `int` | The number of rows. |" in page
    assert "#### `Table.close`\n\n```python\nclose() -> None\n```\n\nClose the file." in page
    assert "_rows" not in page
    assert "_flush" not in page


def test_api_reference_has_every_export_and_nested_attributes():
    page = render_api_reference()
    assert [name for name in ehrqa.__all__ if f"\n### `{name}`\n" not in page] == []
    assert "| `left_out` | `dict[str, dict[str, int]]` | The number of source rows" in page
