"""Write small files in VQA-RAD's format."""

import json


def build_row(qid, image, **overrides):
    """Return a question about `image`.jpg, as VQA-RAD's JSON file has it."""
    return {
        "qid": qid,
        "phrase_type": "freeform",
        "qid_linked_id": f"link{qid}",
        "image_case_url": "NULL",
        "image_name": f"{image}.jpg",
        "question": "Is it there?",
        "question_frame": "NULL",
        "question_type": "PRES",
        "answer": "Yes",
        "answer_type": "CLOSED",
    } | overrides


def write_question_file(directory, rows):
    """Write `rows` as JSON to a file in `directory`, and return its path."""
    path = directory / "rad.json"
    path.write_text(json.dumps(rows))
    return path
