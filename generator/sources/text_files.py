"""Read a source's text files."""

from pathlib import Path

from templates.common.errors import EhrqaError


def read_text_file(path: Path, encoding: str = "utf-8-sig", newline: str | None = None) -> str:
    """Return the contents of `path`. Raise EhrqaError if it is unreadable or not UTF-8."""
    try:
        return path.read_text(encoding=encoding, newline=newline)
    except OSError as error:
        raise EhrqaError(f"{path}: {error.strerror}.") from None
    except UnicodeDecodeError as error:
        line_number = error.object.count(b"\n", 0, error.start) + 1
        raise EhrqaError(f"{path}:{line_number}: not UTF-8 text. Save the file as UTF-8.") from None
