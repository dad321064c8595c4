"""Build the query that filters a table scan and parses its columns as their declared types."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from generator.tabular.cell_parsing import (
    INTEGER_TYPES,
    build_cast_sql,
    get_storage_type,
)
from generator.tabular.parse_options import OffsetRequiredOptions, ParseOptions
from generator.tabular.table_scan import TableScan
from templates.common.sql_quoting import quote_identifier, quote_literal


@dataclass(frozen=True)
class RowFilters:
    """The filter arguments of `TableReader.load_table`, which describes them."""

    include: Mapping[str, str]
    exclude: Mapping[str, str]
    full_row: tuple[str, str] | None
    skips_repeated_header: bool  # which remains where two files were concatenated


def build_typed_select_sql(
    scan: TableScan,
    relation_sql: str,
    type_by_column: Mapping[str, str],
    index_by_column: Mapping[str, int],
    options: ParseOptions,
    filters: RowFilters,
    row_hash_column: str | None,
) -> str:
    """Return a query on `relation_sql`, the open relation of `scan`, for `type_by_column`.

    A column that is not in `index_by_column` is NULL. The filter columns are parsed in every row,
    and the other columns only in the rows that pass the filters.
    """

    def build_value_sql(column: str, is_filter: bool = False) -> str:
        declared_type = type_by_column[column]
        if column not in index_by_column:
            return f"CAST(NULL AS {get_storage_type(declared_type)})"
        cell_sql = f"c{index_by_column[column]}"
        stored_type = scan.column_types[index_by_column[column]]
        if stored_type == declared_type == "DOUBLE":
            return f"CASE WHEN NOT isnan({cell_sql}) THEN {cell_sql} END"
        lacks_offset = stored_type == "TIMESTAMP" and isinstance(options, OffsetRequiredOptions)
        if stored_type == declared_type != "VARCHAR" and not lacks_offset:
            return cell_sql
        if stored_type != "VARCHAR":
            # DuckDB formats this text, so the user's date and decimal conventions do not apply.
            text_sql = f"CAST({cell_sql} AS VARCHAR)"
            is_fraction = stored_type.startswith(("DOUBLE", "FLOAT", "DECIMAL"))
            if is_fraction and declared_type == "VARCHAR" and options.decimal == "comma":
                text_sql = f"replace({text_sql}, '.', ',')"  # an expression may parse it again
            text_options = type(options)(timezone=options.timezone, missing=options.missing)
            return build_cast_sql(text_sql, column, declared_type, text_options)
        strict_sql = build_cast_sql(cell_sql, column, declared_type, options)
        if is_filter and declared_type in INTEGER_TYPES and options.decimal is None:
            # A filter reads every row, so it tries DuckDB's faster, lenient cast first.
            return f"coalesce(TRY_CAST({cell_sql} AS {declared_type}), {strict_sql})"
        return strict_sql

    def build_membership_sql(column: str, values_sql: str) -> str:
        return f"({build_value_sql(column, is_filter=True)} IN ({values_sql}))"

    # Without IS TRUE, the IN becomes a join. DuckDB estimates any gzipped file to be small, so it
    # would load the whole file into memory as the join's build side.
    conditions = [
        f"{build_membership_sql(column, values_sql)} IS TRUE"
        for column, values_sql in filters.include.items()
    ]
    conditions += [
        f"{build_membership_sql(column, values_sql)} IS NOT TRUE"
        for column, values_sql in filters.exclude.items()
    ]
    if not filters.include:  # an include filter already drops blank rows
        indices = index_by_column.values() if filters.exclude else range(len(scan.column_names))
        is_nonblank_sql = " OR ".join(f"trim(CAST(c{i} AS VARCHAR)) <> ''" for i in indices)
        conditions.append(f"({is_nonblank_sql})")
    if filters.skips_repeated_header and index_by_column:
        conditions.append(f"{_build_is_header_sql(scan, index_by_column.values())} IS NOT TRUE")
    from_clause = f"{relation_sql} WHERE {' AND '.join(conditions)}"
    value_sql_by_column = {column: build_value_sql(column) for column in type_by_column}
    if filters.full_row:
        filter_column, values_sql = filters.full_row
        is_full_row_sql = build_membership_sql(filter_column, values_sql)
        from_clause = f"(SELECT *, {is_full_row_sql} AS is_full_row FROM {from_clause})"
        value_sql_by_column |= {
            column: f"CASE WHEN is_full_row THEN {value_sql} END"
            for column, value_sql in value_sql_by_column.items()
            if column != filter_column
        }
    if row_hash_column:
        other_cells = [
            f"nullif(trim(CAST(c{i} AS VARCHAR)), '')"
            for i in range(len(scan.column_names))
            if i not in index_by_column.values()
        ]
        value_sql_by_column[row_hash_column] = f"hash(CAST([{', '.join(other_cells)}] AS VARCHAR))"
    select_list = ", ".join(
        f"{value_sql} AS {quote_identifier(column)}"
        for column, value_sql in value_sql_by_column.items()
    )
    return f"SELECT {select_list} FROM {from_clause}"


def _build_is_header_sql(scan: TableScan, indices: Iterable[int]) -> str:
    """Return the condition that the cells at `indices` are the names of their columns."""
    conditions = []
    for i in indices:
        if scan.column_types[i] != "VARCHAR":
            return "false"
        name = scan.column_names[i].strip()
        # A byte-order mark in the middle of a file is part of the first cell, with any quotes.
        forms = (name, f"\ufeff{name}", f'\ufeff"{name}"')
        literals = ", ".join(f"lower({quote_literal(form)})" for form in forms)
        conditions.append(f"lower(trim(c{i})) IN ({literals})")
    return f"({' AND '.join(conditions)})"
