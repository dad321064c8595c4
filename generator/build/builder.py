"""Build a database directory: read a source, split the patients, shift the times and write."""

import logging
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from shutil import rmtree
from time import perf_counter

from generator.build.duckdb_writer import write_duckdb_files
from generator.build.irregular_rows.extraction import delete_dropped_rows, extract_irregular_rows
from generator.build.irregular_rows.marking import mark_irregular_rows, mark_pending_rows
from generator.build.irregular_rows.summary import summarize_irregularities
from generator.build.patient_assignment import assign_splits_and_shifts
from generator.build.sqlite_writer import write_sqlite_in_background
from generator.build.table_finalization import finalize_tables
from generator.build.time_shift import shift_times_and_drop_future_rows
from generator.sources import registry
from generator.sources.common.build_context import BuildContext, BuildOptions
from generator.sources.common.kind_queries import prune_schema_map
from generator.sources.common.layout import SourceLayout, quote_table_name
from generator.sources.common.process_pool import LazyProcessPool
from generator.sources.common.scratch_database import open_scratch_database
from generator.storage.atomic_output import SCRATCH_DIRECTORY_NAME, open_output_directory
from generator.storage.database import (
    DESCRIPTION_FILENAME,
    Database,
    DatabaseDescription,
    open_database,
)
from generator.storage.fingerprint import compute_database_fingerprint
from generator.storage.irregularities import format_irregularities
from stages.common.progress import ProgressBar
from stages.common.splits import PARTITIONS
from templates.common.errors import EhrqaError
from templates.common.suggestions import format_suggestion
lazy from generator.sources.sample.images import move_published_images
lazy from generator.sources.sample.raw_files import write_raw_files

logger = logging.getLogger(f"ehrqa.{__name__}")

DATABASE_FILENAMES = [
    DESCRIPTION_FILENAME,
    *(f"{partition}.{engine}" for partition in PARTITIONS for engine in ("duckdb", "sqlite")),
]
MAP_FILE_SUFFIXES = (".yaml", ".yml")


def build(
    source: str | Path,
    data: str | Path | None,
    out: str | Path,
    *,
    patients: int | None = None,
    seed: int = 0,
    cxr: str | Path | None = None,
    imagenome: str | Path | None = None,
    notes: str | Path | None = None,
    shuffle_values: bool = False,
    progress: bool = True,
    modalities: Iterable[str] = (),
) -> Database:
    """Read raw health records, and write a train and a test database.

    Args:
        source: The name of a built-in source, such as `"mimic-iv"`, or the path of a YAML map file
            that describes your own tables. `"sample"` generates a synthetic hospital.
        data: The directory or file that holds the raw records. It must be None for `"sample"`.
        out: The output directory. A previous build in it is replaced when this one is complete.
        patients: The number of patients to sample. For hospital records, the default is all
            patients, up to 1,200.
        seed: The seed for the patient sample, the splits, the time shift, the prices and the
            shuffle.
        cxr: The path of MIMIC-CXR-JPG, to add chest X-rays to MIMIC-IV.
        imagenome: The path of Chest ImaGenome, to add region-level labels to those X-rays.
        notes: The path of annotated clinical notes, to add to the source's tables.
        shuffle_values: Whether to shuffle events between the patients of each split.
        progress: Whether to show progress bars.
        modalities: The modalities that you will generate from this database; by default, any. Only
            `"sample"` uses it, to skip generating data that they do not need, such as notes.

    Returns:
        The new database. To generate questions from it, pass `out` to `generate` as `db`.

    Raises:
        EhrqaError: An argument is invalid, a file is missing or malformed, or `out` cannot be
            written. A previous build in `out` is then unchanged.
    """
    source = str(source)
    is_sample = source == registry.SAMPLE_SOURCE
    output_directory = Path(out).expanduser()
    path_arguments = {"data": data, "cxr": cxr, "imagenome": imagenome, "notes": notes}
    path_by_option = {
        option: Path(path).expanduser()
        for option, path in path_arguments.items()
        if path is not None
    }
    _check_build_arguments(source, path_by_option, patients, output_directory)
    with (
        open_output_directory(
            output_directory, "database", DATABASE_FILENAMES
        ) as staging_directory,
        closing(LazyProcessPool()) as process_pool,
    ):
        scratch_directory = staging_directory / SCRATCH_DIRECTORY_NAME
        scratch_directory.mkdir()
        sample_directory = scratch_directory / "sample"
        options = BuildOptions(
            source=source,
            data_path=path_by_option.get("data", scratch_directory),
            patient_count=patients,
            seed=seed,
            cxr=path_by_option.get("cxr"),
            imagenome=path_by_option.get("imagenome"),
            notes=path_by_option.get("notes"),
            shuffle_values=shuffle_values,
            show_progress=progress,
            modalities=frozenset(modalities),
        )
        build_flags = _format_build_flags(options, path_by_option)
        if is_sample:
            sample_directory.mkdir()
            with _log_duration("Generated the sample hospital"):
                options = write_raw_files(options, sample_directory, process_pool)
        with open_scratch_database(scratch_directory) as db:
            context = BuildContext(db, options, scratch_directory, process_pool)
            with _log_duration("Read the source"):
                layout = _read_source(context)
            process_pool.close()
            with ThreadPoolExecutor(1) as executor:
                # The sample's notes are many small files, so they are deleted in the background.
                executor.submit(rmtree, sample_directory / "notes", ignore_errors=True)
                description = _assemble_databases(context, layout, staging_directory)
        description = description.model_copy(update={"build_flags": build_flags})
        if is_sample:
            description = description.model_copy(update={"source": source})
        description_json = description.model_dump_json(indent=1)
        (staging_directory / DESCRIPTION_FILENAME).write_bytes(description_json.encode())
    return open_database(output_directory)


