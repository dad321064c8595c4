"""Read the distinct items of a database, against which concepts are resolved."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from stages.execution.batch_engine import BatchEngine
from templates.common.errors import EhrqaError
from templates.common.suggestions import format_suggestion
from templates.compiler.query import CompileTarget
from templates.compiler.witness_queries import compile_batch_sql
from templates.language.irregular_table import format_irregular_table_name
from templates.terminology.items import StoredItem, list_item_roles
from templates.terminology.library import ConceptLibrary, load_concept_library
from templates.terminology.resolution import DatabaseConcepts
lazy from templates.compiler.union_schema import build_union_target


def resolve_database_concepts(
    library: ConceptLibrary, target: CompileTarget, engines: Collection[BatchEngine]
) -> DatabaseConcepts:
    """Return the concepts of `library` among the items of all partitions, which `engines` read.

    Irregular rows count too, because a question is dropped if one of them could be a member.
    Raises `EhrqaError` if a concept's kind is neither built in nor in the database's map.
    """
    _check_kinds(library, target)
    items_by_kind: dict[str, list[StoredItem]] = defaultdict(list)
    for kind in library.kinds:
        for sql in _iter_item_queries(kind, target):
            for engine in engines:
                items_by_kind[kind] += map(StoredItem._make, engine.run_query(sql).iter_rows())
    return DatabaseConcepts.from_items(library, items_by_kind)


def _check_kinds(library: ConceptLibrary, target: CompileTarget) -> None:
    builtin_kinds = load_concept_library().kinds
    for name, location in library.location_by_name.items():
        if (kind := library.matchers[name].concept.kind) in builtin_kinds:
            continue
        all_kinds = build_union_target().schema.kinds | target.schema.kinds
        item_kinds = [key for key, value in all_kinds.items() if "item" in value.roles]
        if kind not in item_kinds:
            raise EhrqaError(
                f"{location}: the kind of '{name}' is '{kind}', but no kind of that name has the "
                f"role 'item'. {format_suggestion(kind, item_kinds)}"
            )


def _iter_item_queries(kind_name: str, target: CompileTarget) -> Iterable[str]:
    kind = target.schema.kinds.get(kind_name)
    if not kind or "item" not in kind.roles:
        return
    columns = ", ".join(
        f"COALESCE(CAST({f'e.{role}' if role else 'NULL'} AS VARCHAR), '') AS column_{index}"
        for index, role in enumerate(list_item_roles(target.schema, kind_name))
    )
    sql = f"SELECT DISTINCT {columns} FROM kind.{kind_name} AS e"
    yield compile_batch_sql(sql, target)
    if kind.table.lower() in target.irregular_tables:
        # The code of an irregular row may be missing from its dictionary.
        joins = {name: j.model_copy(update={"optional": True}) for name, j in kind.joins.items()}
        update = {"table": format_irregular_table_name(kind.table), "joins": joins}
        schema = target.schema.model_copy(
            update={"kinds": {kind_name: kind.model_copy(update=update)}}
        )
        yield compile_batch_sql(sql, CompileTarget(schema, target.now))
