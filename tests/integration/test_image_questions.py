"""Generated image questions are broad, balanced and plausible."""

import sqlite3
from collections import Counter, defaultdict
from contextlib import closing
from itertools import product
from random import Random

import duckdb
import pytest

import ehrqa
from generator.generation.recipe import build_recipe
from generator.storage.manifest import read_manifest
from generator.storage.records import read_records
from templates.common.paths import BUILTIN_PACKS_DIRECTORY
from templates.language.loader import load_templates
from templates.vqa.ontology import load_builtin_ontology
from tests.support.paths import PROJECT_ROOT

ONTOLOGY = load_builtin_ontology()


@pytest.fixture(scope="module")
def database_directory(tmp_path_factory):
    directory = tmp_path_factory.mktemp("images") / "db"
    return ehrqa.build("sample", None, directory, patients=100, progress=False).folder


def generate_verified_records(database_directory, output_directory, *selectors, record_count):
    ehrqa.generate(
        out=output_directory,
        db=database_directory,
        templates=list(selectors),
        n=record_count,
        jobs=1,
        progress=False,
    )
    assert ehrqa.verify(output_directory, jobs=1).ok
    records = list(read_records(output_directory))
    assert len(records) == record_count
    return records


def is_negative_in_train_partition(record):
    return record["answer"] == [0] and record["split"] != "test"


def test_image_packs_have_minimum_template_and_wording_counts():
    templates = load_templates([str(BUILTIN_PACKS_DIRECTORY / "image")])
    count_by_modality = Counter(template.modality for template in templates)
    assert count_by_modality["image"] >= 168
    assert count_by_modality["image+table"] >= 100
    assert count_by_modality["vqa"] >= 48
    assert min(len(template.family.question) for template in templates) >= 6


def test_quota_group_limits_only_templates_for_which_it_is_not_empty():
    selectors = ["vqa.shows.finding.region", "vqa.shows.finding.both_regions"]
    both_regions, one_region = load_templates(selectors)
    assert both_regions.family.quota.group == "uncommon"
    assert one_region.family.quota is None


def test_ehrxqa_recipe_has_question_counts_of_ehrxqa():
    recipe = build_recipe(PROJECT_ROOT / "recipes" / "ehrxqa.yaml")
    count_by_modality, count_by_split = Counter(), Counter()
    for (modality, split), count in recipe.compute_question_counts().items():
        count_by_modality[modality] += count
        count_by_split[split] += count
    assert count_by_modality == {"image": 16_366, "table": 16_529, "image+table": 13_257}
    assert count_by_split == {"train": 36_174, "valid": 5_170, "test": 4_808}


def test_negative_answers_are_plausible_and_balanced_per_finding(database_directory, tmp_path):
    records = generate_verified_records(
        database_directory, tmp_path, "vqa.shows.finding.region", record_count=2000
    )
    with duckdb.connect(tmp_path / "labels" / "train.duckdb", read_only=True) as labels:
        patient_findings = set(
            labels.execute("SELECT subject_id, finding FROM findings").fetchall()
        )
    allowed_pairs = set(ONTOLOGY.get_allowed_pairs())
    answers_by_finding = defaultdict(list)
    # For each "no": whether the patient has the finding in another region or study.
    is_present_elsewhere = []
    for record in records:
        (region,), (finding,) = record["v_tag"]["object"], record["v_tag"]["attribute"]
        assert (region, finding) in allowed_pairs
        assert f'"{finding}"' in record["hint"]
        assert f'"{region}"' in record["hint"]
        assert f"Does the image show {finding} in the {region}?" in record["query"]
        answers_by_finding[finding] += record["answer"]
        if is_negative_in_train_partition(record):
            patient_id = record["value"]["patient_id"]
            is_present_elsewhere.append((patient_id, finding) in patient_findings)
    assert len(answers_by_finding) > 35
    # These findings have only one possible region, or name their region.
    assert not {"scoliosis", "rotated", "clavicle fracture"} & answers_by_finding.keys()
    assert all(abs(2 * sum(answers) - len(answers)) <= 3 for answers in answers_by_finding.values())
    assert sum(is_present_elsewhere) > len(is_present_elsewhere) / 3


def test_paired_values_are_independent_and_equally_often_correct(database_directory, tmp_path):
    selectors = ("vqa.which_*", "vqa.shows.both_findings.*", "vqa.shows.finding.both_regions")
    records = generate_verified_records(database_directory, tmp_path, *selectors, record_count=3600)
    is_first_correct_by_template = defaultdict(list)
    for record in records:
        if len(record["v_tag"]["object"]) == 2:
            (first, second), get_lineage = record["v_tag"]["object"], ONTOLOGY.get_region_lineage
        else:
            first, second = record["v_tag"]["attribute"]
            get_lineage = ONTOLOGY.get_finding_lineage
        assert first not in get_lineage(second)
        assert second not in get_lineage(first)
        if record["semantic_type"] == "choose":
            assert record["answer"] in ([first], [second])
            is_first_correct_by_template[record["template_id"]].append(record["answer"] == [first])
    assert len(is_first_correct_by_template) == 4
    for is_first_correct in is_first_correct_by_template.values():
        assert 0.42 < sum(is_first_correct) / len(is_first_correct) < 0.58


