"""Export Parquet files and a data set card for Hugging Face's `datasets.load_dataset`."""

from collections.abc import Iterable
from pathlib import Path

import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import yaml

from generator.export.dataset_card import render_dataset_card
from generator.export.record_reader import iter_checked_batches
from generator.prompts.conventions import read_conventions
from generator.storage.manifest import Manifest, read_manifest
from generator.storage.record_batches import OPTIONAL_COLUMNS_SQL, build_extra_fields_sql
from generator.storage.records import OPTIONAL_FIELD_NAMES, RECORD_FIELD_NAMES
from stages.common.splits import Split

HF_NAME_BY_SPLIT: dict[Split, str] = {"train": "train", "valid": "validation", "test": "test"}
_ARROW_TYPE_OVERRIDES = {"t_tag": pa.list_(pa.string()), "is_impossible": pa.bool_()}
PARQUET_SCHEMA = pa.schema(
    (name, _ARROW_TYPE_OVERRIDES.get(name, pa.string()))
    for name in (*RECORD_FIELD_NAMES, *OPTIONAL_FIELD_NAMES, "extra")
)

README_COLUMNS_SECTION = """\
## Columns

| Column | Meaning |
| --- | --- |
| `id`, `db_id`, `split` | The question, its database, and `train`, `valid` or `test` |
| `question`, `hint` | What a model is asked. Give it the conventions, and no other column |
| `query` | The query that answers it; null if it is unanswerable. `func_vqa` asks about an image |
| `answer` | JSON: a list of cells, or of rows. Yes is `[1]` and no is `[0]` |
| `is_impossible` | Whether the question is unanswerable |
| `template_id`, `modality`, `scope`, `answer_type` | What sort of question it is |
| `difficulty` | `easy`, `medium`, `hard` or `extra`, from the query's structure |
| `template`, `tag`, `q_tag` | The first wording: filled, less its values, and less every slot |
| `value`, `o_tag`, `v_tag` | JSON: the data values, operations and visual values that were drawn |
| `t_tag` | The time filters |
| `para_type` | Where the wording comes from |
| `extra` | JSON: fields that only some templates have, such as a note's `evidence` |

Answers come from patient records, and the terms of the source data apply to them. Questions drawn
from credentialed data must not be uploaded. The databases, notes and images are not in this folder.
"""


def write_export(dataset_directory: Path, output_directory: Path) -> list[str]:
    """Write one Parquet file per non-empty split to `data/`, and `README.md`."""
    manifest = read_manifest(dataset_directory)
    (output_directory / "data").mkdir()
    extra_columns = OPTIONAL_COLUMNS_SQL | {"extra": build_extra_fields_sql(manifest)}
    data_files = []
    for split, hf_split in HF_NAME_BY_SPLIT.items():
        relative_path = f"data/{hf_split}.parquet"
        batches = iter_checked_batches(dataset_directory, manifest, split, extra_columns)
        row_count = _write_parquet(output_directory / relative_path, batches)
        if row_count:
            data_files.append({"split": hf_split, "path": relative_path})
        else:
            (output_directory / relative_path).unlink()  # `load_dataset` rejects an empty split
    readme = _render_readme(manifest, read_conventions(dataset_directory), data_files)
    (output_directory / "README.md").write_text(readme, encoding="utf-8")
    return []


def _write_parquet(path: Path, batches: Iterable[pl.DataFrame]) -> int:
    """Write `batches` to `path`, and return the row count."""
    row_count = 0
    with pq.ParquetWriter(path, PARQUET_SCHEMA, compression="zstd") as writer:
        for batch in batches:
            writer.write_table(batch.to_arrow().cast(PARQUET_SCHEMA))
            row_count += len(batch)
    return row_count


def _render_readme(manifest: Manifest, conventions: str, data_files: list[dict[str, str]]) -> str:
    metadata = {
        "language": ["en"],
        "task_categories": ["question-answering"],
        "tags": ["medical", "text-to-sql", "ehrqa"],
        "configs": [{"config_name": "default", "data_files": data_files}],
    }
    front_matter = f"---\n{yaml.safe_dump(metadata, sort_keys=False)}---\n"
    return "\n".join(
        [front_matter, render_dataset_card(manifest, conventions), README_COLUMNS_SECTION]
    )
