"""The conventions with which a user's files are read."""

from typing import Literal

import duckdb
from pydantic import model_validator

from generator.tabular.encodings import Encoding
from generator.tabular.names import to_table_name
from templates.common.yaml_file import StrictModel


class ParseOptions(StrictModel):
    """The `reading:` section of a map file: conventions that cannot be inferred from the data.

    Attributes:
        dates: The order of the day and month in a date such as 01/02/2024.
        date_format: A strptime format for the date, without the time of day.
        decimal: The decimal separator. Setting it also allows thousands separators.
        timezone: The zone to which times with a UTC offset are converted. If it is None, such a
            time is an invalid cell, and `TableReader` retries with UTC.
        encoding: The encoding of all text files, or of each table that is not UTF-8.
        missing: Cell values that are read as NULL in every column.
    """

    dates: Literal["day-first", "month-first"] | None = None
    date_format: str | None = None
    decimal: Literal["point", "comma"] | None = None
    timezone: str | None = None
    encoding: Encoding | dict[str, Encoding] = "utf-8"
    missing: list[str] = []

    @model_validator(mode="after")
    def _validate_options(self) -> ParseOptions:
        if self.timezone not in (None, "UTC") and not _query_returns_rows(
            "FROM pg_timezone_names() WHERE name = $1", self.timezone
        ):
            raise ValueError(
                f"timezone '{self.timezone}' is not a time zone name such as Europe/Paris"
            )
        if self.date_format and not (
            "%" in self.date_format
            and _query_returns_rows("SELECT try_strptime('', $1)", self.date_format)
        ):
            raise ValueError(
                f"date_format '{self.date_format}' is not a strptime format such as %d/%m/%y"
            )
        if self.dates and self.date_format:
            raise ValueError("`dates` and `date_format` are mutually exclusive; remove one")
        return self

    def get_encoding(self, table: str) -> Encoding:
        """Return the declared encoding of `table`, which is a name in snake case."""
        if isinstance(self.encoding, str):
            return self.encoding
        encoding_by_table = {to_table_name(name): value for name, value in self.encoding.items()}
        return encoding_by_table.get(table, "utf-8")


class OffsetRequiredOptions(ParseOptions):
    """The options once a local time was converted to UTC, because no `timezone` is declared.

    A time of day without an offset is then invalid: it is probably local, but its zone is unknown.
    """


def _query_returns_rows(query: str, parameter: str | None) -> bool:
    with duckdb.connect() as connection:
        try:
            return bool(connection.sql(query, params=[parameter]).fetchall())
        except duckdb.InvalidInputException:
            return False
