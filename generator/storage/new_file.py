"""Create a file that the user will edit, and that ehrqa must therefore never overwrite."""

from pathlib import Path

from templates.common.errors import EhrqaError


def write_new_file(path: Path, text: str) -> None:
    """Write `text` to `path` as UTF-8. Raise `EhrqaError` if `path` exists."""
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        raise EhrqaError(f"{path} exists. Choose another name, or remove it first.") from None
