"""Generate the sample hospital and write it as raw files, which the ordinary sources then read."""

import logging
import time
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path

from generator.sources.common.build_context import BuildOptions
from generator.sources.common.process_pool import LazyProcessPool
from generator.sources.common.scratch_database import open_scratch_database
from generator.sources.sample.file_writers import (
    write_cxr_metadata,
    write_imagenome,
    write_mimic_iv_tables,
)
from generator.sources.sample.hospital import NOTE_STEPS_GLOB, generate_hospital
from generator.sources.sample.images import render_images_in_background
from generator.sources.sample.notes.writer import write_notes_in_background
from generator.storage.atomic_output import open_output_directory
from templates.common.errors import EhrqaError
from templates.common.modalities import NOTE_MODALITIES

logger = logging.getLogger(f"ehrqa.{__name__}")

DEFAULT_SAMPLE_PATIENT_COUNT = 200


def write_sample(out: str | Path, patients: int | None = None, seed: int = 0) -> None:
    """Write the raw files of the synthetic sample hospital, as an example of what `build` reads.

    The files are in the subdirectories `mimic-iv`, `mimic-cxr-jpg`, `chest-imagenome` and `notes`.

    Args:
        out: The output directory. An earlier sample hospital there is replaced, and files that
            ehrqa did not write are kept.
        patients: The number of patients. The default is 200.
        seed: The random seed, which determines every patient.

    Raises:
        EhrqaError: If `patients` is less than 1, or `out` cannot be written, or contains edited
            files or another type of ehrqa output.
    """
    if patients is not None and patients < 1:
        raise EhrqaError(f"patients={patients}: expected an integer of 1 or more.")
    with (
        open_output_directory(Path(out).expanduser(), "sample hospital") as staging_directory,
        closing(LazyProcessPool()) as process_pool,
    ):
        options = BuildOptions("sample", staging_directory, patients, seed)
        write_raw_files(options, staging_directory, process_pool)


def write_raw_files(
    options: BuildOptions, directory: Path, process_pool: LazyProcessPool
) -> BuildOptions:
    """Write the raw files that `options.modalities` needs under `directory`.

    Return a copy of `options` whose source and paths select those files.
    """
    start_time = time.perf_counter()
    patient_count = options.patient_count or DEFAULT_SAMPLE_PATIENT_COUNT
    write_files = _write_notes_only if options.modalities == {"note"} else _write_hospital
    source_options = write_files(options, patient_count, directory, process_pool)
    logger.info(
        "Generated a sample hospital of %d patients in %.1f s",
        patient_count,
        time.perf_counter() - start_time,
    )
    return replace(source_options, patient_count=patient_count)


def _write_notes_only(
    options: BuildOptions, patient_count: int, directory: Path, process_pool: LazyProcessPool
) -> BuildOptions:
    notes_directory = directory / "notes"
    with open_scratch_database(directory) as db:
        generate_hospital(db, patient_count, options.seed, NOTE_STEPS_GLOB)
        with write_notes_in_background(db, notes_directory, options.seed, process_pool):
            pass
    return replace(options, source="notes", data_path=notes_directory)


def _write_hospital(
    options: BuildOptions, patient_count: int, directory: Path, process_pool: LazyProcessPool
) -> BuildOptions:
    tables_directory = directory / "mimic-iv"
    cxr_directory = directory / "mimic-cxr-jpg"
    imagenome_directory = directory / "chest-imagenome"
    needs_notes = not options.modalities or not options.modalities.isdisjoint(NOTE_MODALITIES)
    notes_directory = directory / "notes" if needs_notes else None
    with open_scratch_database(directory) as db, ExitStack() as background_tasks:
        generate_hospital(db, patient_count, options.seed)
        if notes_directory:
            background_tasks.enter_context(
                write_notes_in_background(db, notes_directory, options.seed, process_pool)
            )
        background_tasks.enter_context(render_images_in_background(db, cxr_directory))
        write_mimic_iv_tables(db, tables_directory)
        write_cxr_metadata(db, cxr_directory)
        write_imagenome(db, imagenome_directory)
        has_images = bool(db.sql("SELECT 1 FROM labeled_image LIMIT 1").fetchall())
    if has_images:  # a hospital of one or two patients may have none
        options = replace(options, cxr=cxr_directory, imagenome=imagenome_directory)
    return replace(options, source="mimic-iv", data_path=tables_directory, notes=notes_directory)
