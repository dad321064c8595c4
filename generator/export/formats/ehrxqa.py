"""Export in EHRXQA's layout."""

import shutil
from pathlib import Path

from generator.export.hints_file import write_hints_file
from generator.export.json_writer import (
    JSON_ARRAY_DELIMITERS,
    build_json_object,
    encode_json_columns,
    open_entry_writer,
)
from generator.export.record_reader import ExportSource
from generator.export.scorer_compatibility import (
    QUERY_OR_NULL,
    iter_rounded_batches,
    requote_escaped_apostrophes,
)
from generator.runner.query_runner import QueryRunner
from generator.storage.records import RECORD_FIELD_NAMES
from stages.common.splits import SPLITS
from templates.common.modalities import DEFAULT_MODALITIES

# A record starts with EHRXQA's fifteen fields, of which `answer` is the last.
EHRXQA_FIELDS = RECORD_FIELD_NAMES[: RECORD_FIELD_NAMES.index("answer") + 1]


def write_export(dataset_directory: Path, output_directory: Path) -> list[str]:
    """Write `<split>.json`, the databases and any synthetic images."""
    source = ExportSource(dataset_directory, DEFAULT_MODALITIES)
    source.require_sqlite()
    record_json = build_json_object(encode_json_columns(*EHRXQA_FIELDS))
    with QueryRunner() as runner:
        for split in SPLITS:
            path = output_directory / f"{split}.json"
            with open_entry_writer(path, JSON_ARRAY_DELIMITERS, record_json) as append_records:
                for batch in iter_rounded_batches(source, split, runner):
                    append_records(requote_escaped_apostrophes(batch).with_columns(QUERY_OR_NULL))
    source.copy_databases(output_directory)
    if image_directory := source.database.synthetic_images:
        shutil.copytree(image_directory, output_directory / "images")
    write_hints_file(dataset_directory, output_directory, DEFAULT_MODALITIES)
    return source.build_exclusion_notices()
