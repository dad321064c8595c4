"""A name is quoted only where its end is unclear, and does not repeat the noun next to it."""

import polars as pl
import pytest

from stages.rendering.expressions import ROW_INDEX_COLUMN, fill_placeholders
from stages.rendering.slot_names import SlotNames
from templates.common.placeholders import convert_masks_to_placeholders


def render_wording(wording, names, kind="output", *, restores_capitals=True, is_first=False):
    slot_names = SlotNames("item", pl.Series(names), kind, restores_capitals)
    pattern = convert_masks_to_placeholders(slot_names.rewrite_masks(wording))
    expression = fill_placeholders(
        [pattern], None, lambda mask: slot_names.render_form(mask.partition(".")[2], is_first)
    )
    return (
        pl.DataFrame({ROW_INDEX_COLUMN: range(len(names))}).select(expression).to_series().to_list()
    )


def test_render_form_quotes_only_names_with_unclear_end():
    clear_names = ["sepsis", "OR urine", "fracture of rib", "heparin (for PICC, midline)"]
    unclear_names = [
        *("calcium, total", "nausea and vomiting", "other chronic pain", "Enterococcus sp."),
        *("anemia in chronic kidney disease", ".9% normal saline", "CSF;spinal fluid"),
        "open reduction of left distal radius fracture",
    ]
    names = [name.lower() for name in clear_names + unclear_names]
    expected = clear_names + [f'"{name}"' for name in unclear_names]
    assert render_wording("{item}", names) == expected


def test_render_form_adds_article_to_locations_and_not_to_services():
    names = ["emergency department", "coronary care unit (ccu)", "micu", "cardiology", "the ward"]
    assert render_wording("sent to {item}", names, "care_unit") == [
        "sent to the emergency department",
        "sent to the coronary care unit (CCU)",
        "sent to the MICU",
        "sent to cardiology",
        "sent to the ward",
    ]
    assert render_wording("in the {item}, {item} stay", ["micu"], "care_unit") == [
        "in the MICU, MICU stay"
    ]


def test_render_form_adds_indefinite_article_to_singular_count_nouns():
    phrase_by_name = {
        "feeding tube": "a feeding tube",
        "antiplatelet agent": "an antiplatelet agent",
        "mri scan": "an MRI scan",
        "urinary catheter": "a urinary catheter",
        "vasopressors": "vasopressors",
        "hemodialysis": "hemodialysis",
        "insertion of endotracheal tube": "insertion of endotracheal tube",
        "other cholecystectomy": '"other cholecystectomy"',
    }
    expected = [f"had {phrase}" for phrase in phrase_by_name.values()]
    assert render_wording("had {item}", list(phrase_by_name), "procedure") == expected


def test_rewrite_masks_adds_no_indefinite_article_to_modifier_or_after_determiner():
    wording = "for {item} procedures, their {item}"
    assert render_wording(wording, ["biopsy"], "procedure") == [wording.format(item="biopsy")]


@pytest.mark.parametrize("wording", ['Any "{item}"?', "Any “{item}”?", "Any '{item}'?"])
def test_rewrite_masks_adds_no_second_pair_of_quotation_marks(wording):
    assert render_wording(wording, ["ptt, stat"]) == [wording.format(item="PTT, stat")]


@pytest.mark.parametrize(
    ("wording", "name", "expected"),
    [
        ("Last {item} output?", "ostomy (output)", "Last ostomy (output)?"),
        ("Last {item} output?", "foley", "Last Foley output?"),
        ("Last {item} output?", "emesis output", 'Last "emesis output"?'),
        ("Any {item} culture today?", "urine culture", "Any urine culture today?"),
        ("How many {item} cultures?", "urine culture", "How many urine culture tests?"),
        ("Any {item} testing?", "antigen test (rapid)", 'Any "antigen test (rapid)"?'),
        ('In the unit "{item}"?', "coronary care unit", 'In the "coronary care unit"?'),
        ("Any {item} test?", "testosterone", "Any testosterone test?"),
        ("Did we test {item}?", "test strip", "Did we test test strip?"),
    ],
)
def test_render_form_omits_noun_that_name_repeats(wording, name, expected):
    other_question = wording.format(item="drain")
    assert render_wording(wording, [name, "drain"]) == [expected, other_question]


def test_render_form_capitalizes_start_of_sentence_except_in_mixed_case_word():
    names = ["sodium level", "ph", "pco2"]
    assert render_wording("{item}", names, is_first=True) == ["Sodium level", "pH", "pCO2"]


def test_render_form_keeps_spelling_if_database_has_capitals():
    names = ["ptt", "Sodium"]
    assert render_wording("{item}", names, restores_capitals=False, is_first=True) == names