def compute_constant_vqa_accuracy(dataset_directory, records, vqa_answer):
    """Return the fraction of `records` whose query is right if `func_vqa` returns `vqa_answer`."""
    correct_count = 0
    for record in records:
        partition = "test" if record["split"] == "test" else "train"
        with closing(sqlite3.connect(dataset_directory / "database" / f"{partition}.sqlite")) as db:
            db.create_function("func_vqa", 2, lambda question, study: vqa_answer)
            correct_count += list(db.execute(record["query"]).fetchone()) == record["answer"]
    return correct_count / len(records)


def test_constant_vqa_answers_half_of_yes_no_questions(database_directory, tmp_path):
    selectors = (
        "image.patient.ever.finding.region",
        "image_table.same_period.*_drug.finding.anywhere",
        "image_table.*_after.named_drug.finding.anywhere",
    )
    records = generate_verified_records(database_directory, tmp_path, *selectors, record_count=240)
    assert len({record["template_id"] for record in records}) == 5
    assert compute_constant_vqa_accuracy(tmp_path, records, vqa_answer=True) == 0.5
    assert compute_constant_vqa_accuracy(tmp_path, records, vqa_answer=False) == 0.5


@pytest.mark.parametrize(("negation", "vqa_answer"), [("", True), ("NOT", False)])
def test_user_template_gets_constant_vqa_mutants(
    database_directory, tmp_path, negation, vqa_answer
):
    """Without the mutant, a patient who has no PA study would give a no for any `func_vqa`."""
    path = tmp_path / "pa.yaml"
    path.write_text(f"""
        id: pa_study
        modality: image
        witness: {{e: {{kind: study, sql: "{{{{ xrays.showing(['finding']) }}}}"}}}}
        slots: {{patient: e.patient, finding: e.finding}}
        question: Is a PA study of {{{{ patient }}}} {negation} positive for {{{{ finding }}}}?
        answer: boolean
        sql: >
          SELECT COUNT(*) > 0 FROM kind.study AS s WHERE s.patient = {{{{ patient }}}}
          AND s.view = 'pa' AND {negation} {{{{ vqa("s.study", finding=finding) }}}}
    """)
    output_directory = tmp_path / "out"
    records = generate_verified_records(
        database_directory, output_directory, str(path), record_count=100
    )
    assert compute_constant_vqa_accuracy(output_directory, records, vqa_answer) == 0.5


def test_change_question_is_asked_only_if_earlier_study_is_as_presupposed(
    database_directory, tmp_path
):
    selector = "image.by_id.change_from_named.finding.anywhere"
    records = generate_verified_records(database_directory, tmp_path, selector, record_count=200)
    shown = set()
    for partition in ("train", "test"):
        with duckdb.connect(tmp_path / "labels" / f"{partition}.duckdb", read_only=True) as labels:
            shown.update(labels.execute("SELECT study_id, finding FROM findings").fetchall())
    # Whether the earlier and the later study show the finding if the answer is yes.
    expected_by_change = {
        "still present": (True, True),
        "still absent": (False, False),
        "newly present": (False, True),
        "no longer present": (True, False),
    }
    for record in records:
        earlier, later = expected_by_change[record["o_tag"]["change"]["nlq"]]
        (finding,), value = record["v_tag"]["attribute"], record["value"]
        assert ((value["study_2"], finding) in shown) == earlier
        assert record["answer"] == [((value["study_id"], finding) in shown) == later]


def count_sex_and_view(records):
    return sum(record["content_type"] in ("gender", "plane") for record in records)


def test_sex_and_view_are_at_most_a_tenth_unless_selected_alone(database_directory, tmp_path):
    selectors = ["vqa.sex.*", "vqa.view.*"]
    records = generate_verified_records(
        database_directory, tmp_path / "alone", *selectors, record_count=100
    )
    assert count_sex_and_view(records) == 100

    # Each study gives at most one question about the heart, so that template is exhausted.
    ehrqa.generate(
        out=tmp_path / "mixed",
        db=database_directory,
        templates=[*selectors, "vqa.wide_heart"],
        n=2000,
        jobs=1,
        progress=False,
    )
    records = list(read_records(tmp_path / "mixed"))
    assert 0.08 * len(records) < count_sex_and_view(records) <= 0.1 * len(records)
    assert (
        "'sex and view' is limited to 10% of its modality, and all 1 other templates are exhausted"
        in read_manifest(tmp_path / "mixed").shortfall_reason
    )


def test_no_question_depends_on_uncertain_label(tmp_path):
    """Only edema is always known. `verify` fails any query that reads an unknown label."""
    rng, csv_lines = Random(0), ["image,patient,order,edema,mass,nodule"]
    for patient, order in product(range(1, 80), range(3)):
        labels = (rng.choice("01"), *rng.choices(["0", "1", "-1", ""], [5, 5, 1, 1], k=2))
        csv_lines.append(f"{patient}-{order}.png,{patient},{order},{','.join(labels)}")
    labels_path = tmp_path / "labels.csv"
    labels_path.write_text("\n".join(csv_lines))
    database = ehrqa.build("image-labels", labels_path, tmp_path / "db", progress=False)

    records = generate_verified_records(
        database.folder, tmp_path / "out", "image.*", "vqa.*", record_count=600
    )

    visual_tags = [record["v_tag"] for record in records]
    findings = {finding for tag in visual_tags for finding in tag["attribute"]}
    assert findings == {"edema", "mass", "nodule"}
    assert not any(tag["object"] or tag["category"] for tag in visual_tags)
    cohort_tags = [record["v_tag"] for record in records if record["scope"] == "group"]
    assert cohort_tags
    assert all(tag["attribute"] == ["edema"] for tag in cohort_tags)
