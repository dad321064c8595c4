"""Assign questions to the groups by which scores are broken down."""

from collections.abc import Sequence

import polars as pl

from generator.evaluate.logical_form import mask_literals
from generator.storage.records import Record
from stages.rendering.difficulty import rate_difficulty


def build_group_frame(
    records: list[Record], group_fields: Sequence[str], training_template_ids: set[str] | None
) -> pl.DataFrame:
    """Return one row per record, with `id`, `answerable`, `group_fields` and `cluster`.

    `cluster` is the unit that the bootstrap resamples. `time_filter` is a list, because a
    question can have several. `training_template_ids` is None if there is no train split.
    """
    rows = []
    for record in records:
        template = record.get("template_id") or record.get("q_tag")
        groups = {field: record.get(field) for field in group_fields} | {
            "template": template,
            "seen": _get_seen_group(record, template, training_template_ids),
            "difficulty": _get_difficulty(record),
            "cluster": template or _get_fallback_cluster(record),
        }
        rows.append(
            {"id": record["id"], "answerable": not record["is_impossible"]}
            | {field: None if group is None else str(group) for field, group in groups.items()}
            | {"time_filter": _list_time_filters(record)}
        )
    column_types = {"answerable": pl.Boolean(), "time_filter": pl.List(pl.String)}
    return pl.DataFrame(rows, {column: column_types.get(column, pl.String()) for column in rows[0]})


def _get_seen_group(
    record: Record, template: str | None, training_template_ids: set[str] | None
) -> str | None:
    """Return whether `template` was seen in training. A `seen` field takes precedence."""
    is_in_training = None if training_template_ids is None else template in training_template_ids
    is_seen = record.get("seen", is_in_training)
    if is_seen is None or record["is_impossible"]:
        return None
    return "seen" if is_seen else "unseen"


def _get_difficulty(record: Record) -> object:
    """Return the record's `difficulty`. If it lacks the field, rate its query."""
    if "difficulty" in record or not record["query"]:
        return record.get("difficulty")
    return rate_difficulty(record["query"])


def _get_fallback_cluster(record: Record) -> str:
    return mask_literals(record["query"]) if record["query"] else str(record["id"])


def _list_time_filters(record: Record) -> list[str] | None:
    tags = record.get("t_tag")
    if not tags or not isinstance(tags, list):
        return None
    return sorted({str(tag) for tag in tags if tag}) or ["none"]
