"""Render the accepted questions, and write them to the record files in a seeded order.

To bound memory, the records are rendered and written in rounds. Each stream's questions are dealt
out to the rounds in turn, and each round is shuffled, so the templates are mixed throughout a file.
"""

import hashlib
import math
from collections.abc import Callable
from concurrent.futures import Executor, Future
from dataclasses import dataclass
from itertools import repeat
from pathlib import Path

import numpy as np
import polars as pl

from generator.generation.plan import GenerationPlan
from generator.generation.scheduler import SamplingResult
from generator.storage.records import get_split_path
from stages.common.arrays import BoolArray, HashArray, find_sorted_indices
from stages.common.splits import SPLITS
from stages.rendering.options import RenderOptions
from stages.rendering.records import LazyRecords, build_lazy_records
from templates.compiler.compiled_template import CompiledTemplate

MAX_RECORDS_PER_ROUND = 250_000
_STATS_SCHEMA = pl.Schema(
    {
        "template_id": pl.Categorical(),
        "t_tag": pl.Categorical(),
        "split": pl.UInt8(),
        "answer_hash": pl.UInt64(),
        "is_written": pl.Boolean(),  # false if an earlier record has the same query
        "is_open": pl.Boolean(),
        "is_no": pl.Boolean(),
        "mutant_mask": pl.UInt64(),
        "survivor_mask": pl.UInt64(),
    }
)


@dataclass(frozen=True)
class RecordWriteResult:
    """What the manifest needs to know about the record files."""

    question_stats: pl.DataFrame  # one row per question, with the columns of `_STATS_SCHEMA`
    checksums: dict[str, str]  # SHA-256 by filename


def write_records(
    directory: Path,
    plan: GenerationPlan,
    sampling: SamplingResult,
    options: RenderOptions,
    executor: Executor,
    on_progress: Callable[[int], None],
) -> RecordWriteResult:
    """Write the final quota of each stream to its split's file in `directory`.

    After each round, `on_progress` is called with the number of records rendered so far. The
    streams' `frames` are cleared to free memory.
    """
    quotas = sampling.final_quotas
    round_count = math.ceil(sum(quotas.values()) / MAX_RECORDS_PER_ROUND)
    template_ids = sorted({template_id for (template_id, _), quota in quotas.items() if quota})

    def prepare_rounds(template_id: str) -> _TemplateRounds:
        return _prepare_rounds(plan.templates[template_id], sampling, options, round_count)

    template_rounds = list(executor.map(prepare_rounds, template_ids))
    writer = _RecordFileWriter(directory)
    pending_write: Future[None] | None = None
    rendered_count = 0
    for round_index in range(round_count):
        # This round is rendered while the previous one is being written.
        results = executor.map(_TemplateRounds.render_round, template_rounds, repeat(round_index))
        frames = [frame for frame in results if len(frame)]
        if pending_write:
            pending_write.result()
        pending_write = executor.submit(writer.append_records, frames)
        rendered_count += sum(map(len, frames))
        on_progress(rendered_count)
    if pending_write:
        pending_write.result()
    return writer.build_result()


@dataclass(frozen=True)
class _TemplateRounds:
    """The questions of one template, sorted by round."""

    records: LazyRecords
    round_starts: list[int]  # the first row of each round, followed by the row count

    def render_round(self, round_index: int) -> pl.DataFrame:
        rows = slice(self.round_starts[round_index], self.round_starts[round_index + 1])
        return self.records.collect_records(rows)


def _prepare_rounds(
    template: CompiledTemplate, sampling: SamplingResult, options: RenderOptions, round_count: int
) -> _TemplateRounds:
    keys = [(template.id, split) for split in SPLITS]
    quotas = [sampling.final_quotas.get(key, 0) for key in keys]
    prefixes = []
    for key, quota in zip(keys, quotas, strict=True):
        if quota:
            prefixes.append(sampling.streams[key].get_prefix(quota))
        if key in sampling.streams:
            sampling.streams[key].frames.clear()
    split_indices = np.repeat(np.arange(len(SPLITS), dtype=np.uint8), quotas)
    frame = pl.concat(prefixes, rechunk=True).hstack([pl.Series("split", split_indices)])

    round_indices = np.concatenate([np.arange(quota) % round_count for quota in quotas])
    if round_count > 1:
        frame = frame[round_indices.argsort(kind="stable")]
    round_ends = np.bincount(round_indices, minlength=round_count).cumsum().tolist()
    return _TemplateRounds(build_lazy_records(template, frame, options), [0, *round_ends])


class _RecordFileWriter:
    """Appends records to the three files, and keeps their checksums and statistics."""

    def __init__(self, directory: Path) -> None:
        self._paths = [get_split_path(directory, split) for split in SPLITS]
        self._hasher_by_path = {path: hashlib.sha256() for path in self._paths}
        self._stats_frames: list[pl.DataFrame] = []
        self._seen_query_hashes: HashArray = np.zeros(0, np.uint64)  # sorted
        for path in self._paths:
            path.touch()

    def append_records(self, frames: list[pl.DataFrame]) -> None:
        records = pl.concat(frames, rechunk=True)
        is_written = self._register_queries(records["query_hash"].to_numpy())
        records = records.with_columns(is_written=is_written)
        for split_index, path in enumerate(self._paths):
            split_records = records.filter("is_written", split=split_index).select("key", "line")
            self._append_lines(path, split_records.sort("key").select("line"))
        self._stats_frames.append(records.select(*_STATS_SCHEMA).cast(_STATS_SCHEMA))

    def build_result(self) -> RecordWriteResult:
        stats = pl.concat(self._stats_frames or [pl.DataFrame(schema=_STATS_SCHEMA)])
        checksums = {path.name: hasher.hexdigest() for path, hasher in self._hasher_by_path.items()}
        return RecordWriteResult(stats, checksums)

    def _register_queries(self, query_hashes: HashArray) -> BoolArray:
        """Remember the queries, and return a mask of those that occur for the first time.

        A template whose window is absent can give the same query as one that has no window.
        """
        distinct_hashes, first_rows = np.unique(query_hashes, return_index=True)
        is_unseen = find_sorted_indices(self._seen_query_hashes, distinct_hashes) < 0
        unseen_hashes = distinct_hashes[is_unseen]
        positions = self._seen_query_hashes.searchsorted(unseen_hashes)
        self._seen_query_hashes = np.insert(self._seen_query_hashes, positions, unseen_hashes)
        is_first = np.zeros(len(query_hashes), np.bool_)
        is_first[first_rows[is_unseen]] = True
        return is_first

    def _append_lines(self, path: Path, lines: pl.DataFrame) -> None:
        offset = path.stat().st_size
        with path.open("ab") as file:
            lines.write_csv(file, include_header=False, quote_style="never")
        # Polars writes to the file directly, so the new bytes are read back for the checksum.
        with path.open("rb") as file:
            file.seek(offset)
            hashlib.file_digest(file, lambda: self._hasher_by_path[path])
