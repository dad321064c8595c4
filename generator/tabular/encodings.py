"""Check that text which was decoded with a single-byte encoding is really in that encoding.

Such an encoding decodes almost any bytes, so a wrong one would give garbled text and no error.
"""

import re
from typing import Literal

type Encoding = Literal["utf-8", "utf-16", "windows-1252", "latin-1"]

SINGLE_BYTE_ENCODINGS = ("windows-1252", "latin-1")
# UTF-16 text has NULs. Latin-1 has control characters where Windows-1252 has quotes and dashes.
_CONTROL_CHARACTER_PATTERN = re.compile("[\x00\x80-\x9f]")


def check_decoded_line(line: str, encoding: str) -> str:
    """Return `line`, or raise UnicodeError if its bytes are evidently not in `encoding`."""
    if line.isascii() and "\x00" not in line:
        return line
    is_utf8 = "\ufffd" not in line.encode(encoding).decode("utf-8", errors="replace")
    if is_utf8 or _CONTROL_CHARACTER_PATTERN.search(line):
        raise UnicodeError(encoding)
    return line
