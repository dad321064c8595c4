"""Render the value slots of a frame of questions, which has a column `p_<slot>` for each."""

import polars as pl

from stages.common.json_encoding import TIMESTAMP_FORMAT
from templates.compiler.compiled_template import CompiledTemplate
from templates.vqa.phrases import get_visual_phrases_by_form


def render_value(frame: pl.DataFrame, slot_name: str) -> pl.Expr:
    """Render a value slot as a record stores it: a time as text, and any other value as is."""
    column = pl.col(f"p_{slot_name}")
    if frame[f"p_{slot_name}"].dtype.is_temporal():
        return column.dt.strftime(TIMESTAMP_FORMAT)
    return column


def render_value_text(
    template: CompiledTemplate, frame: pl.DataFrame, slot_name: str, form: str = ""
) -> pl.Expr:
    """Render a value slot as text. `form` selects the phrase of a visual slot."""
    text = render_value(frame, slot_name).cast(pl.String)
    is_visual = template.value_slots[slot_name].visual_tag
    if is_visual and (phrase_by_value := get_visual_phrases_by_form().get(form)):
        return text.replace(phrase_by_value)
    return text.str.strip_suffix(".0") if frame[f"p_{slot_name}"].dtype.is_float() else text
