"""Detect edits to a data set's files, and record deliberate edits in its manifest."""

from collections import Counter, defaultdict
from pathlib import Path

from generator.storage.atomic_output import open_output_file
from generator.storage.checksums import compute_checksums, compute_normalized_checksum
from generator.storage.manifest import (
    MANIFEST_FILENAME,
    Manifest,
    SplitStats,
    TemplateStats,
    read_manifest,
)
from generator.storage.output_listing import format_paths, read_listing
from generator.storage.records import Record, get_split_path, read_records
from stages.common.splits import SPLITS, Split
from templates.common.errors import EhrqaError

DROP_REMOVED_BY_EDIT = "removed by an edit"


def list_changed_files(dataset_directory: Path, manifest: Manifest) -> list[str]:
    """Return the files that fail their checksums, such as records, conventions and databases."""
    listing = read_listing(dataset_directory)
    # The other top-level files are the manifest, those that it lists, a report and a README.
    listed_checksums = {
        name: checksum
        for name, checksum in (listing.checksums if listing else {}).items()
        if "/" in name or name.endswith(".jsonl")
    }
    expected_checksums = listed_checksums | manifest.checksums
    return [
        name
        for name, checksum in sorted(
            compute_checksums(dataset_directory, expected_checksums).items()
        )
        if checksum != expected_checksums[name]
        # Git and editors convert line endings, which changes no record.
        and not (
            name.endswith((".jsonl", ".md"))
            and compute_normalized_checksum(dataset_directory / name) == expected_checksums[name]
        )
    ]


def read_checked_manifest(dataset_directory: Path, *, require_answers: bool = True) -> Manifest:
    """Read a data set's manifest. Raise `EhrqaError` if any of its files fails its checksum."""
    manifest = read_manifest(dataset_directory)
    if changed_files := list_changed_files(dataset_directory, manifest):
        splits = [split for split in SPLITS if get_split_path(Path(), split).name in changed_files]
        for _ in read_records(dataset_directory, splits, require_answers):
            pass  # an invalid record raises a more precise error, with its line number
        raise EhrqaError(
            f"{format_paths(dataset_directory, changed_files)}: checksum mismatch; truncated or "
            "edited after ehrqa wrote it. Restore the original. If the edit is deliberate, record "
            f"it with `ehrqa update-manifest {dataset_directory}`."
        )
    return manifest


def update_manifest(data_set: Path | str) -> list[str]:
    """Record your edits to a data set in its manifest, so that it can be exported and verified.

    The manifest gets the current checksums and record counts, and names the files under
    `edited_files`. No answer is checked; `verify` does that.

    Args:
        data_set: The directory of a data set whose files you have filtered or edited.

    Returns:
        The relative paths of the files that had changed. The list is empty if there are none.

    Raises:
        EhrqaError: A record file is missing, or a record is invalid or in another split's file.
    """
    directory = Path(data_set)
    manifest = read_manifest(directory)
    changed_files = list_changed_files(directory, manifest)
    updated = _recount_records(directory, manifest).model_copy(
        update={
            "checksums": manifest.checksums | compute_checksums(directory, changed_files),
            "edited_files": sorted({*manifest.edited_files, *changed_files}),
        }
    )
    if updated != manifest:
        with open_output_file(directory / MANIFEST_FILENAME, is_replaceable=None) as staging:
            staging.write_text(updated.model_dump_json(indent=1) + "\n", encoding="utf-8")
    return changed_files


def _recount_records(directory: Path, manifest: Manifest) -> Manifest:
    """Return `manifest` with the counts of the records that are now in `directory`."""
    templates = dict(manifest.templates)
    counts_by_template: dict[str, Counter[Split]] = defaultdict(Counter)
    splits = {}
    for split in SPLITS:
        template_counts, filter_counts = Counter[str](), Counter[str]()
        for record in read_records(directory, [split], require_answers=False):
            if record["split"] != split:
                raise EhrqaError(
                    f"{get_split_path(directory, split)}: record {record['id']} belongs to the "
                    f"{record['split']} split. Move it to that split's file."
                )
            template_id = record["template_id"]
            if template_id not in templates:
                templates[template_id] = _create_empty_stats(record)
            template_counts[template_id] += 1
            filter_counts.update(filter(None, set(record["t_tag"])))
        for template_id, count in template_counts.items():
            counts_by_template[template_id][split] = count
        splits[split] = SplitStats(
            asked=manifest.splits[split].asked if split in manifest.splits else 0,
            kept=template_counts.total(),
            templates=len(template_counts),
            time_filters=dict(sorted(filter_counts.items())),
        )
    return manifest.model_copy(
        update={
            "kept": sum(stats.kept for stats in splits.values()),
            "splits": splits,
            "templates": {
                template_id: _update_template_stats(stats, counts_by_template[template_id])
                for template_id, stats in templates.items()
            },
        }
    )


def _create_empty_stats(record: Record) -> TemplateStats:
    return TemplateStats(
        family=record["template_id"],
        modality=record["modality"],
        scope=record["scope"],
        answer_type=record["answer_type"] or "unanswerable",
        asked=0,
        tried=0,
        kept=0,
        dropped={},
        splits={},
    )


def _update_template_stats(stats: TemplateStats, count_by_split: Counter[Split]) -> TemplateStats:
    kept_count = count_by_split.total()
    # Adding counters omits a count that is not positive, which results from added records.
    drop_counts = Counter(stats.dropped) + Counter({DROP_REMOVED_BY_EDIT: stats.kept - kept_count})
    return stats.model_copy(
        update={
            "tried": kept_count + drop_counts.total(),
            "kept": kept_count,
            "dropped": dict(drop_counts),
            "splits": {split: count_by_split[split] for split in SPLITS},
        }
    )
