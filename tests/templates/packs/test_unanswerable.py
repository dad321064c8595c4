"""The built-in unanswerable templates."""

import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from fnmatch import fnmatchcase
from itertools import chain

import duckdb
import pytest

from benchmarks.unanswerable_auroc import compute_cross_validated_auroc, read_ehrsql
from generator.authoring.preview import preview_template
from generator.generation.plan import build_plan
from generator.generation.recipe import Recipe
from generator.generation.template_selection import select_templates
from templates.common.errors import UnsupportedTemplateError
from templates.common.paths import BUILTIN_MAPS_DIRECTORY
from templates.common.yaml_file import read_yaml
from templates.compiler.compile import compile_template
from templates.compiler.query import CompileTarget
from templates.compiler.resolved_template import ResolvedTemplate
from templates.compiler.union_schema import build_union_target
from templates.language.edits import is_held_out
from templates.language.loader import load_templates
from templates.language.schema_map import SchemaMap


def build_target(map_name="mimic-iv", **extra_roles_by_kind):
    map_data = read_yaml(BUILTIN_MAPS_DIRECTORY / f"{map_name}.yaml").data
    for kind, roles in extra_roles_by_kind.items():
        map_data["kinds"][kind] |= roles
    schema = SchemaMap.model_validate(map_data)
    return CompileTarget(schema, datetime(2105, 12, 31, 23, 59), "sqlite")


def compile_builtin_template(template_id, target):
    [template] = load_templates([template_id])
    return compile_template(template, target)


def build_plan_for(target, **recipe_options):
    recipe = Recipe(n=1000, **recipe_options)
    return build_plan(recipe, select_templates(recipe), target)


def test_edit_keeps_slots_of_original_and_has_no_query():
    original = compile_builtin_template("vital.nth_value", build_target())
    edit = compile_builtin_template("unanswerable.posture.vital.nth_value", build_target())
    assert edit.slots == original.slots
    assert (edit.query, edit.answer_type, edit.unanswerable.reason) == (None, None, "missing_data")
    assert edit.wordings[0].text.replace("lying ", "") == original.wordings[0].text


def test_allergies_are_unanswerable_on_mimic_iv_and_answerable_on_eicu():
    options = {"templates": ["allergy.had", "drug.had"], "unanswerable": 0.2}
    mimic_templates = build_plan_for(build_target("mimic-iv"), **options).templates
    eicu_templates = build_plan_for(build_target("eicu"), **options).templates
    unanswerable_id = "unanswerable.no_allergies.allergy.had"
    assert (unanswerable_id in mimic_templates, "allergy.had" in mimic_templates) == (True, False)
    assert (unanswerable_id in eicu_templates, "allergy.had" in eicu_templates) == (False, True)
    assert mimic_templates[unanswerable_id].wordings == eicu_templates["allergy.had"].wordings


def test_missing_data_template_is_unsupported_if_map_has_the_role():
    target = build_target(drug={"prescriber": "doctor_id"})
    with pytest.raises(UnsupportedTemplateError, match=r"drug\.prescriber"):
        compile_builtin_template("unanswerable.prescriber.drug.count", target)


def test_edits_follow_selection_and_hold_out_of_their_originals():
    options = {"templates": ["vital.nth_value", "drug.had"], "hold_out": ["drug.had"]}
    assert len(build_plan_for(build_target(), **options).templates) == 2
    quotas = build_plan_for(build_target(), unanswerable=0.2, **options).quotas
    ids_by_split = {
        quota.split: set(quota.template_ids) for quota in quotas if quota.label == "unanswerable"
    }
    assert "unanswerable.posture.vital.nth_value" in ids_by_split["train"]
    drug_ids = {
        name for name in ids_by_split["test"] if re.search(r"(?<!future)\.drug\.had$", name)
    }
    assert "unanswerable.interaction.drug.had" in drug_ids
    assert ids_by_split["test"] - ids_by_split["train"] == drug_ids
    assert not any(".lab.nth_value" in template_id for template_id in ids_by_split["test"])


