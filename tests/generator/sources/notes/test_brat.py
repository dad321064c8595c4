from random import Random

import pytest

from generator.sources.notes.discovery import read_note_directory
from templates.common.errors import EhrqaError
from tests.support.notes import build_brat_files

WORDS = ["aspirin", "5", "µg", "naïve", "β-blocker", "心电图", "p.o.", "😷", "O'Neil", "×", '="x"']  # noqa: RUF001


def list_span_texts(note):
    return [
        (entity.type, [note.text[start:end] for start, end in entity.spans])
        for entity in note.entities
    ]


@pytest.mark.parametrize("seed", range(40))
def test_read_brat_notes_recovers_spans_with_any_newline_and_byte_order_mark(
    write_note_files, seed
):
    rng = Random(seed)
    newline, byte_order_mark = rng.choice(["\n", "\r\n"]), rng.choice(["", "\ufeff"])
    # Otherwise, the file was converted after it was annotated.
    offsets_match_file = rng.random() < 0.5

    def convert_text(text):
        return byte_order_mark + text.replace("\n", newline)

    words = [rng.choice(WORDS) for _ in range(40)]
    note_text, word_offsets = "", []
    for word in words:
        start = len(convert_text(note_text) if offsets_match_file else note_text)
        word_offsets.append(f"{start} {start + len(word)}")
        note_text += word + rng.choice([" ", "  ", "\n", " \n\n"])
    # An entity is one word, or two words that are not adjacent.
    word_indices_by_entity = [
        [index, index + 2][: rng.randint(1, 2)] for index in sorted(rng.sample(range(38), 8))
    ]
    span_lines = []
    for span_number, indices in enumerate(word_indices_by_entity, 1):
        offsets = ";".join(word_offsets[i] for i in indices)
        span_lines.append(f"T{span_number}\tDrug {offsets}\t{' '.join(words[i] for i in indices)}")
    files = {"n.txt": convert_text(note_text), "n.ann": convert_text("\n".join(span_lines))}

    (note,), _ = read_note_directory(write_note_files(files))

    assert note.text == note_text
    assert list_span_texts(note) == [
        ("drug", [words[i] for i in indices]) for indices in word_indices_by_entity
    ]


def test_read_brat_notes_merges_spans_separated_by_newline(write_note_files):
    files = {"n.txt": "take twice\ndaily", "n.ann": "T1\tFrequency 5 10;11 16\ttwice daily\n"}
    (note,), _ = read_note_directory(write_note_files(files))
    assert list_span_texts(note) == [("frequency", ["twice\ndaily"])]


def test_read_brat_notes_accepts_line_types_in_any_order(load_note_tables):
    files = build_brat_files(
        "[Medication|Methotrexate] ([Medication|MTX]) was begun. "
        "[Medication|MTX] dose: [Dosage|5 mg]. No [Sign_symptom|rash].",
        "A1\tPOLARITY E2 NEG",
        "R1\tMODIFY Arg1:T4 Arg2:E1\t",
        "*\tIDENTICAL T1 T2",
        "E1\tMedication:T3 ",
        "E2\tSign_symptom:T5",
        "#1\tAnnotatorNotes T1\tanything",
        "N1\tReference T1 RxNorm:6851\tmethotrexate",
    )
    fetch_rows = load_note_tables(files, "maccrobat")
    assert fetch_rows("SELECT relation, head, tail FROM note_relations") == [
        ("dose", "methotrexate", "5 mg")
    ]
    assert fetch_rows("SELECT assertion FROM note_entities WHERE name = 'rash'") == [("absent",)]


def test_read_brat_notes_applies_user_label_map_to_events_and_attributes(load_note_tables):
    label_map = """
entities: {Med: drug, Amount: dose}
relations: {Dose: dose}
attributes: {Negation: negated}
"""
    files = build_brat_files(
        "Gave [Med|senna] [Amount|8 mg] then [Amount|9 mg]. He declined [Med|heparin].",
        "E1\tMed:T1 Dose:T2 Dose2:T3",
        "M1\tNegation T4",
    )
    fetch_rows = load_note_tables(files | {"labels.yaml": label_map})
    doses = fetch_rows("SELECT head, tail FROM note_relations")
    assert doses == [("senna", "8 mg"), ("senna", "9 mg")]
    assert fetch_rows("SELECT name FROM note_entities WHERE assertion = 'absent'") == [("heparin",)]


def test_read_brat_notes_treats_empty_annotation_file_as_incomplete(write_note_files):
    files = build_brat_files("[Drug|senna]", note_id="a") | build_brat_files("senna", note_id="b")
    notes, _ = read_note_directory(write_note_files(files))
    assert ["drug" in note.complete_types for note in notes] == [True, False]


@pytest.mark.parametrize(
    ("line", "expected_message"),
    [
        (
            "T2\tDrug 1 8\taspirin",
            r"n\.ann:2: the annotation quotes 'aspirin', but the text at its",
        ),
        ("T2\tDrug 50 57\taspirin", r"n\.ann:2: the offsets of 'aspirin' are 50 to 57; .* 0 to 10"),
        ("T1\tDrug 0 7\taspirin", r"n\.ann:2: T1 is defined twice"),
        ("R1\tRoute-Drug Arg1:T9 Arg2:T1", r"n\.ann:2: T9 is not a span"),
        ("T2\tDrug seven\taspirin", r"n\.ann:2: not a valid line of brat"),
        ("T2\tDurg 0 7\taspirin", r"n\.ann:2: .* 'Durg'. Did you mean 'Drug'"),
        ("A1\tNegation T1", r"(?s)n\.ann:2: .* 'Negation'.*`attributes:` in a labels.yaml"),
    ],
)
def test_read_brat_notes_reports_location_of_invalid_line(write_note_files, line, expected_message):
    files = {"n.txt": "aspirin PO", "n.ann": f"T1\tDrug 0 7\taspirin\n{line}\n"}
    with pytest.raises(EhrqaError, match=expected_message):
        read_note_directory(write_note_files(files))


@pytest.mark.parametrize(
    ("files", "expected_message"),
    [
        ({"n.ann": ""}, r"n\.txt is missing"),
        ({"n.txt": "a\nné".encode("cp1252"), "n.ann": ""}, r"n\.txt:2: not UTF-8"),
    ],
)
def test_read_brat_notes_rejects_unreadable_text_file(write_note_files, files, expected_message):
    with pytest.raises(EhrqaError, match=expected_message):
        read_note_directory(write_note_files(files))
