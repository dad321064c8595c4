"""Define DuckDB macros that parse the text result of an expression with the cell parser."""

from typing import NamedTuple

from sqlglot import exp

from generator.tabular import cell_parsing
from generator.tabular.parse_options import ParseOptions
from generator.tabular.table_reader import TableReader

# A date that was exported with midnight, and then had a time of day appended.
_REDUNDANT_MIDNIGHT_PATTERN = r" 00:00(?::00(?:\.0+)?)?[ T]+(\d\d?:)"
_REPLACEMENT_NODE_TYPES = (exp.Replace, exp.RegexpReplace, exp.Translate)


class ParsedOperand(NamedTuple):
    """A text expression, and the type as which it is parsed."""

    tree: exp.Expr
    parsed_type: str


class ExpressionParsers:
    """Creates one macro for each use of the parser, with the table reader's current options.

    Attributes:
        operands: The operand of each macro. An invalid cell's error has its index as the column.
    """

    def __init__(self, table_reader: TableReader) -> None:
        self._table_reader = table_reader
        self.operands: list[ParsedOperand] = []

    def build_call(self, operand: exp.Expr, parsed_type: str, is_lenient: bool) -> exp.Expr:
        """Return a call that parses `operand` as TIMESTAMP, TIME, DOUBLE, BIGINT or BOOLEAN.

        Invalid text is an error. If `is_lenient`, it gives NULL instead, unless it is ambiguous.
        """
        options = self._table_reader.parse_options
        if _writes_decimal_point(operand):
            options = options.model_copy(update={"decimal": None})
        label = str(len(self.operands))
        text_sql = "CAST(operand AS VARCHAR)"
        cell_type = {"TIME": "TIMESTAMP", "BIGINT": "DOUBLE"}.get(parsed_type, parsed_type)
        if parsed_type == "TIMESTAMP":
            text_sql = rf"regexp_replace({text_sql}, '{_REDUNDANT_MIDNIGHT_PATTERN}', ' \1')"
        elif parsed_type == "TIME":
            text_sql = rf"regexp_replace({text_sql}, '^\s*(\d\d?:)', '2000-01-01 \1')"
            options = ParseOptions(missing=options.missing)  # an offset would need the date
        value_sql = cell_parsing.build_cast_sql("cell", label, cell_type, options, is_lenient)
        if parsed_type != cell_type:
            value_sql = f"TRY_CAST({value_sql} AS {parsed_type})"
        if parsed_type == "BIGINT":  # a DOUBLE cannot hold every integer
            integer_sql = cell_parsing.build_try_cast_sql("cell", "BIGINT", options)
            value_sql = f"coalesce({integer_sql}, {value_sql})"
        body_sql = cell_parsing.build_let_sql("cell", text_sql, value_sql)
        self._table_reader.connection.execute(
            f"CREATE OR REPLACE TEMP MACRO _parse_{label}(operand) AS {body_sql}"
        )
        self.operands.append(ParsedOperand(operand.copy(), cell_type))
        return exp.Anonymous(this=f"_parse_{label}", expressions=[operand])

    def build_timezone_call(self, time: exp.Expr) -> exp.Expr:
        """Return a call that converts `time` between an instant and the map's local time."""
        timezone = exp.Literal.string(self._table_reader.parse_options.timezone or "UTC")
        return exp.Anonymous(this="timezone", expressions=[timezone, time])


def _writes_decimal_point(operand: exp.Expr) -> bool:
    """Return whether `operand` converts a decimal comma itself, as `replace(x, ',', '.')` does."""
    replacements = (
        node.args.get("replacement") or node.args.get("to")
        for node in operand.find_all(*_REPLACEMENT_NODE_TYPES)
    )
    return any(node and node.is_string and "." in node.name for node in replacements)
