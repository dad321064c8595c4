"""Render accepted questions as records, one line of JSON each.

docs/reference/output.md describes the fields.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import polars as pl

from stages.common.arrays import HashArray, IntArray
from stages.common.hashing import combine_hashes, hash_parts, sample_uniform, scale_to_indices
from stages.common.json_encoding import encode_json_expression
from stages.common.splits import SPLITS
from stages.rendering.difficulty import build_difficulty_expression
from stages.rendering.expressions import concat_string_parts, gather_strings
from stages.rendering.hints import render_hint
from stages.rendering.options import RenderOptions
from stages.rendering.query_renderer import render_query
from stages.rendering.question_renderer import QuestionRenderer
from stages.rendering.slot_values import render_value
from stages.rendering.tags import (
    render_operation_tag,
    render_question_tag,
    render_time_tag,
    render_visual_tag,
)
from stages.rendering.wordings import sample_wording_indices
from templates.compiler.compiled_template import CompiledTemplate
from templates.compiler.slots import IDENTITY_ROLES
from templates.language.wordings import Wording

# The JSON text of a field: an expression, or a string if it is the same in every record.
type JsonText = pl.Expr | str

_NO_OPTIMIZATIONS = pl.QueryOptFlags.none()  # optimizing the plan takes longer than running it


@dataclass(frozen=True)
class LazyRecords:
    """Questions whose random choices are all made. Their text is large, and rendered on demand."""

    frame: pl.DataFrame
    intermediate_columns: dict[str, pl.Expr]  # those that several output columns read
    output_columns: dict[str, pl.Expr]

    def collect_records(self, rows: slice = slice(None)) -> pl.DataFrame:
        """Render `rows` of the questions.

        The result has each record's JSON as `line`, a seeded `key` to shuffle the records by, and
        the columns that the manifest's statistics need.
        """
        plan = self.frame[rows].lazy().with_columns(**self.intermediate_columns)
        plan = plan.select(**self.output_columns)
        return plan.collect(engine="in-memory", optimizations=_NO_OPTIMIZATIONS)


def build_lazy_records(
    template: CompiledTemplate, frame: pl.DataFrame, options: RenderOptions
) -> LazyRecords:
    """Choose a wording for each question, and prepare to render the records.

    `frame` holds rows of the template's streams, with a column `split` of split indices.
    """
    renderer = QuestionRenderer(template, options.target, frame)
    question_keys: HashArray = frame["key"].to_numpy()
    random_keys = combine_hashes(question_keys, hash_parts(options.seed))
    line = _render_json_object(
        _render_standard_fields(renderer, random_keys, options) | _render_extra_fields(renderer)
    )
    record_ids = _compute_record_ids(question_keys, options.db_id)
    query = pl.lit(None, pl.String)
    if template.query:
        query = render_query(template, options.target, frame)
    return LazyRecords(
        renderer.frame.hstack([record_ids, pl.Series("random_key", random_keys)]),
        intermediate_columns={
            "query": query,
            "t_tag": render_time_tag(renderer),
        },
        output_columns={
            **_build_statistics_columns(template),
            "key": pl.col("random_key"),
            "line": line,
        },
    )


def _compute_record_ids(question_keys: HashArray, db_id: str) -> pl.Series:
    """Return the column `id`: 16 hexadecimal digits per question, as bytes."""
    hashes = combine_hashes(question_keys, hash_parts(db_id))
    digits = hashes.astype(">u8").tobytes().hex().encode()
    return pl.Series("id", np.frombuffer(digits, "S16"))


def _render_standard_fields(
    renderer: QuestionRenderer, random_keys: HashArray, options: RenderOptions
) -> dict[str, JsonText]:
    """Render the fields that every record has, in their order in the record."""
    template = renderer.template
    texts = [wording.text for wording in template.wordings]
    split_indices: IntArray = renderer.frame["split"].to_numpy()
    wording_indices = sample_wording_indices(len(texts), split_indices, random_keys, options)

    def sample_phrases(slot_name: str, phrase_count: int) -> IntArray:
        fractions = sample_uniform(random_keys, "phrase", slot_name)
        # The first wording always uses the first phrases, so it equals the field `template`.
        return np.where(wording_indices > 0, scale_to_indices(fractions, phrase_count), 0)

    question = renderer.render_question(texts, wording_indices, sample_phrases)
    difficulty = '"' + build_difficulty_expression(pl.col("query")) + '"'
    provenances = [_serialize_provenance(wording) for wording in template.wordings]
    return {
        "db_id": json.dumps(options.db_id),
        "split": gather_strings([json.dumps(split) for split in SPLITS], split_indices),
        "id": '"' + pl.col("id").cast(pl.String) + '"',
        "question": encode_json_expression(question),
        "template": encode_json_expression(renderer.render_question(texts[:1])),
        "query": encode_json_expression(pl.col("query")),
        "value": _render_value_field(renderer),
        "q_tag": render_question_tag(renderer),
        "t_tag": pl.col("t_tag"),
        "o_tag": render_operation_tag(renderer),
        "v_tag": render_visual_tag(renderer),
        "tag": encode_json_expression(renderer.render_question(texts[:1], mask_values=True)),
        "para_type": gather_strings(provenances, wording_indices),
        "is_impossible": json.dumps(template.query is None),
        "answer": pl.col("answer"),
        "template_id": json.dumps(template.id),
        "modality": json.dumps(template.modality),
        "scope": json.dumps(template.scope),
        "answer_type": json.dumps(template.answer_type),
        "hint": render_hint(renderer, sample_phrases),
        "difficulty": difficulty if template.query else "null",
    }


def _render_value_field(renderer: QuestionRenderer) -> JsonText:
    """Render the patient and the question's values from the data. Visual values go to `v_tag`."""
    template = renderer.template
    values = [
        render_value(renderer.frame, name).alias(f"{name}_id" if name in IDENTITY_ROLES else name)
        for name, slot in template.value_slots.items()
        if name == "patient" or (name in template.question_slot_names and not slot.visual_tag)
    ]
    values += [render_value(renderer.frame, name).alias(name) for name in template.clause_slots]
    values += [
        render_value(renderer.frame, field.spec.slot).alias(name)
        for name, field in template.fields.items()
        if field.spec.slot and field.spec.in_value
    ]
    value_by_key = {value.meta.output_name(): value for value in values}
    return pl.struct(value_by_key.values()).struct.json_encode() if values else "{}"


