"""Read ICD-9 and ICD-10 diagnosis codes, as concepts list them and as databases store them."""

import re
from collections.abc import Iterable
from typing import NamedTuple

ICD_SYSTEMS = ("icd9", "icd10")

_PREFIX_PATTERN = re.compile(r"[a-z]?\d[0-9a-z]*")
_RANGE_END_PATTERN = re.compile(r"([a-z]?)(\d+)")
_MAX_RANGE_LENGTH = 1000
# A stored code may have its system before it, as in "icd10|i509" or "ICD-9-CM: 428.0".
_STORED_CODE_PATTERN = re.compile(
    r"(?:icd[\W_]*(?P<version>9|10)(?:[-_ ]?cm)?[\W_]+)?(?P<code>[0-9a-z]+(?:\.[0-9a-z]+)*)",
    re.IGNORECASE,
)
_SHAPE_BY_SYSTEM = {
    "icd9": re.compile(r"(\d{3}|v\d\d)\.?\d{0,2}|e(0[0-2]\d|030|[89]\d\d)\.?\d?"),
    "icd10": re.compile(r"[a-z]\d[0-9a-z]\.?[0-9a-z]{0,4}"),
}


class StoredCode(NamedTuple):
    """One code in a stored text, and the systems to which it may belong."""

    code: str  # in lower case, without a dot
    systems: tuple[str, ...]  # empty if it is no ICD code
    start: int  # its index in the text


def expand_code_range(text: str) -> list[str]:
    """Return the prefixes of "I50.9" or "I60-I69", in lower case and without dots."""
    first, dash, last = (
        re.sub(r"[.\s]", "", text).lower().replace("\N{EN DASH}", "-").partition("-")
    )
    if not dash and _PREFIX_PATTERN.fullmatch(first):
        return [first]
    start, end = _RANGE_END_PATTERN.fullmatch(first), _RANGE_END_PATTERN.fullmatch(last)
    if start and end and start[1] == end[1] and len(first) == len(last):
        numbers = range(int(start[2]), int(end[2]) + 1)
        if 0 < len(numbers) <= _MAX_RANGE_LENGTH:
            return [f"{start[1]}{number:0{len(start[2])}}" for number in numbers]
    raise ValueError(
        f"'{text}' is not an ICD code prefix, such as I50, or an ascending range whose ends have "
        "the same letter and length, such as I60-I69"
    )


def parse_stored_codes(texts: Iterable[str]) -> dict[str, list[StoredCode]]:
    """Return the codes in each of one database's `texts`. A text may list several.

    A code such as E8889 has the shape of both systems. It keeps both, unless the database's other
    codes are all of one system.
    """
    codes_by_text = {
        text: list(map(_parse_code, _STORED_CODE_PATTERN.finditer(text))) for text in texts
    }
    all_codes = (code for codes in codes_by_text.values() for code in codes)
    used_systems = {code.systems for code in all_codes if len(code.systems) == 1}
    if len(used_systems) != 1:
        return codes_by_text
    (only_system,) = used_systems
    return {
        text: [code._replace(systems=only_system) if code.systems else code for code in codes]
        for text, codes in codes_by_text.items()
    }


def find_stored_prefix(text: str, code: StoredCode, length: int) -> str:
    """Return the start of `text`, up to the first `length` characters of `code`."""
    has_dot = "." in text[code.start : code.start + length]
    return text[: code.start + length + has_dot]


def _parse_code(match: re.Match[str]) -> StoredCode:
    text = match["code"].lower()
    systems = tuple(name for name, shape in _SHAPE_BY_SYSTEM.items() if shape.fullmatch(text))
    if match["version"]:
        systems = (f"icd{match['version']}",)
    return StoredCode(text.replace(".", ""), systems, match.start("code"))
