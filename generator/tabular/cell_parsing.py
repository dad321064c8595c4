"""Build SQL that parses a text cell as its declared type, and rejects ambiguous cells.

The declared types are DuckDB's integer types, DOUBLE, BOOLEAN, TIMESTAMP and DATE, and these:

    VARCHAR    Text, trimmed and normalized to NFC. Empty text is NULL.
    VERBATIM   Text, unchanged.
    ID         Trimmed text, without the ".0" that a spreadsheet appends to an integer.
    FLAG       A boolean, stored as the INTEGER 0 or 1.
"""

import re

import duckdb

from generator.tabular.parse_options import OffsetRequiredOptions, ParseOptions
from templates.common.sql_quoting import quote_literal

INTEGER_TYPES = ("BIGINT", "INTEGER", "SMALLINT", "TINYINT")
TEXT_TYPES = ("VARCHAR", "ID", "VERBATIM")
TIME_TYPES = ("TIMESTAMP", "DATE")
BOOLEAN_TYPES = ("BOOLEAN", "FLAG")
_STORAGE_TYPE_BY_DECLARED_TYPE = {"ID": "VARCHAR", "VERBATIM": "VARCHAR", "FLAG": "INTEGER"}

# An invalid cell raises a DuckDB error with the text: marker, column, separator, cell, separator.
_FIELD_SEPARATOR = "\x1f"
_INVALID_CELL_MARKER = f"{_FIELD_SEPARATOR}invalid cell{_FIELD_SEPARATOR}"

_NULL_TOKENS_SQL = "('', 'na', 'n/a', '#n/a', 'nan', 'nat', 'null', 'none', '\\n')"
_WHITESPACE_SQL = "' \t\r\n\u00a0'"
_TRIMMED_ASCII_PATTERN = "[!-~]([ -~]*[!-~])?"
_INTEGER_PATTERN = r"^([+-]?\d+)(\.0*)?$"
_DOUBLE_PATTERN = r"^[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d{1,2})?$"
_ISO_TIMESTAMP_PATTERN = r"\d{4}-\d\d-\d\d([ T]\d\d:\d\d(:\d\d(\.\d+)?)?)?"
_TIME_OF_DAY_PATTERN = r"(?:T|,? +)(\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[AaPp][Mm])?)"
_TIMEZONE_PATTERN = r" ?(Z|UTC|GMT|[+-]\d\d(?::?\d\d)?)"
# Groups: 1 is the date, 2 the time of day and 3 the time zone.
_TIMESTAMP_PARTS_PATTERN = f"^(.*?)(?:{_TIME_OF_DAY_PATTERN}(?:{_TIMEZONE_PATTERN})?)?$"
# A date that starts with a day and a month in either order, or a time with a zone.
_AMBIGUOUS_TIME_PATTERN = (
    rf"^\s*((0?[1-9]|[12]\d|3[01])[-./]){{2}}\d\d|{_TIME_OF_DAY_PATTERN}{_TIMEZONE_PATTERN}\s*$"
)
_TIME_OF_DAY_FORMATS_SQL = (
    "['%H:%M:%S', '%H:%M', '%H:%M:%S.%n', '%I:%M:%S%p', '%I:%M%p', '%I:%M:%S.%n%p']"
)
_UNAMBIGUOUS_DATE_FORMATS_SQL = (
    "['%Y %m %d', '%d %b %Y', '%d %B %Y', '%b %d %Y', '%B %d %Y', '%d%b%Y', '%Y%m%d']"
)


def get_storage_type(declared_type: str) -> str:
    """Return the DuckDB type of a column that has `declared_type`."""
    return _STORAGE_TYPE_BY_DECLARED_TYPE.get(declared_type, declared_type)


