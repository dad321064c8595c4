"""Build the queries for the pools of rows that a template's witnesses are sampled from."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from templates.common.errors import EhrqaError, UnmappedNameError
from templates.common.suggestions import format_suggestion
from templates.compiler.kind_resolution import get_kind
from templates.compiler.query import CompileTarget
from templates.compiler.query_compiler import compile_query
from templates.compiler.slots import IDENTITY_ROLES, OperationSlot, Slot, ValueSlot, WitnessQuery
from templates.language.jinja_rendering import split_name_list
from templates.language.model import Witness
from templates.language.schema_map import SchemaMap

# Every pool selects these roles if its kind has them, so that most templates share one pool.
_COMMON_ROLES = (
    *IDENTITY_ROLES,
    "region",
    "category",
    "time",
    "position",
    "item",
    "value",
    "unit",
    "route",
)


def resolve_witnesses(
    witnesses: Mapping[str, Witness], render_text: Callable[[str], str], schema: SchemaMap
) -> dict[str, WitnessQuery]:
    """Resolve the kind and parent of each witness. `compile_witness_queries` adds the SQL.

    A witness whose `kind` and `sql` both render as empty strings is omitted.
    """
    queries: dict[str, WitnessQuery] = {}
    for name, witness in witnesses.items():
        kind_name = render_text(witness.kind or "") or None
        if kind_name:
            get_kind(schema, kind_name)  # raises if the schema map lacks it
        elif not render_text(witness.sql or ""):
            continue
        after_name, before_name, related_name = (
            render_text(source or "") for source in (witness.after, witness.before, witness.of)
        )
        parent_name = after_name or before_name or related_name or next(iter(queries), None)
        if parent_name is not None and parent_name not in queries:
            hint = format_suggestion(parent_name, queries)
            raise EhrqaError(f"'{parent_name}' is not an earlier witness. {hint}")
        shared_roles = None
        if witness.same is not None:
            shared_roles = tuple(split_name_list(render_text(" ".join(witness.same))))
        queries[name] = WitnessQuery(
            name,
            kind_name,
            parent_name=parent_name,
            shared_roles=shared_roles,
            time_direction=1 if after_name else -1 if before_name else 0,
        )
    return queries


def compile_witness_queries(
    witnesses: Mapping[str, Witness],
    resolved_queries: Mapping[str, WitnessQuery],
    slots: Mapping[str, Slot],
    render_text: Callable[[str], str],
    target: CompileTarget,
) -> dict[str, WitnessQuery]:
    """Return `resolved_queries` with their SQL, and with the relations that `slots` imply."""
    queries = _link_within_pairs(resolved_queries, slots)
    compiled_queries = {}
    for name, query in queries.items():
        sql = render_text(witnesses[name].sql or "")
        condition = render_text(witnesses[name].where or "")
        if sql and condition:
            raise EhrqaError(f"'{name}' has both 'sql' and 'where'. Put the condition in the SQL.")
        if query.kind and not sql:
            required_roles = _collect_required_roles(name, queries, slots)
            sql = _build_pool_sql(name, query.kind, required_roles, condition, target.schema)
        compiled_queries[name] = replace(query, sql=compile_batch_sql(sql, target))
    return compiled_queries


def compile_batch_sql(sql: str, target: CompileTarget) -> str:
    """Compile SQL that has kinds and roles, but no slots, for DuckDB. The result is cached."""
    if sql not in target.batch_sql_cache:
        target.batch_sql_cache[sql] = compile_query(sql, target, {}, publish=False).batch_sql
    return target.batch_sql_cache[sql]


def _link_within_pairs(
    queries: Mapping[str, WitnessQuery], slots: Mapping[str, Slot]
) -> dict[str, WitnessQuery]:
    """For each `within` slot, make the witness that is declared first the parent of the other."""
    linked, names = dict(queries), list(queries)
    for slot in slots.values():
        if isinstance(slot, OperationSlot) and slot.witness_pair:
            earlier, later = slot.witness_pair
            if names.index(earlier) < names.index(later):
                linked[later] = replace(queries[later], parent_name=earlier, time_direction=1)
            else:
                linked[earlier] = replace(queries[earlier], parent_name=later, time_direction=-1)
    return linked


def _collect_required_roles(
    witness_name: str, queries: Mapping[str, WitnessQuery], slots: Mapping[str, Slot]
) -> set[str]:
    """Return the roles of a witness that fill a slot or are shared with another witness."""
    roles = {
        slot.role
        for slot in slots.values()
        if isinstance(slot, ValueSlot) and slot.witness == witness_name
    }
    for query in queries.values():
        if witness_name in (query.name, query.parent_name):
            roles.update(query.shared_roles or ())
    return roles


def _build_pool_sql(
    witness_name: str, kind_name: str, required_roles: set[str], condition: str, schema: SchemaMap
) -> str:
    kind = get_kind(schema, kind_name)
    if missing_roles := required_roles - kind.roles.keys():
        raise UnmappedNameError(kind_name, min(missing_roles))
    # Only `condition` needs the name of the witness. A fixed alias lets templates share a pool.
    alias = witness_name if condition else "e"
    columns = ", ".join(
        f'{alias}.{role} AS "{role}"'
        for role in kind.roles
        if role in required_roles or role in _COMMON_ROLES
    )
    sql = f"SELECT {columns} FROM kind.{kind_name} AS {alias}"
    return f"{sql} WHERE {condition}" if condition else sql
