import pytest

from generator.sources.notes.discovery import read_note_directory
from templates.common.errors import EhrqaError


def format_record(text, *tags):
    tag_lines = "\n".join(tags)
    return f"<root>\n<TEXT><![CDATA[{text}]]></TEXT>\n<TAGS>\n{tag_lines}\n</TAGS></root>"


def format_tag(text, tag, attributes, *phrases):
    """Return a tag with one nested evidence element for each of `phrases` in `text`."""
    evidence = ""
    for phrase in phrases:
        start = text.index(phrase)
        evidence += f'\n<{tag} start="{start}" end="{start + len(phrase)}" text="{phrase}"/>'
    return f"<{tag} {attributes}>{evidence}</{tag}>"


def test_read_risk_factor_notes_joins_records_of_one_patient(load_note_tables):
    first_text = "\nRecord date: 2070-01-05\nDM2. HbA1c 7.2 on 3/4. Takes Zocor."
    second_text = "\nRecord date: 2071-02-06\nBP 150/92"
    fetch_rows = load_note_tables(
        {
            "9-10.xml": format_record(
                second_text,
                format_tag(second_text, "HYPERTENSION", 'indicator="high bp"', "BP 150/92"),
            ),
            "9-2.xml": format_record(
                first_text,
                format_tag(first_text, "DIABETES", 'indicator="mention" time="before DCT"', "DM2"),
                format_tag(first_text, "DIABETES", 'indicator="mention" time="after DCT"', "DM2"),
                format_tag(first_text, "DIABETES", 'indicator="A1C"', "7.2", "HbA1c 7.2 on 3/4"),
                format_tag(first_text, "MEDICATION", 'type1="statin" type2=""', "Zocor"),
                '<PHI start="0" end="1" text="ignored" TYPE="DATE"/>',
            ),
            "8-1.xml": format_record("nothing", '<OBESE indicator="mention"/>'),
        }
    )
    assert fetch_rows("""
        SELECT record, record_date, text, reading FROM note_risks WHERE note_id = '9'
    """) == [
        (1, "2070-01-05", "DM2", None),
        (1, "2070-01-05", "HbA1c 7.2 on 3/4", 7.2),
        (1, "2070-01-05", "Zocor", None),
        (2, "2071-02-06", "BP 150/92", 150.0),
    ]
    assert not fetch_rows("""
        FROM note_spans AS span JOIN notes USING (note_id)
        WHERE notes.text[start_offset + 1 : end_offset] <> span.text
    """)
    # Patient 9 has no hypertension label: one high reading proves neither status.
    assert fetch_rows("""
        SELECT note_id, name, status FROM note_labels
        WHERE name IN ('hypertension', 'obesity', 'statin')
    """) == [
        ("8", "hypertension", "absent"),
        ("8", "obesity", "present"),
        ("8", "statin", "absent"),
        ("9", "obesity", "absent"),
        ("9", "statin", "present"),
    ]


def test_read_risk_factor_notes_reports_location_of_wrong_offsets(write_note_files):
    record = format_record("no CAD", format_tag("CAD", "CAD", 'indicator="mention"', "CAD"))
    message = r"1-1\.xml:5: the annotation quotes 'CAD', but the text at its offsets is 'no '"
    with pytest.raises(EhrqaError, match=message):
        read_note_directory(write_note_files({"1-1.xml": record}))


def test_read_risk_factor_notes_uses_only_risk_track_files(load_note_tables):
    text = "Ann has DM2"
    name_tag = '<NAME start="0" end="3" text="Ann" TYPE="PATIENT"/>'
    mention_tag = format_tag(text, "DIABETES", 'indicator="mention"', "DM2")
    fetch_rows = load_note_tables(
        {
            "RiskFactors-Complete/1-1.xml": format_record(text, mention_tag),
            "RiskFactors-Gold/1-1.xml": format_record(text, '<DIABETES indicator="mention"/>'),
            "PHI-Gold/1-1.xml": format_record(text, name_tag),
            "PHI-Gold/1-2.xml": format_record("Ann is obese", name_tag),
            "PHI-Gold/2-1.xml": format_record(text, name_tag),
            "unannotated/3-1.xml": format_record(text),
            "cohort/4.xml": format_record(text, '<MAJOR-DIABETES met="met"/>'),
            "temporal/5.xml": "<ClinicalNarrativeTemporalAnnotation><TEXT>A & O",
        }
    )
    assert fetch_rows("SELECT note_id, text FROM notes") == [("1", f"{text}\n")]
    assert fetch_rows("SELECT factor, text FROM note_risks") == [("diabetes", "DM2")]


def test_read_risk_factor_notes_orders_records_by_date(load_note_tables):
    tag = '<OBESE indicator="mention"/>'
    fetch_rows = load_note_tables(
        {
            "1-1.xml": format_record("Record date: 2075-01-01", tag),
            "1-2.xml": format_record("Record date: 2070-01-01", tag),
        }
    )
    rows = fetch_rows("SELECT record, record_date FROM note_risks")
    assert rows == [(1, "2070-01-01"), (2, "2075-01-01")]
