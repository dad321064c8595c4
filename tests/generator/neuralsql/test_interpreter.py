"""Tests of running NeuralSQL queries on SQLite and DuckDB."""

import pytest

from generator.neuralsql import interpreter
from generator.neuralsql.answerers import VqaError
from tests.support.tiny_xrays import create_query_function

PNEUMONIA = "'Does the image show pneumonia?'"
ATELECTASIS = "'Does the image show atelectasis?'"
ABNORMAL = "'Which abnormalities does the image show?'"
VIEW = "'What is the view?'"


@pytest.fixture(params=["sqlite", "duckdb"])
def dialect(request):
    return request.param


class RecordingAnswerer:
    """Answers from the labels, but in batches as a model does. Records each batch's study ids."""

    is_lookup = False

    def __init__(self, label_answerer):
        self._label_answerer = label_answerer
        self.batches = []

    def answer_batch(self, requests):
        self.batches.append(sorted(int(request.study.study_id) for request in requests))
        return self._label_answerer.answer_batch(requests)


def to_rows(*values):
    return [(value,) for value in values]


# Each case is a query, its expected rows, and the only studies that a model may be asked about.
QUERY_CASES = [
    (f"SELECT func_vqa({PNEUMONIA}, 501)", to_rows(1), {501}),
    (f"SELECT FUNC_VQA ( {PNEUMONIA} , 'img-502' ); -- by image", to_rows(0), {502}),
    (f"SELECT func_vqa({ABNORMAL}, 502)", to_rows("atelectasis", "mass"), {502}),
    (f"SELECT func_vqa({ABNORMAL}, 602)", [], {602}),
    (f"SELECT func_vqa({PNEUMONIA}, NULL)", to_rows(None), set()),
    (
        f"SELECT study_id FROM tb_cxr WHERE func_vqa({PNEUMONIA}, image_id) AND subject_id = 2",
        to_rows(601),
        {601, 602},
    ),
    (
        f"SELECT count(*) FROM tb_cxr t JOIN drugs d ON d.subject_id = t.subject_id JOIN patients p"
        f" ON p.subject_id = d.subject_id WHERE NOT func_vqa({PNEUMONIA}, t.study_id)"
        " AND d.drug = 'b''s' AND p.gender = 'm'",
        to_rows(1),
        {601, 602},
    ),
    (
        f"SELECT t.study_id FROM tb_cxr t JOIN drugs d ON func_vqa({PNEUMONIA}, t.study_id)"
        " AND d.subject_id = t.subject_id WHERE d.drug = 'a'",
        to_rows(501, 501),
        {501, 502, 503},
    ),
    (
        "SELECT p.subject_id, count(t.study_id) FROM patients p LEFT JOIN tb_cxr t ON"
        f" func_vqa({PNEUMONIA}, t.study_id) AND t.subject_id = p.subject_id AND t.studyorder = 1"
        " GROUP BY 1",
        [(1, 1), (2, 1), (3, 0)],
        {501, 601},
    ),
    (
        f"SELECT func_vqa({ABNORMAL}, study_id) FROM tb_cxr WHERE subject_id = 1"
        " ORDER BY studyorder LIMIT 1",
        to_rows("atelectasis", "ij line", "pneumonia"),
        {501},
    ),
    (
        f"SELECT studyorder AS n, func_vqa({ATELECTASIS}, t.study_id) = false FROM tb_cxr t"
        " WHERE subject_id = 1 ORDER BY n DESC LIMIT 1",
        [(3, 1)],
        {503},
    ),
    (
        f"SELECT func_vqa({ABNORMAL}, study_id) AS finding, count(*) FROM tb_cxr"
        " WHERE subject_id = 1 GROUP BY finding ORDER BY 2 DESC LIMIT 1",
        [("atelectasis", 2)],
        {501, 502, 503},
    ),
    (
        f"SELECT count(DISTINCT func_vqa({ABNORMAL}, study_id)) FROM tb_cxr WHERE subject_id = 1",
        to_rows(4),
        {501, 502, 503},
    ),
    (
        f"SELECT *, func_vqa({VIEW}, study_id) FROM (SELECT 601 AS study_id) AS t",
        [(601, "pa")],
        {601},
    ),
    (
        f"SELECT func_vqa({ABNORMAL}, 501) INTERSECT SELECT func_vqa({ABNORMAL}, 502)",
        to_rows("atelectasis"),
        {501, 502},
    ),
    (
        "WITH studies AS (SELECT * FROM tb_cxr WHERE subject_id = 1) SELECT study_id FROM studies"
        f" WHERE 'mass' IN (SELECT func_vqa({ABNORMAL}, study_id))",
        to_rows(502),
        {501, 502, 503},
    ),
    (f"SELECT 'mass' IN (func_vqa({ABNORMAL}, 502))", to_rows(1), {502}),
    (
        f"SELECT study_id FROM tb_cxr WHERE func_vqa({VIEW}, study_id) = 'ap' AND studyorder > 1",
        to_rows(503),
        {502, 503, 602},
    ),
    (f"SELECT func_vqa({PNEUMONIA}, 501) = 'yes'", to_rows(1), {501}),
    (
        f"SELECT subject_id FROM tb_cxr GROUP BY subject_id"
        f" HAVING sum(CASE WHEN func_vqa({ATELECTASIS}, study_id) THEN 1 ELSE 0 END) = 2",
        to_rows(1),
        {501, 502, 503, 601, 602},
    ),
    (
        f"SELECT func_vqa({VIEW}, (SELECT max(study_id) FROM tb_cxr"
        f" WHERE subject_id = 1 AND func_vqa({ATELECTASIS}, study_id)))",
        to_rows("pa"),
        {501, 502, 503},
    ),
    (
        "SELECT func_vqa('Does the image show ' || 'mass?', 502) = 1, 'func_vqa(\"x\", 1000)'",
        [(1, 'func_vqa("x", 1000)')],
        {502},
    ),
    # EHRXQA's style: double quotes, lower case, subqueries of studies, true and false.
    (
        'select (func_vqa("does the image show mass?", t1.study_id) = true) and (func_vqa("does the'
        ' image show mass?", t2.study_id) = false) from ( select tb_cxr.study_id from tb_cxr where'
        " tb_cxr.study_id = 502 ) as t1, ( select tb_cxr.study_id from tb_cxr where"
        " tb_cxr.subject_id = 1 order by tb_cxr.studyorder asc limit 1 ) as t2",
        to_rows(1),
        {501, 502},
    ),
    (
        'select (func_vqa("which regions show atelectasis?", t1.study_id)) from ( select 502 as'
        ' study_id ) as t1 except select (func_vqa("which regions show atelectasis?", t2.study_id))'
        " from ( select 501 as study_id ) as t2",
        to_rows("right lung"),
        {501, 502},
    ),
]