def build_cast_sql(
    cell_sql: str, column: str, declared_type: str, options: ParseOptions, is_lenient: bool = False
) -> str:
    """Return SQL that parses `cell_sql` as `declared_type`, and fails on an invalid cell.

    `parse_invalid_cell_error` recovers `column` and the cell's text from the error. If
    `is_lenient`, an invalid cell is NULL, unless other `options` could make it valid.
    """
    value_sql = build_try_cast_sql(cell_sql, declared_type, options)
    if declared_type in TEXT_TYPES:
        return value_sql
    prefix_sql = quote_literal(f"{_INVALID_CELL_MARKER}{column}{_FIELD_SEPARATOR}")
    error_sql = f"error({prefix_sql} || {cell_sql} || '{_FIELD_SEPARATOR}')"
    is_error_sql = f"NOT {_build_is_blank_sql(cell_sql, options)}"
    requires_offset = isinstance(options, OffsetRequiredOptions) and declared_type in TIME_TYPES
    if is_lenient and requires_offset:
        is_error_sql += rf" AND regexp_matches({cell_sql}, '{_AMBIGUOUS_TIME_PATTERN}|\d:\d\d')"
    elif is_lenient:
        is_error_sql += f" AND {_build_is_ambiguous_sql(cell_sql, declared_type)}"
    null_or_error_sql = f"CASE WHEN {is_error_sql} THEN {error_sql} END"
    return f"CAST(coalesce({value_sql}, {null_or_error_sql}) AS {get_storage_type(declared_type)})"


def parse_invalid_cell_error(error: duckdb.Error) -> tuple[str, str] | None:
    """Return the column and cell text in an error from `build_cast_sql`, or None for any other."""
    _, marker, fields = str(error).partition(_INVALID_CELL_MARKER)
    if not marker:
        return None
    column, text, *_ = fields.split(_FIELD_SEPARATOR)
    return column, text


def build_try_cast_sql(cell_sql: str, declared_type: str, options: ParseOptions) -> str:
    """Return SQL that parses `cell_sql` as `declared_type`, and gives NULL for an invalid cell.

    Most types have a fast path for canonical text, which avoids the costly normalization.
    """
    cell_sql = _build_null_if_missing_sql(cell_sql, options)
    trimmed_sql = f"trim({cell_sql}, {_WHITESPACE_SQL})"
    if declared_type == "VERBATIM":
        return cell_sql
    if declared_type == "VARCHAR":
        text_sql = f"replace(replace({trimmed_sql}, '\r\n', '\n'), '\u00a0', ' ')"
        return _build_case_sql(
            f"{cell_sql} IS NULL OR regexp_full_match({cell_sql}, '{_TRIMMED_ASCII_PATTERN}')",
            cell_sql,
            f"nullif(nfc_normalize({text_sql}), '')",
        )
    if declared_type == "ID":
        return _build_case_sql(
            f"regexp_full_match({cell_sql}, '[-0-9A-Za-z]+')",
            cell_sql,
            rf"nullif(regexp_replace(nfc_normalize({trimmed_sql}), '^(-?\d+)\.0+$', '\1'), '')",
        )
    if declared_type in INTEGER_TYPES:
        number_sql = _build_normalize_number_sql(trimmed_sql, options)
        fast_sql = f"TRY_CAST({cell_sql} AS {declared_type})"
        return _build_case_sql(
            f"CAST({fast_sql} AS VARCHAR) = {cell_sql}",  # DuckDB's cast would round 1.5
            fast_sql,
            f"TRY_CAST(regexp_extract({number_sql}, '{_INTEGER_PATTERN}', 1) AS {declared_type})",
        )
    if declared_type == "DOUBLE":
        number_sql = _build_normalize_number_sql(trimmed_sql, options)
        strict_sql = f"TRY_CAST(regexp_extract({number_sql}, '{_DOUBLE_PATTERN}') AS DOUBLE)"
        if options.decimal:
            return strict_sql
        fast_sql = f"TRY_CAST({cell_sql} AS DOUBLE)"  # which also accepts inf and 1_0
        return _build_case_sql(
            f"isfinite({fast_sql}) AND NOT contains({cell_sql}, '_')", fast_sql, strict_sql
        )
    if declared_type in BOOLEAN_TYPES:
        return f"TRY_CAST({build_try_cast_sql(cell_sql, 'ID', ParseOptions())} AS BOOLEAN)"
    if declared_type in TIME_TYPES:
        if isinstance(options, OffsetRequiredOptions):
            return _build_parse_timestamp_sql(trimmed_sql, options)
        return _build_case_sql(
            f"regexp_full_match({cell_sql}, '{_ISO_TIMESTAMP_PATTERN}')",
            f"TRY_CAST({cell_sql} AS TIMESTAMP)",
            _build_parse_timestamp_sql(trimmed_sql, options),
        )
    raise ValueError(f"declared_type {declared_type!r} is not a supported column type")


