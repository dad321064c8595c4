"""Normalize the names of tables and columns, so that matching ignores case and punctuation."""

import re
import unicodedata

_FILE_SUFFIX_PATTERN = re.compile(r"(\.(csv|tsv|txt|parquet|xlsx))?(\.gz)?$", re.IGNORECASE)


def to_table_name(name: str) -> str:
    """Return the name in snake case of a table that a map names, perhaps by its file name."""
    return to_snake_case(_FILE_SUFFIX_PATTERN.sub("", name))


def to_snake_case(name: str) -> str:
    """Return `name` in lower case with single underscores: `Patient ID` becomes `patient_id`."""
    return re.sub(r"[\W_]+", "_", unicodedata.normalize("NFC", name).lower()).strip("_")
