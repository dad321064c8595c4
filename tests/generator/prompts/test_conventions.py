import shutil

import duckdb
import pytest

from generator.export.registry import export
from generator.prompts import conventions
from generator.prompts.conventions import build_conventions, read_conventions
from generator.storage.database import open_database
from generator.storage.dataset_edits import list_changed_files
from generator.storage.manifest import SplitStats, read_manifest
from templates.common.errors import EhrqaError
from templates.common.modalities import MODALITIES
from templates.compiler.time_filters import FILTER_INDEX_BY_TAG
from templates.language.loader import load_templates
from tests.support.tiny_dataset import record

MAX_WORD_COUNT = 400


def build_for_templates(dataset_directory, modality_by_id, tags=(), builtin_ids=None):
    """Return the conventions of the data set's database, for other templates and time filters."""
    manifest = read_manifest(dataset_directory)
    stats = next(stats for stats in manifest.templates.values() if stats.kept)
    templates = {
        template_id: stats.model_copy(update={"modality": modality})
        for template_id, modality in modality_by_id.items()
    }
    split = SplitStats(asked=1, kept=1, templates=1, time_filters=dict.fromkeys(tags, 1))
    manifest = manifest.model_copy(update={"templates": templates, "splits": {"train": split}})
    builtin_ids = modality_by_id if builtin_ids is None else builtin_ids
    return build_conventions(open_database(dataset_directory), manifest, builtin_ids)


def test_conventions_state_facts_of_the_database(generated_dataset):
    template_ids = ("specimen.count", "care_unit.had", "lab.total_cost")
    text = build_for_templates(generated_dataset, dict.fromkeys(template_ids, "table"))
    for expected in (
        "2105-12-31 23:59:00",
        "stored in lower case",
        "dates are recorded for: procedure.",
        "time is used for: diagnosis.",
        "specimen (`specimen_id`)",
        "including the emergency department",
        "by `event_type` and `event_id`",
    ):
        assert expected in text


def test_conventions_omit_lower_case_if_one_test_name_has_a_capital(write_tiny_dataset):
    dataset_directory = write_tiny_dataset()
    assert "lower case" in read_conventions(dataset_directory)
    with duckdb.connect(dataset_directory / "database/test.duckdb") as connection:
        connection.execute("UPDATE labs SET label = 'Sodium' WHERE label = 'sodium'")
    assert "lower case" not in read_conventions(dataset_directory)


def test_conventions_define_only_terms_in_use(write_tiny_dataset):
    directory, ranking = write_tiny_dataset(), {"cohort.lab.top": "table"}
    assert "Top n" in build_for_templates(directory, ranking)
    assert "Top n" not in build_for_templates(directory, ranking, builtin_ids=())
    assert "Top n" not in build_for_templates(directory, {"lab.had": "table"})
    assert "count back" in build_for_templates(directory, ranking, ["rel-day-since"])
    assert "count back" not in build_for_templates(directory, ranking, ["abs-year-in"])
    assert "X-ray" not in build_for_templates(directory, ranking)
    assert "current time" not in build_for_templates(directory, {"note.case.age": "note"})


def test_conventions_stay_within_word_limit_with_longest_facts(generated_dataset, monkeypatch):
    facts = conventions.read_database_facts(open_database(generated_dataset))
    names = "a, b, c, d, others"
    facts |= {"day_kinds": names, "visit_kinds": names, "event_ids": "a (i), b (j), others"}
    facts["has_note_relations"] = True
    monkeypatch.setattr(conventions, "read_database_facts", lambda _: facts)
    modality_by_id = {template.id: template.modality for template in load_templates()}
    assert set(modality_by_id.values()) == set(MODALITIES)
    tags = [*FILTER_INDEX_BY_TAG, "within-hosp", "exact-first"]
    text = build_for_templates(generated_dataset, modality_by_id, tags)
    # Only one of the two sentences about the emergency department is true.
    assert text.count("\n- ") == len(conventions.load_convention_sentences()) - 1
    assert len(text.split()) <= MAX_WORD_COUNT


def test_checksum_detects_edited_conventions_but_not_line_endings(clinic_dataset, tmp_path):
    directory = shutil.copytree(clinic_dataset.folder, tmp_path / "out")
    path = directory / "conventions.md"
    original = path.read_text()
    path.write_bytes(original.replace("\n", "\r\n").encode("utf-8-sig"))
    assert not list_changed_files(directory, clinic_dataset.manifest)
    assert read_conventions(directory) == original
    path.write_text(original + "- Yes is 0.\n")
    assert list_changed_files(directory, clinic_dataset.manifest) == ["conventions.md"]
    path.unlink()
    with pytest.raises(EhrqaError, match=r"conventions\.md"):
        export(directory, "chat", tmp_path / "chat")


def test_dataset_card_has_conventions(write_tiny_dataset, tmp_path):
    records = [record("test", "a", "Any?", "SELECT 1", [1], "boolean", "a")]
    export(write_tiny_dataset(records), "hf", tmp_path / "hf")
    assert "\n## Conventions\n- The current time is" in (tmp_path / "hf/README.md").read_text()
