"""Tests of the `image-labels` source, which reads any table of image labels."""

import pytest

from generator.build.builder import build
from generator.generation.generate import generate_dataset
from generator.generation.recipe import build_recipe
from templates.common.errors import EhrqaError
from tests.support.xray_sources import fetch_label_rows


def build_from_csv(tmp_path, csv_text):
    (tmp_path / "labels.csv").write_text(csv_text)
    return build("image-labels", tmp_path / "labels.csv", tmp_path / "db", progress=False)


def test_label_table_treats_uncertain_and_empty_cells_as_unknown(tmp_path):
    database = build_from_csv(
        tmp_path,
        "Image,Patient,Age,View,No Finding,Edema,Pleural_Effusion\n"
        "a.png,p1,61,AP supine,,1.0,0.0\n"
        "b.png,p2,70,PA,,-1.0,yes\n"
        "c.png,p3,55,,1,,0\n"
        "d.png,p4,40,Left lateral,,1,1\n"
        "e.png,p5,40,PA,,,-1\n",
    )
    assert fetch_label_rows(database, "SELECT image_id, finding, present FROM verdicts") == [
        ("a", "edema", 1),
        ("a", "pleural effusion", 0),
        ("b", "pleural effusion", 1),
        ("c", "pleural effusion", 0),
    ]
    assert fetch_label_rows(database, "SELECT subject_id, viewposition FROM studies") == [
        ("p1", "ap"),
        ("p2", "pa"),
        ("p3", None),
    ]
    assert database.description.left_out["tb_cxr"] == {"not a frontal image": 1, "no labels": 1}
    assert not {"time", "position"} & set(database.description.schema_map.kinds["study"].roles)


def test_label_table_treats_lists_as_complete_and_orders_studies_by_date(tmp_path):
    database = build_from_csv(
        tmp_path,
        "file;patient_id;date;findings\n"
        "a.jpg;1;2020-03-01;Mass|Edema\n"
        "b.jpg;1;2019-12-31;No Finding\n"
        "c.jpg;2;2020-01-01;mass\n"
        "c.jpg;2;2020-01-01;edema\n"
        "d.jpg;3;2020-01-01;\n",
    )
    query = "SELECT image_id, studyorder, list(present ORDER BY finding) FROM verdicts GROUP BY ALL"
    assert fetch_label_rows(database, query) == [
        ("a", 2, [1, 1]),
        ("b", 1, [0, 0]),
        ("c", 1, [1, 1]),
    ]
    time_by_image = dict(fetch_label_rows(database, "SELECT image_id, studydatetime FROM studies"))
    assert (time_by_image["a"] - time_by_image["b"]).days == 61
    assert time_by_image["a"].year >= 2100
    assert database.description.schema_map.kinds["study"].precision == "day"


@pytest.mark.parametrize(
    ("csv_text", "message"),
    [
        ("image,findings\na,mass\n", "no patient column"),
        ("image,patient,age\na,1,50\n", "no findings"),
        ("image,patient,label\na,1,0\nb,2,1\n", "findings are numbers"),
        ("image,patient,findings\na,1,mass\na,2,mass\n", "rows of image a differ"),
        (
            "image,patient,mass\nz,1,11\n" + "".join(f"i{i},{i},0\n" for i in range(20)),
            "image z, column 'mass': '11'",
        ),
    ],
)
def test_label_table_rejects_invalid_input(tmp_path, csv_text, message):
    with pytest.raises(EhrqaError, match=message):
        build_from_csv(tmp_path, csv_text)


def test_label_table_accepts_other_column_named_after_a_role(tmp_path):
    database = build_from_csv(
        tmp_path,
        "image,patient,date,time,edema\na.png,1,2020-01-01,am,1\nb.png,2,2020-01-02,pm,0\n",
    )
    verdicts = fetch_label_rows(database, "SELECT image_id, finding, present FROM verdicts")
    assert verdicts == [("a", "edema", 1), ("b", "edema", 0)]


def test_label_list_without_usable_entries_is_not_a_clear_image(tmp_path):
    cells = [
        "[]",
        "|",
        "Unknown",
        "N/A",
        "-1",
        "-",
        "mass|?",
        "No Finding|Mass",
        "No Finding",
        "Mass",
    ]
    rows = "".join(f"i{index},{index},{cell}\n" for index, cell in enumerate(cells))
    database = build_from_csv(tmp_path, f"image,patient,findings\n{rows}")
    assert fetch_label_rows(database, "SELECT image_id, finding, present FROM verdicts") == [
        ("i8", "mass", 0),
        ("i9", "mass", 1),
    ]


def test_label_list_reads_plurals_hedges_negations_and_other_views(tmp_path):
    database = build_from_csv(
        tmp_path,
        "image,patient,study,view,findings\n"
        "a,1,1,PA,mass\n"
        "b,2,2,PA,masses\n"
        "c,3,3,PA,possible mass\n"
        "d,4,4,PA,no mass\n"
        "e,5,5,PA,no finding\n"
        "f,5,5,lateral,mass\n",
    )
    assert fetch_label_rows(database, "SELECT image_id, finding, present FROM verdicts") == [
        ("a", "mass", 1),
        ("b", "mass", 1),
        ("d", "mass", 0),
    ]


def test_unlabeled_study_rules_out_questions_that_could_count_it(tmp_path, read_raw_records):
    # The first study of every even patient is unlabeled.
    rows = "".join(
        f"{patient}a,{patient},1,{'mass' if patient % 2 else ''}\n"
        f"{patient}b,{patient},2,no finding\n{patient}c,{patient},3,edema\n"
        for patient in range(1, 21)
    )
    database = build_from_csv(tmp_path, f"image,patient,order,findings\n{rows}")
    templates = ["image.patient.count.finding.anywhere", "image.by_patient.which_finding.anywhere"]
    recipe = build_recipe(
        db=database.folder, modality=["image"], templates=templates, n=200, jobs=1
    )
    generate_dataset(recipe, tmp_path / "out", progress=False)
    records = read_raw_records(tmp_path / "out")
    assert {record["template_id"] for record in records} == set(templates)
    assert {int(record["value"]["patient_id"]) % 2 for record in records} == {1}
