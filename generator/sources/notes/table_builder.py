"""Build the note tables in the scratch database from a directory of annotated notes."""

import glob
import logging
import os
import time
from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import partial
from pathlib import Path

import polars as pl

from generator.sources.common.build_context import BuildContext
from generator.sources.common.layout import TableSpec
from generator.sources.notes.annotations import FAULTY_ANNOTATION_REASON, Note
from generator.sources.notes.discovery import NoteReadTask, read_note_directory
from generator.sources.notes.drug_matching import Prescriptions
from generator.sources.notes.patient_assignment import apply_note_index
from generator.sources.notes.row_batches import (
    ANNOTATION_TABLE_SCHEMAS,
    DRUG_TABLE_SCHEMAS,
    NoteBatchFiles,
    write_annotation_rows,
    write_drug_match_rows,
)
from stages.common.progress import ProgressBar
from templates.common.sql_quoting import quote_literal

logger = logging.getLogger(f"ehrqa.{__name__}")

MAX_SKIPPED_NOTE_NOTICES = 20


class NoteTableBuilder:
    """Reads notes with `read_notes`, and then creates their tables with `create_tables`.

    Between the two calls the annotations are stored on disk, which bounds memory use.
    """

    def __init__(self, context: BuildContext) -> None:
        self._context = context
        self._row_directory = context.scratch_directory / "note-rows"
        # A location is a batch and the note's index in that batch.
        self._location_by_note: dict[Note, tuple[NoteBatchFiles, int]] = {}
        self._exclusion_counts_by_note: dict[Note, Counter[str]] = {}

    def read_notes(self, directory: Path, builtin_map_name: str | None = None) -> list[Note]:
        """Read the notes under `directory`, and return the valid ones without their annotations."""
        context = self._context
        start_time = time.perf_counter()
        notes, skipped_notes = read_note_directory(
            directory, builtin_map_name, self._run_read_tasks
        )
        self._report_skipped_notes(directory, skipped_notes)
        apply_note_index(context, directory, notes)
        logger.info(
            "Read %d notes and skipped %d in %.1f s",
            len(notes),
            len(skipped_notes),
            time.perf_counter() - start_time,
        )
        return notes

    def create_tables(
        self, notes: list[Note], prescriptions_by_note: Mapping[Note, Prescriptions]
    ) -> dict[str, TableSpec]:
        """Create the tables for `notes`, and return the specs of those that are not empty.

        The drug tables cover only the notes in `prescriptions_by_note`.
        """
        context = self._context
        start_time = time.perf_counter()
        prescriptions_by_batch: dict[NoteBatchFiles, dict[int, Prescriptions]] = defaultdict(dict)
        for note, prescriptions in prescriptions_by_note.items():
            batch, note_index = self._location_by_note[note]
            prescriptions_by_batch[batch][note_index] = prescriptions
        # Worker processes match drugs while this process creates the annotation tables.
        drug_match_results = context.process_pool.run_jobs(
            [
                partial(write_drug_match_rows, batch, prescriptions_by_index)
                for batch, prescriptions_by_index in prescriptions_by_batch.items()
            ]
        )
        self._create_notes_table(notes)
        for table in ANNOTATION_TABLE_SCHEMAS:
            self._create_table_from_batches(table, "subject_id, note_id")
        list(drug_match_results)  # waits for the jobs, or runs them if there are no workers
        drug_tables = list(DRUG_TABLE_SCHEMAS) if prescriptions_by_note else []
        for table in drug_tables:
            self._create_table_from_batches(table, "subject_id, note_id, hadm_id")
        context.db.execute("DROP TABLE _note")

        for note in notes:
            for reason, count in self._exclusion_counts_by_note[note].items():
                context.record_excluded_rows("note_relations", reason, count)
        table_specs = {}
        for table in ("notes", *ANNOTATION_TABLE_SCHEMAS, *drug_tables):
            row_count = context.count_rows(table)
            logger.debug("Table %s has %d rows", table, row_count)
            if row_count:
                table_specs[table] = TableSpec(patient_sql="subject_id")
        logger.info(
            "Created %d note tables in %.1f s", len(table_specs), time.perf_counter() - start_time
        )
        return table_specs

    def _report_skipped_notes(self, directory: Path, skipped_notes: list[Note]) -> None:
        """Count `skipped_notes`. A notice is stored, so it has no note text or absolute path."""
        context = self._context
        faulty_notes = [note for note in skipped_notes if note.errors]
        context.record_excluded_rows("notes", FAULTY_ANNOTATION_REASON, len(faulty_notes))
        for note in faulty_notes[:MAX_SKIPPED_NOTE_NOTICES]:
            error = note.errors[0].removeprefix(f"{directory}{os.sep}")
            context.notices.append(f"Skipped the note of {error.partition(': ')[0]}.")
        unread_counts = Counter(note.skip_reason for note in skipped_notes if not note.errors)
        for reason, file_count in unread_counts.items():
            context.notices.append(f"Did not read {file_count:,} annotation file(s): {reason}.")

    def _run_read_tasks(self, tasks: list[NoteReadTask]) -> list[Note]:
        options = self._context.options
        self._row_directory.mkdir(exist_ok=True)
        batches = [NoteBatchFiles(self._row_directory, index) for index in range(len(tasks))]
        batch_results = self._context.process_pool.run_jobs(
            [
                partial(write_annotation_rows, batch, task, should_save_drugs=bool(options.notes))
                for batch, task in zip(batches, tasks, strict=True)
            ]
        )
        progress_bar = ProgressBar(
            batches, "notes", unit="batch", delay=1, disable=not options.show_progress
        )
        for batch, batch_result in zip(progress_bar, batch_results, strict=True):
            for note_index, (note, exclusion_counts) in enumerate(batch_result):
                self._location_by_note[note] = batch, note_index
                self._exclusion_counts_by_note[note] = exclusion_counts
        return list(self._location_by_note)

    def _create_notes_table(self, notes: list[Note]) -> None:
        """Create `notes`, and the working table `_note`, which adds each note's location."""
        rows = []
        for note in notes:
            batch, note_index = self._location_by_note[note]
            complete_types = " ".join(sorted(note.complete_types))
            values = note.patient_id, note.id, note.visit_id, note.format, complete_types, note.text
            rows.append((*values, batch.batch_index, note_index))
        text_columns = ("subject_id", "note_id", "hadm_id", "format", "complete", "text")
        location_columns = ("batch_index", "note_index")
        schema = dict.fromkeys(text_columns, pl.String) | dict.fromkeys(location_columns, pl.Int32)
        db = self._context.db
        db.from_arrow(pl.DataFrame(rows, schema, orient="row").to_arrow()).create("_note")
        db.execute("CREATE TABLE notes AS SELECT * EXCLUDE (batch_index, note_index) FROM _note")

    def _create_table_from_batches(self, table: str, note_columns_sql: str) -> None:
        """Create `table` from its batch files, with `note_columns_sql` of `_note` prepended."""
        file_glob = quote_literal(f"{glob.escape(str(self._row_directory))}/{table}-*")
        self._context.db.execute(f"""
            CREATE TABLE {table} AS
            SELECT {note_columns_sql}, batch_row.* EXCLUDE (batch_index, note_index)
            FROM read_parquet({file_glob}, hive_partitioning = false) AS batch_row
            JOIN _note USING (batch_index, note_index)
        """)