@pytest.mark.parametrize(("query", "expected_rows", "expected_study_ids"), QUERY_CASES)
def test_run_query_evaluates_calls_in_any_clause_after_relational_filters(
    dialect, label_answerer, query, expected_rows, expected_study_ids
):
    assert create_query_function(dialect, label_answerer)(query) == expected_rows
    answerer = RecordingAnswerer(label_answerer)
    assert create_query_function(dialect, answerer)(query) == expected_rows
    assert {study_id for batch in answerer.batches for study_id in batch} == expected_study_ids


def test_run_query_batches_and_caches_requests(dialect, label_answerer, monkeypatch):
    monkeypatch.setattr(interpreter, "VQA_BATCH_SIZE", 3)
    answerer = RecordingAnswerer(label_answerer)
    run_query = create_query_function(dialect, answerer)
    query = f"SELECT count(*) FROM tb_cxr, drugs WHERE func_vqa({PNEUMONIA}, study_id)"
    assert run_query(query) == to_rows(6)
    assert run_query(query.replace("study_id", "image_id")) == to_rows(6)
    assert [len(batch) for batch in answerer.batches] == [3, 2]


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("SELECT count(*) FROM tb_cxr WHERE func_vqa('Any pneumonia?', study_id)", "grammar"),
        (f"SELECT func_vqa({PNEUMONIA}, 999)", "no study or image has the id 999"),
        (f"SELECT 1 WHERE func_vqa({ABNORMAL}, 602) = false", "not a yes or a no"),
        (f"SELECT 1 WHERE func_vqa({ABNORMAL}, 502) = 'mass'", "is a list"),
        (f"SELECT func_vqa({PNEUMONIA})", "takes a question and a study"),
        (f"SELECT func_vqa({PNEUMONIA}, 501) FROM WHERE", "not valid NeuralSQL"),
        ("SELECT func_vqa('unclosed, 501)", "not valid NeuralSQL"),
        (f"DELETE FROM tb_cxr WHERE func_vqa({PNEUMONIA}, study_id)", "one SELECT"),
    ],
)
def test_run_query_rejects_invalid_query_and_stays_usable(dialect, label_answerer, query, message):
    run_query = create_query_function(dialect, label_answerer)
    with pytest.raises(VqaError, match=message):
        run_query(query)
    assert run_query(f"SELECT func_vqa({PNEUMONIA}, 501)") == to_rows(1)


def test_run_query_fails_without_answerer():
    with pytest.raises(VqaError, match="no image labels"):
        create_query_function("sqlite", None)(f"SELECT func_vqa({PNEUMONIA}, 501)")
