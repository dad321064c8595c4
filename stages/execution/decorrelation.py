"""Rewrite the SQL for one question into a query that answers a whole table of parameters.

A template's SQL reads its parameters as columns of the parameter table, abbreviated to `params`
here. This query finds one patient's first lab value:

    SELECT value FROM (
      SELECT value, RANK() OVER (ORDER BY time) AS position
      FROM labs WHERE patient = params.p_patient
    ) AS ranked
    WHERE position = 1

A lateral join with `params` would answer every candidate, but DuckDB would then sort, group and
join by every parameter. Instead, each subquery that depends on parameters joins `params` itself,
and separates the candidates by one integer:

    SELECT value, ranked.ehrqa_key AS ehrqa_key FROM (
      SELECT value, RANK() OVER (PARTITION BY params.ehrqa_row ORDER BY time) AS position,
        params.ehrqa_row AS ehrqa_key
      FROM params CROSS JOIN labs WHERE patient = params.p_patient
    ) AS ranked
    WHERE position = 1

Terms:

- A *keyed* query returns the rows of all candidates. Its last column, `ehrqa_key`, is the *key*:
  the index of the candidate for which the row was computed.
- A subquery that reads only some of the parameters is computed once per distinct combination of
  their values. The first candidate with a combination is the *representative* of the others.
- A *key column* is a column of `params` that holds each candidate's representative, and so the key
  of its rows. Where no rows are shared, that is `ehrqa_row`, the candidate's own index.

A subquery that `can_decorrelate` rejects stays correlated, which is always correct but slower.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from sqlglot import exp

from stages.execution.ast_builders import (
    add_where_condition,
    build_alias,
    build_and,
    build_column,
    build_derived_table,
    build_equality,
    build_identifier,
    build_parameter_column,
)
from stages.execution.candidate_keys import (
    CANDIDATE_INDEX_COLUMN,
    CANDIDATE_KEY_COLUMN,
    build_candidate_index,
    build_source_key,
    find_referenced_parameters,
    join_parameter_table,
    partition_by_key,
    qualify_stars,
    select_candidate_rows,
)
from stages.execution.parameter_dependencies import (
    QUERY_NODE_TYPES,
    NameSet,
    ParameterDependencies,
    iter_scope_nodes,
)
from stages.execution.query_analysis import (
    EXPRESSION_CLAUSES,
    SOURCE_CLAUSES,
    can_decorrelate,
    find_aggregates,
    get_clause_nodes,
    is_named_column,
    unwrap_aggregate_filter,
)
from templates.compiler.dialects import SqlNode, parse_statement, to_duckdb_sql

_CORRELATED_QUERY_ALIAS = "ehrqa_correlated"


@dataclass(frozen=True)
class DecorrelatedQuery:
    """A query that answers every candidate in the parameter table.

    Attributes:
        sql: The DuckDB query. Its last column is the candidate index.
        parameters_by_key_column: The key columns that the caller must add to the parameter table.
            Each must hold the index of the first candidate with equal values of its parameters.
    """

    sql: str
    parameters_by_key_column: Mapping[str, tuple[str, ...]]


@lru_cache(maxsize=4096)
def decorrelate_query(sql: str, keep_column_names: bool = False) -> DecorrelatedQuery | None:
    """Return the decorrelated form of `sql`, or None if its outermost query is unsupported.

    The rewrite can change the name that DuckDB derives for an expression without an alias. With
    `keep_column_names`, return None if that could happen in a result of several columns.
    """
    tree = parse_statement(sql)
    dependencies = ParameterDependencies(tree)
    if dependencies.reads_parameter_table or not can_decorrelate(tree):
        return None
    if keep_column_names and len(tree.selects) > 1 and not all(map(is_named_column, tree.selects)):
        return None
    all_parameters = dependencies.get_parameters(tree)
    decorrelator = _Decorrelator(dependencies, all_parameters)
    decorrelator.add_candidate_key(tree, all_parameters)
    parameters_by_key_column = {
        key_column: tuple(sorted(parameters))
        for parameters, key_column in decorrelator.key_column_by_parameters.items()
    }
    return DecorrelatedQuery(to_duckdb_sql(tree, copy=False), parameters_by_key_column)


class _Decorrelator:
    """Rewrites one syntax tree in place, and collects the key columns that the result needs."""

    def __init__(self, dependencies: ParameterDependencies, all_parameters: NameSet) -> None:
        self.key_column_by_parameters: dict[NameSet, str] = {}
        self._dependencies = dependencies
        self._all_parameters = all_parameters
        self._keyed_cte_ids: set[int] = set()
        self._alias_count = 0

    def add_candidate_key(self, query: SqlNode, parameters: NameSet) -> None:
        """Make `query` a keyed query with rows for each distinct combination of `parameters`."""
        if not can_decorrelate(query):
            self._add_key_with_lateral_join(query, parameters)
            return
        for cte in query.ctes:
            cte_query = cte.this
            if cte_parameters := self._dependencies.get_parameters(cte_query):
                self.add_candidate_key(cte_query, cte_parameters)
                self._keyed_cte_ids.add(id(cte_query))
        if isinstance(query, exp.SetOperation):
            # Both operands use the same key column, so that their rows are compared per candidate.
            for operand in (query.this, query.expression):
                self.add_candidate_key(operand.unnest(), parameters)
        elif query.args.get("group") or not find_aggregates(query):
            self._add_key_to_select(query, parameters)
        else:
            self._add_key_to_scalar_aggregate(query, parameters)

    def _get_key_column(self, parameters: NameSet) -> str:
        """Return the key column for `parameters`, and register it if it is new."""
        # Few candidates share a patient, so finding representatives would cost more than it saves.
        if parameters == self._all_parameters or "p_patient" in parameters:
            return CANDIDATE_INDEX_COLUMN
        new_column = f"ehrqa_representative_{len(self.key_column_by_parameters)}"
        return self.key_column_by_parameters.setdefault(parameters, new_column)

    def _add_key_with_lateral_join(self, query: SqlNode, parameters: NameSet) -> None:
        """Replace an unsupported `query` with `SELECT q.*, key FROM params, (query) AS q`."""
        self._keep_correlated(query)
        star = exp.Column(this=exp.Star(), table=build_identifier(_CORRELATED_QUERY_ALIAS))
        wrapper = exp.Select(expressions=[star])
        query.replace(wrapper)
        wrapper.set("from_", exp.From(this=build_derived_table(query, _CORRELATED_QUERY_ALIAS)))
        join_parameter_table(wrapper, self._get_key_column(parameters))
        wrapper.append("expressions", build_alias(build_candidate_index(), CANDIDATE_KEY_COLUMN))

    def _add_key_to_scalar_aggregate(self, select: SqlNode, parameters: NameSet) -> None:
        """Add the key to a SELECT that has aggregates but no GROUP BY.

        Such a query returns one row even for an empty input, but a GROUP BY on the key would omit
        that candidate. So the aggregates move into a grouped subquery, which is left-joined to the
        parameter table. `SELECT COUNT(*) + 1 FROM t WHERE c` becomes, in outline:

            SELECT COALESCE(grouped.n, 0) + 1, key FROM params
            LEFT JOIN (SELECT COUNT(*) AS n, key FROM params, t WHERE c GROUP BY key) AS grouped
        """
        alias = self._create_alias()
        grouped_select = exp.Select(group=exp.Group(expressions=[]))
        for index, aggregate in enumerate(find_aggregates(select)):
            column_name = f"ehrqa_aggregate_{index}"
            reference = build_column(alias, column_name)
            if isinstance(unwrap_aggregate_filter(aggregate), exp.Count):
                reference = exp.Coalesce(this=reference, expressions=[exp.Literal.number(0)])
            aggregate.replace(reference)
            grouped_select.append("expressions", build_alias(aggregate, column_name))
        for clause_name in (*SOURCE_CLAUSES, "where"):
            grouped_select.set(clause_name, select.args.pop(clause_name, None))
        if having := select.args.pop("having", None):
            select.set("where", exp.Where(this=having.this))
        self._add_key_to_select(grouped_select, parameters)
        self._decorrelate_subqueries(select)

        key_column = self._get_key_column(parameters)
        grouped_table = build_derived_table(grouped_select, alias)
        keys_match = build_equality(build_source_key(grouped_table), build_candidate_index())
        select.set("joins", [exp.Join(this=grouped_table, side="LEFT", on=keys_match)])
        join_parameter_table(select, key_column)
        partition_by_key(select, build_candidate_index())

    def _add_key_to_select(self, select: SqlNode, parameters: NameSet) -> None:
        """Add the key to a SELECT that has a GROUP BY or no aggregates."""
        key_column = self._get_key_column(parameters)
        # The FROM clause and each JOIN clause. `clause.this` is its source.
        clauses = get_clause_nodes(select, SOURCE_CLAUSES)
        keyed_clauses: list[tuple[SqlNode, str]] = []  # each with the key column of its source
        unkeyed_clauses: list[SqlNode] = []
        for clause in clauses:
            if source_key_column := self._add_key_to_source(clause.this):
                keyed_clauses.append((clause, source_key_column))
            else:
                unkeyed_clauses.append(clause)
        keyed_sources = [clause.this for clause, _ in keyed_clauses]
        qualify_stars(select, [clause.this for clause in clauses], keyed_sources)
        self._decorrelate_subqueries(select)

        # The parameter table is not needed if the first source already supplies the right key,
        # and nothing outside the keyed sources reads a parameter.
        scope_nodes = [
            *get_clause_nodes(select, EXPRESSION_CLAUSES),
            *(clause.args["on"] for clause in clauses if clause.args.get("on")),
            *(clause.this for clause in unkeyed_clauses),
        ]
        can_reuse_source_key = (
            bool(keyed_clauses)
            and keyed_clauses[0][0] is clauses[0]
            and all(column == key_column for _, column in keyed_clauses)
            and not find_referenced_parameters(scope_nodes)
        )
        if can_reuse_source_key:
            key = build_source_key(clauses[0].this)
            for clause, _ in keyed_clauses[1:]:
                _restrict_source_to_key(select, clause, key.copy())
        else:
            key = build_candidate_index()
            for clause, source_key_column in keyed_clauses:
                _restrict_source_to_key(select, clause, build_parameter_column(source_key_column))
            join_parameter_table(select, key_column)
        partition_by_key(select, key)

    def _add_key_to_source(self, source: SqlNode) -> str | None:
        """Add the key to `source` if it needs one. Return its key column, or None if unkeyed."""
        query = self._dependencies.get_source_query(source)
        parameters = self._dependencies.get_parameters(query)
        if query and not source.alias_or_name:
            source.set("alias", exp.TableAlias(this=build_identifier(self._create_alias())))
        if parameters and isinstance(source, exp.Subquery):
            self.add_candidate_key(query, parameters)
        elif id(query) not in self._keyed_cte_ids:
            self._keep_correlated(source)
            return None
        return self._get_key_column(parameters)

    def _decorrelate_subqueries(self, select: SqlNode) -> None:
        """Replace each subquery in an expression of `select` with a lookup in its keyed form."""
        nodes = iter_scope_nodes(get_clause_nodes(select, EXPRESSION_CLAUSES))
        for subquery in [node for node in nodes if isinstance(node, QUERY_NODE_TYPES)]:
            if not (parameters := self._dependencies.get_parameters(subquery)):
                continue
            if self._dependencies.has_outer_reference(subquery) or not can_decorrelate(subquery):
                self._keep_correlated(subquery)
                continue
            parent = subquery.parent
            alias = self._create_alias()
            key = build_parameter_column(self._get_key_column(parameters))
            self.add_candidate_key(subquery, parameters)
            if isinstance(parent, exp.Exists):
                # EXISTS (q) becomes: key IN (SELECT ehrqa_key FROM (q))
                key_select = exp.Select(expressions=[build_column(alias, CANDIDATE_KEY_COLUMN)])
                membership = exp.In(this=key, query=exp.Subquery(this=key_select))
                parent.replace(exp.Paren(this=membership))
                key_select.set("from_", exp.From(this=build_derived_table(subquery, alias)))
            else:
                # (q) becomes: (SELECT * EXCLUDE (ehrqa_key) FROM (q) WHERE ehrqa_key = key)
                lookup = exp.Select()
                subquery.replace(lookup)
                select_candidate_rows(lookup, build_derived_table(subquery, alias), key)

    def _keep_correlated(self, node: SqlNode) -> None:
        """Make `node`, which stays correlated, read only its candidate's rows of each keyed CTE."""
        for table in list(node.find_all(exp.Table)):
            cte_query = self._dependencies.get_source_query(table)
            if id(cte_query) not in self._keyed_cte_ids:
                continue
            lookup = exp.Select()
            derived_table = build_derived_table(lookup, table.alias_or_name)
            # The derived table takes over the reference's alias, column aliases and nested joins.
            derived_table.set("alias", table.args.pop("alias", None) or derived_table.args["alias"])
            derived_table.set("joins", table.args.pop("joins", None))
            table.replace(derived_table)
            key_column = self._get_key_column(self._dependencies.get_parameters(cte_query))
            select_candidate_rows(lookup, table, build_parameter_column(key_column))

    def _create_alias(self) -> str:
        self._alias_count += 1
        return f"ehrqa_subquery_{self._alias_count}"


def _restrict_source_to_key(select: SqlNode, clause: SqlNode, key: SqlNode) -> None:
    """Require the key of the source in the FROM or JOIN `clause` to equal `key`."""
    keys_match = build_equality(build_source_key(clause.this), key)
    if clause.args.get("side"):  # in WHERE, the condition would drop a LEFT JOIN's unmatched rows
        clause.set("on", build_and(clause.args["on"], keys_match))
    else:
        add_where_condition(select, keys_match)
