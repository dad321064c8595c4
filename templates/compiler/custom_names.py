"""Find the kinds and roles of a user's map that could answer a built-in unanswerable template."""

from templates.compiler.compiled_template import CompiledTemplate
from templates.compiler.union_schema import build_union_target
from templates.language.schema_map import SchemaMap

# A question with one of these reasons is answerable on a database that has the right data.
_DATA_DEPENDENT_REASONS = ("missing_data", "outside_knowledge")
# Every event belongs to a patient and a stay, so their roles can describe any event.
_CONTEXT_KINDS = ("patient", "admission", "icu_stay", "care_unit")
_GENERATED_NAMES = ("drug.duration_text",)  # the build adds these, so no map file has them


def find_possible_answer_source(template: CompiledTemplate, schema: SchemaMap) -> str | None:
    """Return a custom `kind` or `kind.role` that could hold the data that `template` lacks.

    A name is custom if no built-in map has it. A custom kind could hold anything. A custom role
    counts if it is in a table that the question is about, or describes patients or stays.
    """
    if not (template.unanswerable and template.unanswerable.reason in _DATA_DEPENDENT_REASONS):
        return None
    standard_kinds = build_union_target().schema.kinds
    witness_kinds = {witness.kind for witness in template.witness_queries.values()}
    related_names = {*_CONTEXT_KINDS, *witness_kinds}
    related_tables = {kind.table for name, kind in schema.kinds.items() if name in related_names}
    has_unknown_subject = not witness_kinds or None in witness_kinds
    for kind_name, kind in schema.kinds.items():
        if kind_name not in standard_kinds:
            return kind_name
        if has_unknown_subject or kind.table in related_tables:
            for role in kind.roles:
                name = f"{kind_name}.{role}"
                if role not in standard_kinds[kind_name].roles and name not in _GENERATED_NAMES:
                    return name
    return None