@pytest.fixture(scope="module")
def wordings_by_id():
    """Each built-in unanswerable template's wordings, on the first database that supports it."""
    union_target = build_union_target()
    kinds = {name: kind for name, kind in union_target.schema.kinds.items() if name != "note"}
    schema_without_notes = union_target.schema.model_copy(update={"kinds": kinds})
    targets = [replace(union_target, schema=schema_without_notes), union_target]
    targets += map(build_target, ["mimic-iv", "eicu", "omop"])
    wordings_by_id = {}
    for template in load_templates(["unanswerable.*"]):
        wordings_by_id[template.id] = []
        for target in targets:
            with suppress(UnsupportedTemplateError):
                wordings = ResolvedTemplate(template, target).render_wordings()
                wordings_by_id[template.id] = [wording.text for wording in wordings]
                break
    return wordings_by_id


def test_every_builtin_template_has_six_wordings(wordings_by_id):
    """An edit loses the wordings that it does not match, so rewording an original can fail this."""
    assert [name for name, texts in wordings_by_id.items() if len(texts) < 6] == []


def test_no_edit_splits_a_word_or_doubles_a_determiner(wordings_by_id):
    pattern = re.compile(
        r"\}[a-z]{2}|\b(?:an?|the|any|their) (?:an?|the|any|that|my)\b|\ba [aeio]", re.IGNORECASE
    )
    texts = chain.from_iterable(wordings_by_id.values())
    assert list(filter(pattern.search, texts)) == []


def test_builtin_templates_cover_every_reason_for_tables_and_notes():
    reasons_by_modality = defaultdict(set)
    for template in load_templates(["unanswerable.*"]):
        reasons_by_modality[template.modality].add(template.family.unanswerable.reason)
    assert len(reasons_by_modality["table"]) == len(reasons_by_modality["note"]) == 5
    assert reasons_by_modality["table+note"]


@pytest.mark.parametrize("family", ["stop_reason", "held_dose", "who_ordered", "appointment"])
def test_facts_that_a_note_could_state_are_not_asked_if_there_are_notes(family):
    for template in load_templates([f"unanswerable.{family}.*"]):
        with pytest.raises(UnsupportedTemplateError, match="the map has 'note'"):
            compile_template(template, build_union_target())


def test_allergy_questions_avoid_patients_with_allergy_diagnosis():
    target = build_target()
    template = compile_builtin_template("unanswerable.no_allergies.allergy.had", target)
    with duckdb.connect() as connection:
        connection.execute("""
            CREATE TABLE d_icd_diagnoses AS
            FROM (VALUES ('z88', 'allergy status to penicillin'), ('i10', 'hypertension'))
                AS t(icd_code, long_title);
            CREATE TABLE diagnoses_icd AS
            FROM (VALUES (1, 'z88'), (2, 'i10')) AS t(subject_id, icd_code);
            CREATE TABLE prescriptions AS
            SELECT range AS subject_id, 1 AS hadm_id, TIMESTAMP '2105-01-01' AS starttime,
                'heparin' AS drug, 1 AS dose_val_rx, 'mg' AS dose_unit_rx, 'iv' AS route
            FROM range(1, 4)""")
        patients = connection.sql(template.witness_queries["e"].sql)["patient"].fetchall()
    assert sorted(patients) == [(2,), (3,)]


def test_classifier_detects_unanswerable_questions_of_ehrsql(real_data):
    assert compute_cross_validated_auroc(read_ehrsql(real_data / "ehrsql-2024" / "valid")) > 0.9


def test_held_out_replacement_adds_a_word_that_its_train_replacements_lack():
    for template in load_templates(["unanswerable.*"]):
        for replacements in template.family.edit.values():
            train_words, held_out_words = set(), set()
            for index, replacement in enumerate(replacements):
                words = re.findall("[a-z]{2,}", replacement.lower())
                (held_out_words if is_held_out(index) else train_words).update(words)
            assert held_out_words - train_words, template.id


PRESCRIBER_ID = "unanswerable.prescriber.drug.count"
POSTURE_ID = "unanswerable.posture.vital.nth_value"


def build_edit_plan(target, *selectors):
    templates = ["drug.count", "vital.nth_value", *selectors]
    return build_plan_for(target, templates=templates, unanswerable=0.2)