def format_build_summary(database: Database) -> str:
    """Return the terminal summary of a build: its splits, kept and dropped rows, and notices."""
    description = database.description
    split_sizes = ", ".join(f"{len(ids):,} {split}" for split, ids in description.patients.items())
    lines = [
        f"Built {database.folder} from {description.source}. Now is {description.now}.",
        f"Patients: {split_sizes}.",
        f"{'table':<24}{'kept':>12}{'left out':>12}",
    ]
    for table in {**description.rows, **description.left_out}:
        line = f"{table:<24}{description.rows.get(table, 0):>12,}"
        if count_by_reason := description.left_out.get(table):
            top_reason = max(count_by_reason, key=count_by_reason.__getitem__)
            line += f"{sum(count_by_reason.values()):>12,}  most: {top_reason}"
        lines.append(line)
    lines.append(f"Every reason is counted in {database.folder / DESCRIPTION_FILENAME}.")
    lines += format_irregularities(description.irregularities)
    return "\n".join([*lines, *description.notices])


def _check_build_arguments(
    source: str, path_by_option: dict[str, Path], patient_count: int | None, output_directory: Path
) -> None:
    if source not in registry.SOURCE_NAMES and Path(source).suffix.lower() not in MAP_FILE_SUFFIXES:
        raise EhrqaError(
            f"--source {source}: expected the name of a source or the path of a .yaml map file. "
            + format_suggestion(source.lower(), registry.SOURCE_NAMES)
        )
    if source == registry.SAMPLE_SOURCE and path_by_option:
        raise EhrqaError(
            f"--{next(iter(path_by_option))} does not apply to the source 'sample', which "
            "generates its records. Specify the files' format, such as --source mimic-iv."
        )
    if source != registry.SAMPLE_SOURCE and "data" not in path_by_option:
        raise EhrqaError(f"--source {source} needs --data, the directory of its raw files.")
    for option, path in path_by_option.items():
        if not path.exists():
            raise EhrqaError(f"--{option} {path}: no such file or directory. Check the path.")
    if patient_count is not None and patient_count < 1:
        raise EhrqaError(f"--patients {patient_count}: expected an integer of 1 or more.")
    if "?" in str(output_directory.resolve()):
        raise EhrqaError(
            f"{output_directory.resolve()}: DuckDB cannot write to a path that contains '?'. "
            "Choose another output directory."
        )


