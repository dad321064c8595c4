"""Rewrite the expressions of a user's map so that they read text as plain columns do.

DuckDB's own casts ignore `reading:`, and read 7:28 PM as 07:28. So wherever an expression uses
text as a time, a number or a flag, the text goes through `ExpressionParsers` instead.
"""

import re
from collections.abc import Callable

import duckdb
from sqlglot import exp

from generator.sources.user_map.column_resolver import ARITHMETIC_NODE_TYPES
from generator.sources.user_map.expression_parsers import ExpressionParsers

_DATE_PATTERN = r"(\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4})([ T].*)?"
# The type of the values that match each pattern, for a comparison in which all operands are text.
_PATTERN_BY_TYPE = {
    "TIMESTAMP": _DATE_PATTERN,
    "TIME": r"\d\d?:\d\d(:\d\d)?( ?[AaPp][Mm])?",
    "DOUBLE": r"-?\d+([.,]\d+)?",
}
_ORDERING_NODE_TYPES = (exp.GT, exp.GTE, exp.LT, exp.LTE, exp.Between)
_EQUALITY_NODE_TYPES = (exp.EQ, exp.NEQ, exp.In, exp.NullSafeEQ, exp.NullSafeNEQ)
_TIME_FUNCTION_TYPES = (
    *(exp.Year, exp.Month, exp.Day, exp.Hour, exp.Minute, exp.DayOfWeek, exp.DateDiff),
    *(exp.DateTrunc, exp.TimestampTrunc, exp.TimeToStr, exp.TimeToUnix, exp.Extract),
)


