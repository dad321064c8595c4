"""Write the sample hospital's annotated notes, in every supported format.

Each admission has a discharge summary, and each patient has one clinic note per i2b2 format.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import batched, chain
from pathlib import Path
from random import Random
from xml.etree.ElementTree import Element, tostring

from duckdb import DuckDBPyConnection

from generator.sources.common.process_pool import LazyProcessPool
from generator.sources.notes.label_map import LABEL_MAP_FILENAME
from generator.sources.notes.patient_assignment import NOTE_INDEX_FILENAME
from generator.sources.sample.notes.content import load_note_content
from generator.sources.sample.notes.drug_notes import (
    LABEL_MAP_YAML,
    generate_discharge_summary,
    generate_medication_list,
)
from generator.sources.sample.notes.patients import SamplePatient, load_patients
from generator.sources.sample.notes.progress_notes import generate_progress_note
from generator.sources.sample.notes.xml_notes import (
    ObesityXmlBuilder,
    add_smoking_record,
    generate_risk_records,
)

NOTE_SUBDIRECTORIES = ("discharge", "medication", "relations", "risk", "smoking", "obesity")
PATIENT_BATCH_SIZE = 100


@contextmanager
def write_notes_in_background(
    db: DuckDBPyConnection, directory: Path, seed: int, process_pool: LazyProcessPool
) -> Iterator[None]:
    """Write the notes of the hospital in `db` under `directory` while the block runs.

    The files, including the index and the label map, are complete only after the block exits.
    """
    for name in NOTE_SUBDIRECTORIES:
        (directory / name).mkdir(parents=True)
    batches = batched(load_patients(db), PATIENT_BATCH_SIZE, strict=False)
    index_lines_by_batch = process_pool.run_jobs(
        [
            partial(_write_note_batch, patients, batch_number, directory, seed)
            for batch_number, patients in enumerate(batches, 1)
        ]
    )
    yield
    index_lines = ["note_id,subject_id,hadm_id", *chain.from_iterable(index_lines_by_batch)]
    _write_file(directory / NOTE_INDEX_FILENAME, "\n".join(index_lines) + "\n")
    _write_file(directory / LABEL_MAP_FILENAME, LABEL_MAP_YAML)


def _write_note_batch(
    patients: Sequence[SamplePatient], batch_number: int, directory: Path, seed: int
) -> list[str]:
    """Write the notes of `patients`, and return their lines of the index file."""
    index_lines = []
    smoking_root, obesity_builder = Element("ROOT"), ObesityXmlBuilder()
    for patient in patients:
        # One generator per patient makes the notes independent of the batch size.
        rng = Random(f"{seed}/notes/{patient.id}")
        for admission in patient.admissions:
            text, annotations = generate_discharge_summary(patient, admission, rng)
            index_lines.append(f"{admission.id},{patient.id},{admission.id}")
            _write_file(directory / f"discharge/{admission.id}.txt", text)
            _write_file(directory / f"discharge/{admission.id}.ann", annotations)

        clinic_note_ids = [f"{prefix}{patient.id}" for prefix in "MPSW"]
        medication_note_id, progress_note_id, smoking_note_id, obesity_note_id = clinic_note_ids
        index_lines += [f"{note_id},{patient.id}," for note_id in clinic_note_ids]
        text, annotations = generate_medication_list(patient, rng)
        _write_file(directory / f"medication/{medication_note_id}", text)
        _write_file(directory / f"medication/{medication_note_id}.m", annotations)
        for suffix, content in generate_progress_note(patient, rng).items():
            _write_file(directory / f"relations/{progress_note_id}{suffix}", content)
        smoking_status = rng.choice(list(load_note_content().smoking))
        add_smoking_record(smoking_root, smoking_note_id, patient, smoking_status, rng)
        obesity_builder.add_note(obesity_note_id, patient, rng)
        risk_records = generate_risk_records(patient, smoking_status, rng)
        for record_number, record in enumerate(risk_records, 1):
            _write_file(directory / f"risk/{patient.id}-{record_number:02}.xml", record)

    _write_file(directory / f"smoking/records-{batch_number}.xml", smoking_root)
    _write_file(directory / f"obesity/records-{batch_number}.xml", obesity_builder.notes_root)
    _write_file(directory / f"obesity/judgments-{batch_number}.xml", obesity_builder.judgments_root)
    return index_lines


def _write_file(path: Path, content: str | Element) -> None:
    """Write text or XML as UTF-8, without newline translation."""
    text = content if isinstance(content, str) else tostring(content, "unicode")
    path.write_bytes(text.encode())
