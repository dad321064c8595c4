from tests.support.notes import build_brat_files


def test_duplicate_texts_and_indexed_notes_share_patient_id(load_note_tables):
    fetch_rows = load_note_tables(
        {
            **build_brat_files("[Drug|senna] today", note_id="a"),
            **build_brat_files("[Drug|senna]  today\n", note_id="b"),
            **build_brat_files("[Drug|x]", note_id="c"),
            **build_brat_files("[Drug|y]", note_id="d"),
            "notes.csv": "note_id,subject_id\nc,7\nd,7\n",
        }
    )
    expected_rows = [("a", "a"), ("b", "a"), ("c", "7"), ("d", "7")]
    assert fetch_rows("SELECT note_id, subject_id FROM notes") == expected_rows