def _serialize_provenance(wording: Wording) -> str:
    """Return the JSON value of `para_type`, followed by the field `para_model` if it applies."""
    model_field = f',"para_model":{json.dumps(wording.model)}' if wording.model else ""
    return json.dumps(wording.para_type) + model_field


def _render_extra_fields(renderer: QuestionRenderer) -> dict[str, JsonText]:
    """Render an unanswerable question's `reason`, and the fields that the template declares."""
    template = renderer.template
    fields: dict[str, JsonText] = {}
    if template.unanswerable:
        fields["reason"] = json.dumps(template.unanswerable.reason)
    for name, field in template.fields.items():
        if field.spec.in_value:
            continue
        if field.spec.slot:
            fields[name] = encode_json_expression(render_value(renderer.frame, field.spec.slot))
        elif field.spec.text is not None:
            fields[name] = encode_json_expression(renderer.render_text(field.spec.text))
        else:
            fields[name] = pl.col(f"field_{name}")
    return fields


def _render_json_object(fields: Mapping[str, JsonText]) -> pl.Expr:
    parts: list[JsonText] = []
    for name, json_text in fields.items():
        parts += ["," if parts else "{", f"{json.dumps(name)}:", json_text]
    return concat_string_parts([*parts, "}"])


def _build_statistics_columns(template: CompiledTemplate) -> dict[str, pl.Expr]:
    """Return the columns from which the writer finds duplicates and the manifest counts."""
    is_boolean = template.answer_type == "boolean"
    return {
        **{name: pl.col(name) for name in ("split", "t_tag", "mutant_mask", "survivor_mask")},
        "template_id": pl.lit(template.id),
        "is_open": pl.lit(template.answer_type not in ("boolean", None)),
        "is_no": pl.col("answer") == "[0]" if is_boolean else pl.lit(False),
        "answer_hash": pl.col("answer").hash(),
        "query_hash": pl.col("query").hash() if template.query else pl.col("key"),
    }