class ExpressionRewriter:
    """Rewrites expressions whose columns are qualified with the keys of `table_by_alias`.

    `list_spellings` returns the values of a text column that are other spellings of a literal.
    """

    def __init__(
        self,
        connection: duckdb.DuckDBPyConnection,
        parsers: ExpressionParsers,
        table_by_alias: dict[str, str],
        list_spellings: Callable[[exp.Column, str], list[str]],
    ) -> None:
        self._connection = connection
        self._parsers = parsers
        self._table_by_alias = table_by_alias
        self._list_spellings = list_spellings

    def rewrite(self, tree: exp.Expr, result_type: str | None = None) -> str:
        """Return `tree` as SQL. A text result is parsed if `result_type` is not None."""
        root = exp.Paren(this=tree)
        for node in reversed(list(tree.bfs())):  # children before their parents
            self._rewrite_node(node)
        if result_type:
            self._convert(root.this, result_type)
        return root.sql(dialect="duckdb")

    def _rewrite_node(self, node: exp.Expr) -> None:
        if isinstance(node, exp.Cast):
            self._rewrite_cast(node)
        elif isinstance(node, _ORDERING_NODE_TYPES + _EQUALITY_NODE_TYPES):
            self._rewrite_comparison(node)
        elif isinstance(node, _TIME_FUNCTION_TYPES):
            for operand in filter(None, (node.this, node.expression)):
                if operand.find(exp.Column):  # and not the name of a unit
                    self._convert(operand, "TIMESTAMP")
        elif isinstance(node, ARITHMETIC_NODE_TYPES):
            operands = list(node.iter_expressions())
            adds_interval = isinstance(node, exp.Add | exp.Sub) and any(
                isinstance(operand, exp.Interval) for operand in operands
            )
            for operand in operands:
                self._convert(operand, "TIMESTAMP" if adds_interval else "DOUBLE")
        elif len(branches := _list_branches(node)) > 1 and (
            common_type := self._find_common_type(branches)
        ):
            for branch in branches:
                self._convert(branch, "DOUBLE" if common_type == "BIGINT" else common_type)

    def _rewrite_cast(self, cast: exp.Cast) -> None:
        target_sql = cast.to.sql(dialect="duckdb")
        if parsed_type := _classify_type(str(duckdb.sqltype(target_sql))):
            is_text = self._get_type(cast.this) == "VARCHAR"
            self._convert(cast.this, parsed_type, is_lenient=isinstance(cast, exp.TryCast))
            if is_text and target_sql == "TIMESTAMPTZ":
                cast.set("this", self._parsers.build_timezone_call(cast.this))

    def _rewrite_comparison(self, node: exp.Expr) -> None:
        operands = list(node.iter_expressions())
        is_ordering = isinstance(node, _ORDERING_NODE_TYPES)
        common_type = self._find_common_type(operands)
        if common_type is None:
            common_type = self._infer_compared_type(operands, is_ordering)
        # DuckDB compares an id with an integer exactly, which a DOUBLE would not allow.
        if common_type == "BIGINT" and not is_ordering and isinstance(node.this, exp.Column):
            return
        if common_type:
            for operand in operands:
                self._convert(operand, "DOUBLE" if common_type == "BIGINT" else common_type)
        elif isinstance(node, exp.EQ | exp.NEQ | exp.In):
            self._match_other_spellings(node, operands)

    def _match_other_spellings(self, node: exp.Expr, operands: list[exp.Expr]) -> None:
        """Make `class = 'inpatient'` true for 'Inpatient' too."""
        match [operand for operand in operands if not operand.is_string]:
            case [exp.Column() as column]:
                literals = [operand.name for operand in operands if operand.is_string]
                spellings = [s for text in literals for s in self._list_spellings(column, text)]
                if spellings:
                    condition = column.isin(*literals, *spellings)
                    is_negated = isinstance(node, exp.NEQ)
                    node.replace(exp.paren(exp.not_(condition) if is_negated else condition))

    def _find_common_type(self, operands: list[exp.Expr]) -> str | None:
        """Return the type of the first of `operands` that is not text or NULL."""
        types = (self._get_type(node) for node in operands if not isinstance(node, exp.Null))
        return next(filter(None, map(_classify_type, types)), None)

    def _infer_compared_type(self, operands: list[exp.Expr], is_ordering: bool) -> str | None:
        """Return the type that the text `operands` evidently hold, or None if they are text."""
        if literals := [operand.name for operand in operands if operand.is_string]:
            # A range of numbers in quotes is a range of codes, and 0000-00-00 is a marker.
            for type_name in ("TIMESTAMP", "TIME") if is_ordering else ("TIMESTAMP",):
                pattern = f"(?!0000)(?:{_PATTERN_BY_TYPE[type_name]})"
                if all(re.fullmatch(pattern, literal) for literal in literals):
                    return type_name
        elif is_ordering:
            for type_name, pattern in _PATTERN_BY_TYPE.items():
                if all(self._has_match(operand, pattern) for operand in operands):
                    return type_name
        return None

    def _convert(self, node: exp.Expr, parsed_type: str, is_lenient: bool = False) -> None:
        """Replace `node`, or each of its branches, with a call of the parser if it is text."""
        if branches := _list_branches(node):
            for branch in branches:
                self._convert(branch, parsed_type, is_lenient)
        elif node.is_string and parsed_type in ("DOUBLE", "BIGINT"):
            return  # a number in the map has SQL's notation
        elif (node_type := self._get_type(node)) == "VARCHAR":
            node.replace(self._parsers.build_call(node.copy(), parsed_type, is_lenient))
        elif node_type == "TIMESTAMP WITH TIME ZONE" and parsed_type == "TIMESTAMP":
            node.replace(self._parsers.build_timezone_call(node.copy()))

    def _get_type(self, node: exp.Expr) -> str:
        """Return the DuckDB type of `node`, or "" if it is invalid, which is reported later."""
        try:
            return str(self._connection.sql(self._build_select_sql(node)).types[0])
        except duckdb.ProgrammingError, duckdb.DataError:
            return ""

    def _has_match(self, node: exp.Expr, pattern: str) -> bool:
        query = f"FROM ({self._build_select_sql(node)}) WHERE regexp_full_match(value, $1) LIMIT 1"
        return bool(self._connection.execute(query, [pattern]).fetchall())

    def _build_select_sql(self, node: exp.Expr) -> str:
        aliases = sorted({column.table for column in node.find_all(exp.Column)})
        sources = [f'{self._table_by_alias[alias]} AS "{alias}"' for alias in aliases]
        from_sql = " POSITIONAL JOIN ".join(sources) or "(SELECT 1)"
        return f"SELECT {node.sql(dialect='duckdb')} AS value FROM {from_sql}"


def _list_branches(node: exp.Expr) -> list[exp.Expr]:
    """Return the operands of `node` if its result is always one of them."""
    if isinstance(node, exp.Paren | exp.Coalesce | exp.Greatest | exp.Least):
        return [node.this, *node.expressions]
    if isinstance(node, exp.Case):
        results = [branch.args["true"] for branch in node.args["ifs"]]
        return list(filter(None, [*results, node.args.get("default")]))
    if isinstance(node, exp.If) and not isinstance(node.parent, exp.Case):
        return list(filter(None, [node.args["true"], node.args.get("false")]))
    return []


def _classify_type(duckdb_type: str) -> str | None:
    """Return the type as which text is parsed to get a `duckdb_type`, or None if it is not."""
    if duckdb_type.startswith(("TIMESTAMP", "DATE")):
        return "TIMESTAMP"
    if duckdb_type.startswith(("DOUBLE", "FLOAT", "DECIMAL")):
        return "DOUBLE"
    if duckdb_type.endswith(("INT", "INTEGER")):
        return "BIGINT"
    return duckdb_type if duckdb_type in ("TIME", "BOOLEAN") else None
