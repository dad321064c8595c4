"""Compile the rule that a cohort's ranking, rate or mean needs `min_support` patients."""

from contextlib import suppress
from dataclasses import dataclass, replace

from templates.common.errors import EhrqaError
from templates.compiler.dialects import parse_statement, to_template_sql
from templates.compiler.patient_lineage import LineageError
from templates.compiler.query_compiler import compile_query
from templates.compiler.resolved_template import ResolvedTemplate
from templates.compiler.support_probe import derive_support_queries
from templates.language.model import Family

NO_SUPPORT = "none"  # the value of a template's `support` key that turns the rule off
# The items of a cohort count are mostly drawn among those with this many patients.
MIN_PATIENTS_FOR_COUNT = 2


@dataclass(frozen=True)
class SupportRule:
    """How many patients the questions of one cohort template need.

    Attributes:
        min_patients: The number of patients that an item needs in order to be asked about.
        is_required: Whether `min_patients` is the minimum support. Otherwise it is a preference.
        probe_sql: Batch SQL that has a row for each candidate with too few patients.
        derivation_error: Why there is no probe, although the SQL has a ranking, rate or mean.
    """

    min_patients: int = 1
    is_required: bool = False
    probe_sql: str | None = None
    derivation_error: str | None = None


def compile_support_rule(resolved: ResolvedTemplate) -> SupportRule:
    """Return the rule of a template. Raises `EhrqaError` if its `support` key is invalid."""
    family, original = resolved.family, resolved.template.original_family
    if resolved.scope != "group":
        return SupportRule()
    if family.sql is not None:
        return _compile_family_rule(resolved, family)
    # An edit follows the rule of its original, or else rare values would show it to be an edit.
    # The original's SQL does not compile if it needs data or slots that the edit lacks.
    if original:
        with suppress(EhrqaError):
            rule = _compile_family_rule(resolved, original)
            has_same_values = (family.witness, family.slots) == (original.witness, original.slots)
            return rule if has_same_values else replace(rule, probe_sql=None)
    return SupportRule()


def _compile_family_rule(resolved: ResolvedTemplate, family: Family) -> SupportRule:
    assert family.sql is not None and family.answer is not None
    answer_type = resolved.render_text(family.answer)
    exempt_rule = SupportRule(MIN_PATIENTS_FOR_COUNT if answer_type in ("count", "table") else 1)
    declared_sql = resolved.render_sql(family.support or "")
    if declared_sql == NO_SUPPORT:
        return exempt_rule
    if declared_sql:
        # A derived support is NULL where no statistic applies. A declared one must have a value.
        sql = to_template_sql(parse_statement(declared_sql))
        least_sql = "COALESCE(MIN(COALESCE(declared.support, 0)), 0)"
        return _build_required_rule(
            resolved, [f"SELECT {least_sql} FROM ({sql}) AS declared(support)"]
        )
    with resolved.set_batch_mode(False):
        sql = resolved.render_sql(family.sql)
    try:
        sqls = derive_support_queries(sql, resolved.target.schema, resolved.slots, answer_type)
    except LineageError as error:
        return SupportRule(derivation_error=str(error))
    if sqls:
        return _build_required_rule(resolved, sqls)
    if answer_type == "count" and resolved.family.unanswerable:
        # Balancing keeps few of the original's counts below 2, so its edits avoid them too.
        probe_sql = _compile_probe_sql(resolved, [sql], MIN_PATIENTS_FOR_COUNT)
        return replace(exempt_rule, probe_sql=probe_sql)
    return exempt_rule


def _build_required_rule(resolved: ResolvedTemplate, support_sqls: list[str]) -> SupportRule:
    min_support = resolved.target.min_support
    probe_sql = _compile_probe_sql(resolved, support_sqls, min_support)
    return SupportRule(min_support, True, probe_sql if min_support > 1 else None)


def _compile_probe_sql(resolved: ResolvedTemplate, sqls: list[str], minimum: int) -> str:
    """Return batch SQL that has a row if one of `sqls` returns a number below `minimum`."""
    probes = [
        f"SELECT 1 FROM ({sql}\n) AS counted(support) WHERE counted.support < {minimum}"
        for sql in sqls
    ]
    sql = probes[0] if len(probes) == 1 else " UNION ALL ".join(f"({probe})" for probe in probes)
    return compile_query(sql, resolved.target, resolved.slots, publish=False).batch_sql