def _format_build_flags(options: BuildOptions, path_options: Iterable[str]) -> list[str]:
    """Return the command-line flags that repeat the build, with a placeholder for each path."""
    flags = ["--source", Path(options.source).name, "--seed", str(options.seed)]
    for option in path_options:
        flags += [f"--{option}", "PATH"]
    if options.patient_count:
        flags += ["--patients", str(options.patient_count)]
    if options.shuffle_values:
        flags.append("--shuffle-values")
    if options.source == registry.SAMPLE_SOURCE:
        for modality in sorted(options.modalities):
            flags += ["--modality", modality]
    return flags


def _read_source(context: BuildContext) -> SourceLayout:
    attachments = registry.load_attachments(context.options)
    for attachment in attachments:
        attachment.prepare_attachment(context)
    layout = registry.load_source(context.options.source).read_source(context)
    for attachment in attachments:
        layout = attachment.attach_tables(context, layout)
    return layout


def _assemble_databases(
    context: BuildContext, layout: SourceLayout, directory: Path
) -> DatabaseDescription:
    """Run the steps that are the same for every source, and write the files to `directory`."""
    with ProgressBar(
        desc="databases", total=4, unit="step", delay=1, disable=not context.options.show_progress
    ) as bar:
        with _log_duration("Checked the rows"):
            mark_irregular_rows(context, layout)
        with _log_duration("Split the patients and shifted their times"):
            patient_ids_by_split, now = assign_splits_and_shifts(context, layout)
            mark_pending_rows(context, layout, now)
            shift_times_and_drop_future_rows(context, layout, now)
        bar.update()
        with _log_duration("Finalized the tables"):
            layout = finalize_tables(context, layout)
            irregular_tables = extract_irregular_rows(context, layout, now)
            irregularities = summarize_irregularities(context, layout, list(irregular_tables))
            delete_dropped_rows(context, layout)
            layout = replace(layout, schema_map=prune_schema_map(context, layout))
        bar.update()
        with (
            _log_duration("Wrote the DuckDB and SQLite files"),
            write_sqlite_in_background(context, layout, directory),
        ):
            write_duckdb_files(context, layout, irregular_tables, directory)
            fingerprint = compute_database_fingerprint(directory, directory / "labels")
            bar.update()
        bar.update()
    row_counts = {table: context.count_rows(quote_table_name(table)) for table in layout.tables}
    logger.info(
        "The database has %d patients, %d tables and %d rows",
        sum(map(len, patient_ids_by_split.values())),
        len(row_counts),
        sum(row_counts.values()),
    )
    return DatabaseDescription(
        source=layout.schema_map.name,
        seed=context.options.seed,
        now=now,
        fingerprint=fingerprint,
        schema_map=layout.schema_map,
        patients=patient_ids_by_split,
        images=_publish_images(context, layout, directory),
        rows=row_counts,
        left_out=context.excluded_row_counts,
        irregularities=irregularities,
        irregular_tables=irregular_tables,
        notices=context.notices,
    )


def _publish_images(context: BuildContext, layout: SourceLayout, directory: Path) -> str | None:
    """Return the image path to store in `database.json`, or None if there are no images.

    Generated images are moved into `directory`. A user's images are neither moved nor copied.
    """
    if layout.image_directory is None:
        return None
    if layout.image_directory.is_relative_to(context.scratch_directory):
        move_published_images(context.db, layout.image_directory, directory / "images")
        return "images"
    return str(layout.image_directory.resolve())


@contextmanager
def _log_duration(step_description: str) -> Iterator[None]:
    start_time = perf_counter()
    yield
    logger.info("%s in %.1f s", step_description, perf_counter() - start_time)