def test_custom_role_leaves_out_only_edits_about_its_table():
    plan = build_edit_plan(build_target(drug={"signed_by": "doctor_id"}))
    assert (PRESCRIBER_ID in plan.templates, POSTURE_ID in plan.templates) == (False, True)
    assert "--templates 'unanswerable.prescriber*'" in plan.exclusion_reasons[PRESCRIBER_ID]
    assert any("drug.signed_by" in notice for notice in plan.notices)


def test_custom_kind_leaves_out_every_edit_that_depends_on_the_data():
    target = build_target()
    target.schema.kinds["signature"] = target.schema.kinds["drug"]
    edits = [item.unanswerable for item in build_edit_plan(target).templates.values()]
    reasons = {edit.reason for edit in edits if edit}
    assert reasons
    assert reasons.isdisjoint({"missing_data", "outside_knowledge"})


def test_only_selecting_its_family_restores_an_edit():
    target = build_target(drug={"signed_by": "doctor_id"})
    assert PRESCRIBER_ID not in build_edit_plan(target, "unanswerable.*").templates
    assert PRESCRIBER_ID in build_edit_plan(target, "unanswerable.prescriber*").templates


def test_cohort_edit_has_support_rule_of_its_original():
    target = replace(build_target(), min_support=5)
    original = compile_builtin_template("cohort.procedure.mortality_rate", target)
    edit = compile_builtin_template(f"unanswerable.operator.{original.id}", target)
    assert (edit.support.min_patients, edit.support.probe_sql) == (5, original.support.probe_sql)


def test_cohort_count_edits_avoid_names_of_one_patient(sample_database):
    template_id = "unanswerable.operator.cohort.procedure.patients"
    records = preview_template(template_id, db=sample_database, n=20).records
    with duckdb.connect(sample_database.get_duckdb_path("train"), read_only=True) as connection:
        rows = connection.sql("""
            SELECT long_title FROM procedures_icd JOIN d_icd_procedures USING (icd_code)
            GROUP BY long_title HAVING COUNT(DISTINCT subject_id) > 1""").fetchall()
    assert len(records) == 20
    assert all(
        any(name in question.lower() for (name,) in rows) for question in records["question"]
    )


def test_edit_of_concept_template_names_its_original_explicitly():
    """A glob such as `*.value_at` was written for other wordings, and must not match these."""
    for template in load_templates(["unanswerable.*"]):
        prefix = (template.original_id or "").partition(".")[0]
        if prefix in ("concept", "clinical"):
            globs = [glob for glob in template.family.like if glob.startswith(f"{prefix}.")]
            assert any(fnmatchcase(template.original_id, glob) for glob in globs), template.id


@pytest.mark.parametrize("original_id", ["concept.drug.had", "concept.drug.list_in_class"])
def test_edit_takes_same_concepts_and_phrases_as_original(original_id):
    target = build_union_target()
    edit_id = {"had": "interaction", "list_in_class": "prescriber"}[original_id.split(".")[-1]]
    edit = compile_builtin_template(f"unanswerable.{edit_id}.{original_id}", target)
    original = compile_builtin_template(original_id, target)
    assert edit.slots["item"].concepts == original.slots["item"].concepts
    assert (edit.hint, edit.original_id) == (original.hint, original_id)


def test_edit_defines_concept_that_original_sql_names(tmp_path):
    path = tmp_path / "mine.yaml"
    path.write_text("""
- id: opioids
  witness: {e: drug}
  slots: {patient: e.patient}
  question: How many opioid orders did patient {{ patient }} have?
  answer: count
  sql: SELECT COUNT(*) FROM kind.drug AS e
    WHERE e.patient = {{ patient }} AND {{ concept("opioid", "e") }}
- id: verbal
  like: [opioids, concept.drug.count_named]
  unanswerable: {reason: missing_data}
  edit: {orders: verbal orders}
""")
    template_by_id = {template.id: template for template in load_templates([str(path)])}
    assert set(template_by_id) == {"opioids", "verbal.opioids", "verbal.concept.drug.count_named"}
    edit = compile_template(template_by_id["verbal.opioids"], build_union_target())
    assert edit.concept_definitions.startswith('Here, "opioid" means any drug record')