def build_let_sql(name: str, value_sql: str, body_sql: str) -> str:
    """Return SQL for `body_sql`, in which `name` is `value_sql`, evaluated only once.

    DuckDB does not share common subexpressions between the branches of a CASE.
    """
    return f"list_transform([{value_sql}], lambda {name}: {body_sql})[1]"


def find_timezone(text: str) -> str | None:
    """Return the UTC offset, Z, UTC or GMT with which the timestamp `text` ends."""
    match = re.match(_TIMESTAMP_PARTS_PATTERN, text.strip())
    return match[3] if match else None


def diagnose_invalid_cell(text: str, declared_type: str, options: ParseOptions) -> tuple[str, str]:
    """Return why `text` is invalid, and the `ParseOptions` setting that may make it valid."""
    if declared_type in TIME_TYPES:
        if isinstance(options, OffsetRequiredOptions) and ":" in text and not find_timezone(text):
            return "has no UTC offset, but other times have one", "timezone, the local time's zone"
        date_text = next(iter(text.replace(",", " ").split()), "")
        date_parts = re.split(r"[-./]", date_text)
        if len(date_parts) == 3 and all(part.isdecimal() for part in date_parts):
            first_part, second_part, year = date_parts
            if len(year) == 4 and int(first_part) <= 12 and int(second_part) <= 12:
                return "could have the day or the month first", "dates: day-first (or month-first)"
            if len(first_part) <= 2 and len(year) == 2:
                return "has a two-digit year", 'date_format: "%d/%m/%y" (or your own order)'
        return "is not a date or time", "date_format, or missing if it means no value"
    if declared_type in BOOLEAN_TYPES:
        return "is not 0, 1, true, false, yes or no", "missing, if it means no value"
    if "," in text and text.strip(" +-").replace(",", "").replace(".", "").isdigit():
        return (
            "has a comma, which could be a decimal or a thousands separator",
            "decimal: comma (or point)",
        )
    if options.decimal == "comma" and re.fullmatch(r"[+-]?\d*\.\d+", text.strip()):
        return "has a decimal point, but the decimal separator is a comma", "decimal: point"
    expected = "an integer" if declared_type in INTEGER_TYPES else "a number"
    return f"is not {expected}", "missing, if it means no value"


def _build_case_sql(condition_sql: str, then_sql: str, else_sql: str) -> str:
    return f"CASE WHEN {condition_sql} THEN {then_sql} ELSE {else_sql} END"


def _build_is_blank_sql(cell_sql: str, options: ParseOptions) -> str:
    """Return a condition that is true if a non-text cell is empty or a null token, such as NA."""
    return (
        f"({_build_null_if_missing_sql(cell_sql, options)} IS NULL"
        f" OR lower(trim({cell_sql}, {_WHITESPACE_SQL})) IN {_NULL_TOKENS_SQL})"
    )


def _build_is_ambiguous_sql(cell_sql: str, declared_type: str) -> str:
    """Return a condition that is true if an invalid cell is a value in some other notation."""
    if declared_type in TIME_TYPES:
        return f"regexp_matches({cell_sql}, '{_AMBIGUOUS_TIME_PATTERN}')"
    if declared_type in BOOLEAN_TYPES:
        return "false"
    point_sql = build_try_cast_sql(cell_sql, declared_type, ParseOptions(decimal="point"))
    comma_sql = build_try_cast_sql(cell_sql, declared_type, ParseOptions(decimal="comma"))
    has_fullwidth_digit_sql = f"regexp_matches({cell_sql}, '[\uff10-\uff19]')"
    return f"(coalesce({point_sql}, {comma_sql}) IS NOT NULL OR {has_fullwidth_digit_sql})"


def _build_null_if_missing_sql(cell_sql: str, options: ParseOptions) -> str:
    if not options.missing:
        return cell_sql
    missing_literals = ", ".join(map(quote_literal, options.missing))
    return f"CASE WHEN trim({cell_sql}) NOT IN ({missing_literals}) THEN {cell_sql} END"


