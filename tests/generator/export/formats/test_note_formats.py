"""The export formats for note questions: SQuAD, emrQA and DrugEHRQA."""

import csv
import json

from generator.export.formats import drugehrqa, emrqa, squad
from generator.notes.notes_file import read_notes


def read_json_lines(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def read_csv_rows(path, delimiter=","):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter=delimiter))


def iter_single_span_answers(paragraphs, text_by_note_id):
    """Yield (context, answer) for emrQA's single-span answers, and check each context."""
    for paragraph in paragraphs:
        assert "".join(paragraph["context"]) == text_by_note_id[paragraph["note_id"]]
        for question in paragraph["qas"]:
            for answer in question["answers"]:
                if answer["answer_entity_type"] == "single":
                    yield paragraph["context"], answer


def test_squad_export_has_valid_offsets_in_both_layouts(
    sample_note_dataset, read_raw_records, tmp_path
):
    squad.write_export(sample_note_dataset, tmp_path)
    record_by_id = {record["id"]: record for record in read_raw_records(sample_note_dataset)}
    question_by_id = {}
    for article in json.loads((tmp_path / "train-v2.0.json").read_bytes())["data"]:
        (paragraph,) = article["paragraphs"]
        for question in paragraph["qas"]:
            question_by_id[question["id"]] = question
            is_answer_no = record_by_id[question["id"]]["answer"] == [0]
            assert question["is_impossible"] == is_answer_no == (not question["answers"])
            for answer in question["answers"]:
                assert paragraph["context"].startswith(answer["text"], answer["answer_start"])
    assert {question["is_impossible"] for question in question_by_id.values()} == {True, False}

    span_record_ids = {
        record_id
        for record_id, record in record_by_id.items()
        if record["split"] == "train" and record.get("answer_form") == "span"
    }
    assert span_record_ids <= question_by_id.keys()
    huggingface_rows = read_json_lines(tmp_path / "huggingface" / "train.jsonl")
    assert {row["id"]: row["answers"]["text"] for row in huggingface_rows} == {
        question_id: [answer["text"] for answer in question["answers"]]
        for question_id, question in question_by_id.items()
    }


def test_emrqa_export_has_valid_offsets_and_logical_forms(
    sample_note_dataset, read_raw_records, tmp_path
):
    emrqa.write_export(sample_note_dataset, tmp_path)
    subsets = json.loads((tmp_path / "data.json").read_bytes())["data"]
    paragraphs_by_title = {subset["title"]: subset["paragraphs"] for subset in subsets}
    expected_titles = {"medication", "relations", "risk-dataset", "smoking", "obesity"}
    assert set(paragraphs_by_title) == expected_titles

    note_texts = read_notes(sample_note_dataset)
    for lines, answer in iter_single_span_answers(paragraphs_by_title["relations"], note_texts):
        line_number, token_index = answer["answer_start"]
        assert " ".join(lines[line_number - 1].split()[token_index:]).startswith(answer["text"])
    for lines, answer in iter_single_span_answers(paragraphs_by_title["risk-dataset"], note_texts):
        assert "".join(lines).startswith(answer["text"], answer["answer_start"])
        assert "".join(lines).startswith(answer["evidence"], answer["evidence_start"])

    rows = read_csv_rows(tmp_path / "data-ql.csv", delimiter="\t")
    records = read_raw_records(sample_note_dataset)
    note_record_count = sum(record["modality"] == "note" for record in records)
    question_count = sum(
        len(paragraph["qas"])
        for paragraphs in paragraphs_by_title.values()
        for paragraph in paragraphs
    )
    assert len(rows) == note_record_count == question_count
    dose_wording = "What dosage is documented for {item} in note {note}?"
    dose_logical_forms = {row["LTemplate"] for row in rows if row["QTemplate"] == dose_wording}
    assert dose_logical_forms == {"Drug({item}).dose"}


def test_drugehrqa_export_links_each_question_to_its_admission_note(
    sample_note_dataset, read_raw_records, tmp_path
):
    drugehrqa.write_export(sample_note_dataset, tmp_path)
    row_by_id = {row["ID"]: row for row in read_csv_rows(tmp_path / "train.csv")}
    expected_records = [
        record
        for record in read_raw_records(sample_note_dataset)
        if record["modality"] == "table+note" and record["split"] == "train"
    ]
    assert len(row_by_id) == len(expected_records)
    notes = read_json_lines(tmp_path / "notes.jsonl")
    text_by_admission = {str(note["hadm_id"]): note["text"] for note in notes}
    for record in expected_records:
        row = row_by_id[record["id"]]
        assert json.loads(row["Answer_Multimodal"]) == record["answer"]
        assert f"admission {row['HADM_ID']}" in row["NL_Question"].lower()
        assert f"admission {row['HADM_ID']}" in text_by_admission[row["HADM_ID"]]
