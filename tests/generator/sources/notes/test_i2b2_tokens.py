from random import Random

import pytest

from generator.sources.notes.discovery import read_note_directory
from templates.common.errors import EhrqaError

MEDICATION_NOTE = (
    "MEDICATIONS:\nLasix, 40 mg p.o.\nevery day. for leg\nedema.\nlong and short insulin\n"
)
UNMENTIONED_FIELDS = 'do="nm"||mo="nm"||f="nm"||du="nm"||r="nm"'


@pytest.mark.parametrize("seed", range(25))
def test_read_relation_note_converts_token_positions_to_spans(write_note_files, seed):
    rng = Random(seed)
    vocabulary = ["Pain", "µg", 'a"b', "x=y", "CT", "naïve", "5", "||"]
    tokens_by_line = [[*rng.choices(vocabulary, k=rng.randint(0, 6)), "end"] for _ in range(8)]
    separator, newline = rng.choice([" ", "  ", "\t"]), rng.choice(["\n", "\r\n"])
    concept_lines, expected_texts = [], []
    for line_index in rng.sample(range(8), 4):
        tokens = tokens_by_line[line_index]
        first_token = rng.randrange(len(tokens))
        quoted_text = " ".join(tokens[first_token:]).lower()
        positions = f"{line_index + 1}:{first_token} {line_index + 1}:{len(tokens) - 1}"
        concept_lines.append(f'c="{quoted_text}" {positions}||t="test"')
        expected_texts.append(separator.join(tokens[first_token:]))
    lines = [rng.choice(["", " "]) + separator.join(tokens) for tokens in tokens_by_line]
    files = {"txt/n.txt": newline.join(lines), "concept/n.con": newline.join(concept_lines)}

    (note,), _ = read_note_directory(write_note_files(files))

    assert [entity.get_text(note.text) for entity in note.entities] == expected_texts


def test_read_medication_note_parses_attributes_certainty_and_split_spans(load_note_tables):
    entries = [
        'm="lasix," 2:0 2:0||do="40 mg" 2:1 2:2|||mo="p.o." 2:3 2:3||f="every day" 3:0 3:1'
        '||du="nm"||r="leg edema." 3:3 4:0||ln="list"',
        f'm="long ... insulin" 5:0 5:0,5:3 5:3||{UNMENTIONED_FIELDS}'
        '||c="suggestion"||ln="narrative"',
    ]
    fetch_rows = load_note_tables(
        {"train/77": MEDICATION_NOTE, "gold/77.i2b2.entries": "\n".join(entries)}
    )
    assert fetch_rows("SELECT note_id, relation, head_text, tail_text FROM note_relations") == [
        ("77", "dose", "Lasix", "40 mg"),
        ("77", "frequency", "Lasix", "every day"),
        ("77", "reason", "Lasix", "leg\nedema"),
        ("77", "route", "Lasix", "p.o."),
    ]
    assert fetch_rows("""
        SELECT span.text, line FROM note_entities JOIN note_spans AS span USING (entity_id)
        WHERE assertion = 'hypothetical'
    """) == [("insulin", 5), ("long", 5)]


def test_read_relation_note_assertions_determine_test_relation(load_note_tables):
    test_field = 'c="the ct" 1:0 1:1'
    assertion_by_field = {
        'c="a bleed" 1:3 1:4': "present",
        'c="fracture" 2:2 2:2': "absent",
        'c="aneurysm" 3:1 3:1': "possible",
        'c="stroke" 4:2 4:2': "associated_with_someone_else",
    }
    problem_lines = [f'{field}||t="problem"' for field in assertion_by_field]
    fetch_rows = load_note_tables(
        {
            "n.txt": "The CT showed a bleed .\nIt excluded fracture .\n"
            "Maybe aneurysm .\nMother had stroke .",
            "n.con": "\n".join([f'{test_field}||t="test"', *problem_lines]),
            "n.ast": "\n".join(
                f'{field}||t="problem"||a="{assertion}"'
                for field, assertion in assertion_by_field.items()
            ),
            "n.rel": "\n".join(f'{test_field}||r="TeRP"||{field}' for field in assertion_by_field),
        }
    )
    assert fetch_rows("SELECT head, relation, tail FROM note_relations") == [
        ("CT", "reveals", "bleed"),
        ("CT", "rules_out", "fracture"),
        ("CT", "suggests", "aneurysm"),
    ]


