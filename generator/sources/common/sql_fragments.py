"""SQL fragments that several hospital sources share."""

# An unsigned integer with or without thousands separators: "25000" or "25,000".
INTEGER_PATTERN = r"(?:\d+|[1-9]\d{0,2}(?:,\d{3})+)"
# An id that is safe to store as a number: no leading zero, and at most 15 digits, so that even a
# double represents it exactly.
INTEGER_ID_PATTERN = "0|[1-9][0-9]{0,14}"


def build_age_sql(birth_date_sql: str, time_sql: str) -> str:
    """Return SQL for the age in completed years at `time_sql`.

    Evaluate it after the time shift: a shift by whole days changes the number of leap days
    between the two dates, and the age must agree with the published dates.
    """
    is_before_birthday = f"strftime({time_sql}, '%m-%d') < strftime({birth_date_sql}, '%m-%d')"
    return f"year({time_sql}) - year({birth_date_sql}) - ({is_before_birthday})::INTEGER"
