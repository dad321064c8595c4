"""Compile each option of a criterion for one database: its words, and its SQL in every form."""

import re
from dataclasses import replace

from sqlglot import exp

from templates.common.errors import EhrqaError, UnsupportedTemplateError
from templates.common.suggestions import format_suggestion
from templates.compiler.dialects import parse_statement, to_template_sql
from templates.compiler.irregularity_probe import NEGATION_PATTERN, compile_admission_probe
from templates.compiler.query import CompileTarget
from templates.compiler.query_compiler import compile_query
from templates.compiler.resolved_template import ResolvedTemplate
from templates.compiler.witness_queries import compile_batch_sql
from templates.composition.blocks import CriterionBlock, get_option_key
from templates.composition.clause_slot import CriterionOption, EventQuery

_FALLBACK_COLUMNS = ("visit_id", "event_time")
_ROW_CHANGING_CLAUSES = ("distinct", "group", "order", "qualify")
MAX_CTE_NAME_LENGTH = 50  # PostgreSQL truncates a name at 63 bytes, and a suffix may be added


def compile_options(block: CriterionBlock, target: CompileTarget) -> tuple[CriterionOption, ...]:
    """Return the options that `target` supports. The result is cached in `target`.

    Raises `UnsupportedTemplateError` if there is none, and `EhrqaError` if the block is invalid.
    """
    cache_key = ("criterion", block.spec.id)
    if cache_key not in target.block_cache:
        options: dict[str, CriterionOption] = {}
        reason = "it has no option"
        for bindings in block.list_bindings(target.concepts.library):
            try:
                resolved = ResolvedTemplate(replace(block.template, bindings=bindings), target)
                option = _compile_option(block, resolved)
            except UnsupportedTemplateError as error:
                reason = str(error)
                continue
            # Two concepts with the same members would give the same question twice.
            options.setdefault(option.untimed_query.published_sql, option)
        _check_distinct_keys(block, [option.key for option in options.values()])
        target.block_cache[cache_key] = tuple(options.values()), reason
    compiled_options, reason = target.block_cache[cache_key]
    if not compiled_options:
        raise UnsupportedTemplateError(f"the criterion '{block.spec.id}' is left out: {reason}")
    return tuple(compiled_options)


def _check_distinct_keys(block: CriterionBlock, keys: list[str]) -> None:
    if len(set(keys)) < len(keys):
        raise EhrqaError(
            f"{block.template.get_location('for_each')}: two options have the same name. Give "
            "each mapping under for_each a unique 'name'."
        )


def _compile_option(block: CriterionBlock, resolved: ResolvedTemplate) -> CriterionOption:
    spec, target = block.spec, resolved.target

    def render_sentence(source: str) -> str:
        return " ".join(resolved.render_text(source).split())

    with resolved.locate_errors_at("sql"):
        sql = resolved.render_text(spec.sql)
        with resolved.concept_helpers.include_borderline_members():
            wide_sql = resolved.render_text(spec.sql)
        definitions = resolved.concept_helpers.format_definitions()
        _check_columns(sql, ["visit", "time"] if spec.event else ["visit"])
        untimed_query = _compile_event_query(_remove_time(sql), _remove_time(wide_sql), target)
    with resolved.locate_errors_at("event"):
        is_timed = spec.event and _is_timed_exactly(resolved.render_text(spec.event), target)
    with resolved.locate_errors_at("sql"):
        timed_query = _compile_event_query(sql, wide_sql, target) if is_timed else None
    with resolved.locate_errors_at("words"):
        words = {form: render_sentence(source) for form, source in spec.words if source}
    with resolved.locate_errors_at("hint"):
        hint = " ".join(filter(None, [*map(render_sentence, spec.hint), definitions]))
    key = get_option_key(resolved.template.bindings)
    with resolved.locate_errors_at("name"):
        name = render_sentence(spec.name) if spec.name else f"{spec.id} {key}"
    return CriterionOption(
        key or spec.id, _format_cte_name(name, target), words, hint, untimed_query, timed_query
    )


def _is_timed_exactly(kind_name: str, target: CompileTarget) -> bool:
    if kind_name not in target.schema.kinds:
        hint = format_suggestion(kind_name, target.schema.kinds)
        raise EhrqaError(f"'event' must be a kind that the SQL reads, not '{kind_name}'. {hint}")
    kinds = [target.schema.kinds.get(name) for name in (kind_name, "admission")]
    return all(kind and kind.precision == "second" and "time" in kind.roles for kind in kinds)


def _check_columns(sql: str, expected_names: list[str]) -> None:
    names = getattr(parse_statement(sql), "named_selects", [])
    if [name.lower() for name in names] != expected_names:
        raise EhrqaError(
            f"the SQL selects ({', '.join(names)}), but a criterion "
            f"{'with' if 'time' in expected_names else 'without'} the key 'event' must select "
            f"({', '.join(expected_names)})."
        )


def _remove_time(sql: str) -> str:
    """Return `sql` without its second column, if the same rows result."""
    tree = parse_statement(sql)
    if not isinstance(tree, exp.Select) or any(map(tree.args.get, _ROW_CHANGING_CLAUSES)):
        return sql
    tree.set("expressions", tree.expressions[:1])
    return to_template_sql(tree)


def _compile_event_query(sql: str, wide_sql: str, target: CompileTarget) -> EventQuery:
    query = compile_query(sql, target, {}, publish=True)
    if query.tie_probe_sql:
        raise EhrqaError("a tie could decide which rows LIMIT or ROW_NUMBER keeps. Use RANK().")
    names = [column.output_name for column in parse_statement(query.batch_sql).selects]
    has_names = len(set(names)) == len(names) and all(map(_is_plain_name, names))
    probed_sqls = dict.fromkeys([wide_sql, *filter(NEGATION_PATTERN.search, [sql])])
    probe_sql = compile_admission_probe(probed_sqls, target, includes_gaps=False)
    return EventQuery(
        query.published_sql,
        tuple(names) if has_names else _FALLBACK_COLUMNS[: len(names)],
        not has_names,
        query.batch_sql,
        compile_batch_sql(wide_sql, target) if wide_sql != sql else None,
        probe_sql,
        compile_admission_probe(probed_sqls, target) if target.has_gaps else probe_sql,
    )


def _is_plain_name(name: str) -> bool:
    return bool(re.fullmatch(r"[a-z]+(_[a-z]+)+|visit|[a-z]*time|patient[a-z]+id", name))


def _format_cte_name(text: str, target: CompileTarget) -> str:
    """Return an identifier of several words, which is no keyword and no table's name."""
    name = "_".join(re.findall(r"[a-z0-9]+", text.lower()))[:MAX_CTE_NAME_LENGTH]
    tables = {
        table.lower()
        for kind in target.schema.kinds.values()
        for table in (kind.table, *(join.table for join in kind.joins.values()))
    }
    if not name[:1].isalpha():
        name = f"with_{name}"
    return f"{name}_matches" if "_" not in name or name in tables else name
