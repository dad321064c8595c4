"""Find the parameters and outer tables on which each subquery of a batch query depends."""

from collections.abc import Iterable, Iterator, Mapping

from sqlglot import exp

from templates.compiler.dialects import SqlNode
from templates.compiler.query import PARAMETER_TABLE

NameSet = frozenset[str]
QUERY_NODE_TYPES = (exp.Select, exp.SetOperation)
_LEAF_NODE_TYPES = (exp.Column, exp.Literal, exp.Identifier, exp.TableAlias)


class ParameterDependencies:
    """The dependencies of every query in a syntax tree, by node identity.

    The constructor analyses the whole tree, so the results describe it as it was before any
    rewrite.

    Attributes:
        reads_parameter_table: Whether a FROM or JOIN clause already names the parameter table.
    """

    def __init__(self, tree: SqlNode) -> None:
        self.reads_parameter_table = False
        self._parameters_by_query_id: dict[int, NameSet] = {}
        self._outer_aliases_by_query_id: dict[int, NameSet] = {}
        self._cte_query_by_table_id: dict[int, SqlNode] = {}
        # A rewrite can detach a node. If it were garbage-collected, a new node could reuse its id.
        self._retained_nodes: list[SqlNode] = []
        self._analyze_query(tree, {})

    def get_parameters(self, query: SqlNode) -> NameSet:
        """Return the parameters that `query` reads directly, in a subquery or through a CTE."""
        return self._parameters_by_query_id.get(id(query), frozenset())

    def has_outer_reference(self, query: SqlNode) -> bool:
        """Return whether `query` has a qualified column of an enclosing query's table."""
        return bool(self._outer_aliases_by_query_id.get(id(query)))

    def get_source_query(self, source: SqlNode) -> SqlNode | None:
        """Return the query of `source` if it is a CTE reference or a derived table, else None."""
        if isinstance(source, exp.Table):
            return self._cte_query_by_table_id.get(id(source))
        if isinstance(source, exp.Subquery) and isinstance(source.this, QUERY_NODE_TYPES):
            return source.this
        return None

    def _analyze_query(
        self, query: SqlNode, cte_query_by_name: Mapping[str, SqlNode]
    ) -> tuple[set[str], set[str]]:
        """Record and return the parameters and the outer table aliases that `query` references."""
        parameters: set[str] = set()
        referenced_aliases: set[str] = set()
        local_aliases: set[str] = set()
        for cte in getattr(query, "ctes", ()):  # a CTE's body can be a PIVOT, which has no `ctes`
            self._analyze_query(cte.this, cte_query_by_name)
            cte_query_by_name = {**cte_query_by_name, cte.alias.lower(): cte.this}
        for node in iter_scope_nodes(query.iter_expressions()):
            if isinstance(node, exp.Column):
                if (table := node.table.lower()) == PARAMETER_TABLE:
                    parameters.add(node.name)
                elif table:
                    referenced_aliases.add(table)
            elif isinstance(node, QUERY_NODE_TYPES):
                subquery_parameters, subquery_aliases = self._analyze_query(node, cte_query_by_name)
                parameters |= subquery_parameters
                referenced_aliases |= subquery_aliases
            elif isinstance(node, exp.TableAlias):
                local_aliases.add(node.name.lower())
            elif isinstance(node, exp.Table):
                local_aliases.add(node.alias_or_name.lower())
                if not node.db and (cte_query := cte_query_by_name.get(node.name.lower())):
                    self._cte_query_by_table_id[id(node)] = cte_query
                    self._retained_nodes.append(node)
                    parameters |= self.get_parameters(cte_query)
        if PARAMETER_TABLE in local_aliases:
            self.reads_parameter_table = True
        outer_aliases = referenced_aliases - local_aliases
        self._retained_nodes.append(query)
        self._parameters_by_query_id[id(query)] = frozenset(parameters)
        self._outer_aliases_by_query_id[id(query)] = frozenset(outer_aliases)
        return parameters, outer_aliases


def iter_scope_nodes(roots: Iterable[SqlNode]) -> Iterator[SqlNode]:
    """Yield `roots` and their descendants in the same SQL scope.

    A subquery is yielded, but its descendants are not. WITH clauses are skipped.
    """
    stack = [root for root in roots if not isinstance(root, exp.With)]
    while stack:
        node = stack.pop()
        yield node
        if not isinstance(node, (*_LEAF_NODE_TYPES, *QUERY_NODE_TYPES)):
            stack.extend(node.iter_expressions())
