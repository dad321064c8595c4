import re

import pytest

from templates.common.errors import EhrqaError, UnsupportedTemplateError
from templates.compiler.compile import compile_template
from templates.compiler.mutants import BORDERLINE_MEMBERS
from templates.compiler.query import CompileTarget
from templates.compiler.union_schema import build_union_target
from templates.language.irregular_table import IrregularTable
from templates.language.loader import load_template_file
from templates.terminology.items import StoredItem
from templates.terminology.library import load_concept_library
from templates.terminology.resolution import DatabaseConcepts

CONCEPTS_YAML = """
defaults: {kind: lab, category: own}
concepts:
  qa: {names: [qa, qa one], aliases: [qa, a qa level], borderline: {names: qa two}}
  qb: {names: qb one}
  qb copy: {names: qb one}
  qc: {names: qc one, asked: false}
  qd: {names: absent}
"""
STORED_NAMES = ["qa", "qa one", "qa two", "qb one", "qc one"]
TEMPLATE_YAML = """
- id: own
  witness: {e: lab}
  slots: {patient: e.patient, item: e.item}
  question: How many tests of {{ item }} has patient {{ patient }} had?
  answer: count
  sql: SELECT COUNT(*) FROM kind.lab AS e WHERE e.patient = {{ patient }} AND e.item = {{ item }}
"""
COUNTERPART_YAML = "- {id: counterpart, like: own, concepts: {item: own}}"


@pytest.fixture
def compile_last_template(write_yaml):
    library = load_concept_library([write_yaml(CONCEPTS_YAML, "concepts.yaml")])
    concepts = DatabaseConcepts.from_items(library, {"lab": map(StoredItem, STORED_NAMES)})
    union_target = build_union_target()

    def compile_last_template(text, **target_fields):
        schema, now = union_target.schema, union_target.now
        target = CompileTarget(schema, now, concepts=concepts, **target_fields)
        return compile_template(load_template_file(write_yaml(text))[-1], target)

    return compile_last_template


@pytest.mark.parametrize(("globs", "expected"), [("own", ("qa", "qb")), ("[qc, qd]", ("qc",))])
def test_slot_takes_asked_or_named_concepts_with_distinct_members(
    compile_last_template, globs, expected
):
    template = compile_last_template(f"{TEMPLATE_YAML}  concepts: {{item: {globs}}}")
    assert template.value_slots["item"].concepts.sampled_names == expected


def test_counterpart_does_not_use_a_stored_name_as_a_phrase(compile_last_template):
    counterpart = compile_last_template(TEMPLATE_YAML + COUNTERPART_YAML)
    assert counterpart.id == "counterpart.own"
    phrases = counterpart.term_sources["item"].get_term("qa").phrases
    assert (list(phrases["default"]), phrases["bare"]) == (["a qa level"], ["qa level"])


@pytest.mark.parametrize(("name", "has_reading"), [("qa", True), ("qb", False)])
def test_fixed_concept_has_a_definition_and_a_reading_if_borderline(
    compile_last_template, name, has_reading
):
    condition = (
        f'{{{{ concept("{name}", "e") }}}}{{{{ " AND FALSE" if has_concept("qd") else "" }}}}'
    )
    text = TEMPLATE_YAML.replace("e.item = {{ item }}", condition).replace("{{ item }}", "it")
    template = compile_last_template(text)
    assert "FALSE" not in template.query.published_sql
    assert template.concept_definitions.count("Here") == 1
    assert f'"{name} one"' in template.concept_definitions
    readings = [variant for variant in template.variants if variant.kind == BORDERLINE_MEMBERS]
    assert ["'qa two'" in reading.batch_sql for reading in readings] == [True] * has_reading


@pytest.mark.parametrize(
    ("text", "expected_message"),
    [
        (TEMPLATE_YAML + "  concepts: patient", "'patient' cannot take concepts"),
        (TEMPLATE_YAML + "  concepts: {item: owm}", "Did you mean 'own'"),
        (TEMPLATE_YAML.replace("e.item =", "e.item <>") + "  concepts: item", "use it only as in"),
        (TEMPLATE_YAML.rstrip() + " GROUP BY e.item\n" + COUNTERPART_YAML, "also reads e.item"),
        (TEMPLATE_YAML.rstrip() + ' AND {{ concept("qaa", "e") }}', "Did you mean 'qa'"),
    ],
)
def test_invalid_use_of_a_concept_is_rejected(compile_last_template, text, expected_message):
    with pytest.raises(EhrqaError, match=expected_message):
        compile_last_template(text)


@pytest.mark.parametrize("suffix", ["\n  concepts: {item: qd}", ' AND {{ concept("qd", "e") }}'])
def test_template_is_unsupported_if_its_concept_has_no_member(compile_last_template, suffix):
    with pytest.raises(UnsupportedTemplateError, match="member"):
        compile_last_template(TEMPLATE_YAML.rstrip() + suffix)


@pytest.mark.parametrize(
    ("patient_condition", "expected_count"), [("", 1), ("e.patient = {{ patient }} AND", 0)]
)
def test_window_depends_on_member_table_unless_slot_is_join_key(
    compile_last_template, patient_condition, expected_count
):
    patient_slot = "patient: e.patient," if patient_condition else ""
    patient_phrase = "for patient {{ patient }}" if patient_condition else ""
    template = compile_last_template(f"""
- id: windowed
  witness: {{e: lab}}
  slots: {{{patient_slot} item: e.item, window: {{window: e, filters: [abs-year-in]}}}}
  concepts: {{item: own}}
  question: How many tests of {{{{ item }}}} were done {patient_phrase} {{{{ window }}}}?
  answer: count
  sql: SELECT COUNT(*) FROM kind.lab AS e
    WHERE {patient_condition} e.item = {{{{ item }}}} AND {{{{ window }}}}
""")
    pattern = r"CASE WHEN [^=]*\.ehrqa_set IS [^=]*THEN .*p_window_from"
    assert len(re.findall(pattern, template.query.batch_sql)) == expected_count
    assert "CASE" not in template.query.published_sql


def test_cohort_probe_without_membership_test_runs_first(compile_last_template):
    labs = IrregularTable(
        columns=["itemid", "charttime"], uncertain_columns=["itemid"], unknown_columns=["itemid"]
    )
    names = IrregularTable(
        columns=["itemid", "label"], uncertain_columns=["label"], unknown_columns=["label"]
    )
    text = """
- id: cohort
  witness: {e: lab}
  slots: {item: e.item}
  concepts: {item: own}
  question: How many tests of {{ item }} were done?
  answer: count
  sql: SELECT COUNT(*) FROM kind.lab AS e WHERE e.item = {{ item }}
"""
    template = compile_last_template(
        text, irregular_tables={"labevents": labs, "d_labitems": names}
    )
    assert ["ehrqa_set" in sql for sql in template.irregularity_probe_sqls] == [False, True]