def _build_normalize_number_sql(text_sql: str, options: ParseOptions) -> str:
    """Return SQL for the number with an ASCII minus, a decimal point and no thousands separators.

    The result is NULL if the separators do not delimit groups of three digits.
    """
    text_sql = f"replace({text_sql}, '\u2212', '-')"
    if options.decimal is None:
        return text_sql
    decimal_separator, group_separator = (",", ".") if options.decimal == "comma" else (".", ",")
    # Spaces and apostrophes also separate groups. The apostrophe is doubled for the SQL literal.
    separator_pattern = f"[{group_separator} ''\u00a0\u202f]"
    number_pattern = (
        rf"[+-]?(\d*|[1-9]\d{{0,2}}({separator_pattern}\d{{3}})+)"
        rf"([{decimal_separator}]\d*)?([eE][+-]?\d+)?"
    )
    ungrouped_sql = f"regexp_replace({text_sql}, '{separator_pattern}', '', 'g')"
    return (
        f"CASE WHEN regexp_full_match({text_sql}, '{number_pattern}')"
        f" THEN replace({ungrouped_sql}, '{decimal_separator}', '.') END"
    )


def _build_parse_timestamp_sql(text_sql: str, options: ParseOptions) -> str:
    # DuckDB's cast is unsuitable: it reads 01/02/20 as a date in the year 1, and ignores PM.
    parts_sql = f"regexp_extract({text_sql}, '{_TIMESTAMP_PARTS_PATTERN}', ['d', 't', 'z'])"
    return build_let_sql("part", parts_sql, _build_combine_parts_sql(options))


def _build_combine_parts_sql(options: ParseOptions) -> str:
    date_text_sql, time_text_sql, zone_text_sql = "part.d", "part.t", "part.z"
    parsed_time_sql = f"try_strptime(replace({time_text_sql}, ' ', ''), {_TIME_OF_DAY_FORMATS_SQL})"
    time_of_day_sql = _build_case_sql(
        f"{time_text_sql} = ''",
        "TIME '00:00'",
        f"CAST(CAST({parsed_time_sql} AS TIMESTAMP) AS TIME)",
    )
    naive_sql = f"CAST({_build_parse_date_sql(date_text_sql, options)} AS DATE) + {time_of_day_sql}"
    if options.timezone is None:
        return f"CASE WHEN {zone_text_sql} = '' THEN {naive_sql} END"
    offset_sql = f"regexp_replace({zone_text_sql}, 'UTC|GMT', 'Z')"
    instant_sql = f"TRY_CAST(CAST({naive_sql} AS VARCHAR) || {offset_sql} AS TIMESTAMPTZ)"
    converted_sql = f"timezone({quote_literal(options.timezone)}, {instant_sql})"
    if isinstance(options, OffsetRequiredOptions):
        naive_sql = f"CASE WHEN {time_of_day_sql} = TIME '00:00' THEN {naive_sql} END"
    return _build_case_sql(f"{zone_text_sql} = ''", naive_sql, converted_sql)


def _build_parse_date_sql(text_sql: str, options: ParseOptions) -> str:
    normalized_sql = "date_text"
    day_first_sql = f"try_strptime({normalized_sql}, '%d %m %Y')"
    month_first_sql = f"try_strptime({normalized_sql}, '%m %d %Y')"
    # This expression parses a numeric date that ends with the year, such as 01/02/2024.
    if options.date_format:
        numeric_date_sql = "NULL"
    elif options.dates == "day-first":
        numeric_date_sql = day_first_sql
    elif options.dates == "month-first":
        numeric_date_sql = month_first_sql
    else:
        numeric_date_sql = _build_case_sql(
            f"{day_first_sql} <> {month_first_sql}",
            "NULL",
            f"coalesce({day_first_sql}, {month_first_sql})",
        )
    # The second condition requires a four-digit year, because %Y also accepts fewer digits.
    inferred_sql = (
        rf"CASE WHEN regexp_full_match({normalized_sql}, '\d\d? \d\d? \d{{4}}')"
        f" THEN {numeric_date_sql}"
        rf" WHEN regexp_matches({normalized_sql}, '^\d{{4}} |\D\d{{4}}$|^\d{{8}}$')"
        f" THEN try_strptime({normalized_sql}, {_UNAMBIGUOUS_DATE_FORMATS_SQL}) END"
    )
    inferred_sql = build_let_sql(
        normalized_sql, f"regexp_replace({text_sql}, '[-/., ]+', ' ', 'g')", inferred_sql
    )
    if options.date_format:
        format_sql = quote_literal(options.date_format)
        return f"coalesce(try_strptime({text_sql}, {format_sql}), {inferred_sql})"
    return inferred_sql
