"""Export VQA questions in MIMIC-CXR-VQA's layout."""

from pathlib import Path
from typing import Any

from generator.export.json_writer import write_json_array
from generator.export.vqa_triples import VqaTriple, VqaTripleReader, copy_image
from generator.storage.records import Record, get_hint
from stages.common.splits import SPLITS


def write_export(dataset_directory: Path, output_directory: Path) -> list[str]:
    """Write `<split>.json`, and copy any synthetic images."""
    reader = VqaTripleReader(dataset_directory)
    for split in SPLITS:
        rows = (
            _build_row(index, triple) for index, triple in enumerate(reader.iter_triples(split))
        )
        write_json_array(output_directory / f"{split}.json", rows)
    for source_path, image_path in reader.iter_synthetic_images():
        copy_image(source_path, output_directory / image_path)
    return []


def _build_row(index: int, triple: VqaTriple) -> dict[str, Any]:
    record = triple.record
    return {
        "split": record["split"],
        "idx": index,
        "subject_id": str(record["value"]["patient_id"]),
        "study_id": str(record["value"]["study_id"]),
        "image_id": triple.image_id,
        # MIMIC-CXR-VQA's paths are relative to the `files` directory of MIMIC-CXR-JPG.
        "image_path": triple.image_path.removeprefix("files/"),
        "question": record["question"],
        "semantic_type": record["semantic_type"],
        "content_type": record["content_type"],
        "template": record["q_tag"],
        "template_program": record["template_id"],
        "template_arguments": _build_template_arguments(record),
        "answer": triple.answer,
        # These rows have no record id, so `hints.json` could not refer to them.
        **({"hint": hint} if (hint := get_hint(record)) else {}),
    }


def _build_template_arguments(record: Record) -> dict[str, dict[str, str]]:
    """Return the values of each slot, keyed by their index as a string."""
    view = record["value"].get("view")
    sex = record["value"].get("sex")
    values_by_slot = {
        **{slot: record["v_tag"].get(slot, []) for slot in ("object", "attribute", "category")},
        "viewpos": [view.lower()] if view else [],
        "gender": [sex[0]] if sex else [],
    }
    return {
        slot: {str(index): value for index, value in enumerate(values)}
        for slot, values in values_by_slot.items()
    }
