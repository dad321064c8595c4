import pytest

from generator.sources.notes.discovery import read_note_directory
from templates.common.errors import EhrqaError


def format_judgments(source, **judgment_by_disease):
    disease_elements = "".join(
        f'<disease name="{disease}"><doc id="1" judgment="{judgment}"/></disease>'
        for disease, judgment in judgment_by_disease.items()
    )
    return f'<diseases source="{source}">{disease_elements}</diseases>'


def test_read_xml_notes_prefixes_shared_ids_and_prefers_intuitive_judgment(load_note_tables):
    textual_judgments = format_judgments("textual", OSA="U", Gout="Y", CHF="U", Asthma="Y")
    intuitive_judgments = format_judgments("intuitive", OSA="Y", Asthma="N")
    fetch_rows = load_note_tables(
        {
            "smoking.xml": '<ROOT><RECORD ID="1"><SMOKING STATUS="NON-SMOKER"/>'
            "<TEXT>a</TEXT></RECORD></ROOT>",
            "unlabelled.xml": '<ROOT><RECORD ID="1"><TEXT>a</TEXT></RECORD></ROOT>',
            "docs.xml": '<root><docs><doc id="1"><text>b</text></doc></docs></root>',
            "labels.xml": f"<diseaseset>{textual_judgments}{intuitive_judgments}</diseaseset>",
        }
    )
    assert fetch_rows("""
        SELECT note_id, name, status FROM note_labels WHERE type <> 'stated disease'
    """) == [
        ("i2b2-2006-1", "smoking", "non-smoker"),
        ("i2b2-2008-1", "asthma", "questionable"),
        ("i2b2-2008-1", "gout", "present"),
        ("i2b2-2008-1", "obstructive sleep apnea", "present"),
    ]


@pytest.mark.parametrize(
    ("xml", "expected_message"),
    [
        ("<ROOT>\n<RECORD>", r"a\.xml:2: not valid XML"),
        (
            '<ROOT><RECORD ID="1">\n<SMOKING STATUS="X"/><TEXT>a</TEXT></RECORD></ROOT>',
            r"a\.xml:2: STATUS='X' is not one of",
        ),
    ],
)
def test_read_xml_notes_reports_location_of_error(write_note_files, xml, expected_message):
    with pytest.raises(EhrqaError, match=expected_message):
        read_note_directory(write_note_files({"a.xml": xml}))
