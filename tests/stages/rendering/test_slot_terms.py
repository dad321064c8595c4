"""A concept keeps its article only where it starts a noun phrase."""

from types import SimpleNamespace

import polars as pl
import pytest

from stages.rendering.expressions import ROW_INDEX_COLUMN, fill_placeholders
from stages.rendering.slot_terms import SlotTerms
from templates.common.placeholders import convert_masks_to_placeholders
from templates.compiler.slots import ConceptOptions
from templates.terminology.member_table import MemberTable


def render_wording(wording, phrase):
    table = MemberTable.from_rows(["item"], [])
    options = ConceptOptions(
        table, ("key",), {"key": (phrase,)}, {"key": SimpleNamespace(format_hint=str)}
    )
    terms = SlotTerms("item", pl.Series(["key"]), options)
    pattern = convert_masks_to_placeholders(terms.rewrite_masks(wording))
    expression = fill_placeholders(
        [pattern], None, lambda mask: terms.render_phrase(mask.partition(".")[2] or "default", 0)
    )
    return pl.DataFrame({ROW_INDEX_COLUMN: [0]}).select(expression).item()


@pytest.mark.parametrize(
    ("wording", "phrase", "expected"),
    [
        ("an order for {item}", "an opioid", "an order for an opioid"),
        ("Which {item} was it?", "an opioid", "Which opioid was it?"),
        ("stays in which {item} was given", "a statin", "stays in which a statin was given"),
        ("from one {item} to another", "a statin", "from one statin to another"),
        ("How many {item} orders", "a statin", "How many statin orders"),
        ("Any missed {item} doses", "a statin", "Any missed statin doses"),
        ("patient 1's {item}", "a statin", "patient 1's statin"),
        ("What's {item} for?", "a statin", "What's a statin for?"),
        ("a diagnosis of {item}", "a UTI", "a diagnosis of UTI"),
        ("each {item} diagnosis", "the flu", "each flu diagnosis"),
        ("diagnosed with {item}", "a UTI", "diagnosed with a UTI"),
        ("show the procedure {item}", "a blood transfusion", "show a blood transfusion"),
        ("had {item} as a treatment", "dialysis", "had dialysis"),
    ],
)
def test_rewrite_masks_drops_article_by_context(wording, phrase, expected):
    assert render_wording(wording, phrase) == expected


@pytest.mark.parametrize(
    ("phrase", "expected"),
    [
        ("a beta blocker", "beta blockers"),
        ("an ACE inhibitor or ARB", "ACE inhibitors or ARBs"),
        ("a class I or III antiarrhythmic", "class I or III antiarrhythmics"),
        ("a targeted therapy", "targeted therapies"),
        ("a nicotine patch", "nicotine patches"),
        ("insulin", "types of insulin"),
    ],
)
def test_render_phrase_gives_plural(phrase, expected):
    assert render_wording("{item.plural}", phrase) == expected