def test_read_relation_note_marks_problem_without_assertion_unclear(load_note_tables):
    fetch_rows = load_note_tables({"n.txt": "fever", "n.con": 'c="fever" 1:0 1:0||t="problem"'})
    assert fetch_rows("SELECT assertion, listable FROM note_entities") == [("unclear", 0)]


@pytest.mark.parametrize(
    ("annotations", "expected_message"),
    [
        (f'\nm="lasix" 2:1 2:1||{UNMENTIONED_FIELDS}', r"7\.m:2: .*'40'"),
        ('m="lasix" 9:0 9:0', r"7\.m:1: the note has no token 9:0"),
        ('m="lasix" 2:0', r"7\.m:1: .* is not of the form"),
    ],
)
def test_read_medication_note_reports_location_of_invalid_line(
    write_note_files, annotations, expected_message
):
    with pytest.raises(EhrqaError, match=expected_message):
        read_note_directory(write_note_files({"7": MEDICATION_NOTE, "7.m": annotations}))


def test_read_relation_note_rejects_unknown_concept_type(write_note_files):
    files = {"n.txt": "a", "n.con": 'c="a" 1:0 1:0||t="drug"'}
    with pytest.raises(EhrqaError, match=r"n\.con:1: 'drug' is not one of"):
        read_note_directory(write_note_files(files))


@pytest.mark.parametrize(
    ("field", "expected_text"),
    [
        ('f="p.o." 2:3 2:4', "p.o."),
        ('f="p.o. every day" 2:3 2:5', "p.o.\nevery day"),
        ('f="every day" 2:4 2:5', "every day"),
    ],
)
def test_read_medication_note_locates_span_past_end_of_line(write_note_files, field, expected_text):
    files = {"7": MEDICATION_NOTE, "7.m": f'm="lasix" 2:0 2:0||{field}'}
    (note,), _ = read_note_directory(write_note_files(files))
    assert note.entities[1].get_text(note.text) == expected_text


@pytest.mark.parametrize(
    ("path", "field"), [("8.m", 'do="80 mg" 2:1 2:9'), ("8_gold.entries", 'do="80 mg" 2:1 2:2')]
)
def test_read_medication_note_skips_note_with_known_kind_of_error(write_note_files, path, field):
    files = {
        **dict.fromkeys(["7", "8"], MEDICATION_NOTE),
        path.replace("8", "7"): 'm="lasix" 2:0 2:0',
        path: f'm="lasix" 2:0 2:0||{field}',
    }
    (valid_note,), (skipped_note,) = read_note_directory(write_note_files(files))
    assert (valid_note.id, skipped_note.id) == ("7", "8")


def test_read_relation_note_does_not_affirm_withheld_or_contradicted_concepts(load_note_tables):
    heparin, bleed = 'c="heparin" 1:0 1:0', 'c="bleed" 1:3 1:3'
    fetch_rows = load_note_tables(
        {
            "n.txt": "Heparin held for bleed .\nAllergies : penicillin",
            "n.con": f'{heparin}||t="treatment"\n{bleed}||t="problem"\n'
            'c="penicillin" 2:2 2:2||t="treatment"',
            "n.ast": f'{bleed}||t="problem"||a="possible"\n{bleed}||t="problem"||a="present"',
            "n.rel": f'{heparin}||r="TrNAP"||{bleed}',
        }
    )
    assert fetch_rows("SELECT text, assertion FROM note_entities") == [
        ("Heparin", "unclear"),
        ("bleed", "unclear"),
        ("penicillin", "allergy"),
    ]
