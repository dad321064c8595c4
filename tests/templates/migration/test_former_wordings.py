"""The expected texts are the first wordings that release 0.2.0 wrote to paraphrase banks."""

from dataclasses import replace

import pytest
import yaml

import ehrqa
from stages.paraphrase.masking import mask_template
from templates.compiler.compile import compile_template
from templates.compiler.jinja_context import get_phrase_forms
from templates.compiler.resolved_template import ResolvedTemplate
from templates.compiler.union_schema import build_union_target
from templates.language.loader import load_templates
from templates.language.schema_map import load_builtin_map
from templates.language.wordings import has_valid_masks
from templates.migration.former_wordings import find_former_wording, load_former_builtin_wordings

USER_TEMPLATES_YAML = """
- id: mine
  for_each: {kind: [procedure]}
  witness: {e: "{{ kind }}"}
  slots: {patient: e.patient, item: e.item}
  question: Did patient {{ patient }} have {{ kind.named(item) }}?
  answer: boolean
  sql: SELECT COUNT(*) > 0 FROM kind.{{ kind }} AS e
    WHERE e.patient = {{ patient }} AND e.item = {{ item }}
- id: vague
  like: lab.nth_time
  unanswerable: {reason: ambiguous}
  edit: {"{window}": back then}
"""
TIME_WORDING = "when did patient {patient} have their {order} lab test {window}?"
DATE_WORDING = "on what date did patient {patient} have their {order} lab test {window}?"
MACHINE_WORDING = "Which day was the {order} lab of patient {patient} {window}?"


def build_target(map_name):
    return replace(build_union_target(), schema=load_builtin_map(map_name))


def generate_with_bank(clinic, directory, template_id, original, **options):
    """Generate with no endpoint, and a bank of one entry. The clinic's labs have only dates."""
    entry = {"template": template_id, "model": "m", "original": original, "finished_for": 6}
    bank_path = directory / "bank.yaml"
    bank_path.write_text(yaml.safe_dump([entry | {"accepted": [MACHINE_WORDING]}]))
    paraphrase = {"model": "m", "bank": bank_path}
    options = {"templates": template_id, "wording_split": "shared", **options}
    return clinic.generate(
        directory / "out", n=100, unanswerable=0, paraphrase=paraphrase, **options
    )


@pytest.mark.parametrize(
    ("map_name", "template_id", "expected"),
    [
        ("mimic-iv", "lab.nth_time", TIME_WORDING),
        ("mimic-iv", "drug.nth_time", TIME_WORDING.replace("lab test", "prescription")),
        ("mimic-iii", "drug.nth_time", DATE_WORDING.replace("lab test", "prescription")),
        ("mimic-iv", "procedure.nth_time", DATE_WORDING.replace("lab test", "procedure")),
        ("eicu", "procedure.nth_time", TIME_WORDING.replace("lab test", "treatment")),
        ("mimic-iv", "cohort.diagnosis.survival", None),  # its denominator has changed
    ],
)
def test_former_builtin_wording_depends_on_database(map_name, template_id, expected):
    [template] = load_templates([template_id])
    assert find_former_wording(template, build_target(map_name)) == expected


def test_builtin_templates_keep_their_ids_and_slots():
    """Stored banks and wordings need both. A new meaning needs `[]` in wordings-0.2.0.yaml."""
    target = build_union_target()
    template_by_id = {template.id: template for template in load_templates()}
    for template_id in load_former_builtin_wordings():
        template = template_by_id[template_id]
        former_wording = find_former_wording(template, target)
        if former_wording and not template.family.unanswerable:
            resolved = ResolvedTemplate(template, target)
            masks = [
                f"{name}.{form}".removesuffix(".default")
                for name, slot in resolved.slots.items()
                for form in get_phrase_forms(slot)
            ]
            wording = resolved.render_wordings(max_count=1)[0]
            assert has_valid_masks(former_wording, wording.text, masks), template_id


def test_former_user_wording_has_former_phrases_and_present_question(tmp_path):
    def find_wordings(text, map_name):
        path = tmp_path / f"{len(text)}.yaml"
        path.write_text(text)
        templates = load_templates([str(path)])
        return [find_former_wording(template, build_target(map_name)) for template in templates]

    assert find_wordings(USER_TEMPLATES_YAML, "mimic-iv") == [
        "Did patient {patient} have the procedure {item}?",
        "when did patient {patient} have their {order} lab test back then?",
    ]
    edited_wordings = find_wordings(USER_TEMPLATES_YAML.replace(" have ", " refuse "), "eicu")
    assert edited_wordings[0] == "Did patient {patient} refuse the treatment {item}?"


def test_former_bank_applies_without_requests_and_is_not_rewritten(clinic, tmp_path):
    dataset = generate_with_bank(clinic, tmp_path, "lab.nth_time", DATE_WORDING)
    questions = dataset.records().filter(para_type="machine")["question"]
    assert len(questions) and questions.str.starts_with("Which day was the ").all()
    assert yaml.safe_load((tmp_path / "bank.yaml").read_text())[0]["original"] == DATE_WORDING


def test_former_bank_entry_for_another_precision_does_not_apply(clinic, tmp_path, monkeypatch):
    monkeypatch.delenv("OPENAI_BASE_URL", raising=False)
    with pytest.raises(ehrqa.EhrqaError, match="lacks paraphrases"):
        generate_with_bank(clinic, tmp_path, "lab.nth_time", TIME_WORDING)


def test_former_wording_with_removed_slot_is_ignored():
    [template] = load_templates(["admission.nth_start"])
    target = build_target("eicu")  # these questions no longer have the slot `order`
    former_wording = find_former_wording(template, target)
    assert "{order}" in former_wording
    assert mask_template(compile_template(template, target), former_wording).former_wording is None
