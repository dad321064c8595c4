import pytest

from generator.baselines.nearest_neighbor import predict_query
from generator.baselines.predict import build_retrieval_index
from tests.support.tiny_dataset import record


def predict_from_example(example_question, example_query, question, drug_names=(), **slot_values):
    example = record("train", "t", example_question, example_query, [1], "count", "t", slot_values)
    index = build_retrieval_index([example], {"drugs.name": set(drug_names)})
    return predict_query(index, question)


def format_range(start_date, end_date):
    return f"t >= '{start_date} 00:00:00' AND t < '{end_date} 00:00:00'"


@pytest.mark.parametrize(
    ("phrase", "sql", "new_phrase", "expected_sql"),
    [
        ("since 2104", "t >= '2104-01-01'", "since 2101", "t >= '2101-01-01'"),
        (
            "in March 2104",
            format_range("2104-03-01", "2104-04-01"),
            "in 12/2103",
            format_range("2103-12-01", "2104-01-01"),
        ),
        (
            "on 2104-03-01",
            format_range("2104-03-01", "2104-03-02"),
            "on 28 Feb 2104",
            format_range("2104-02-28", "2104-02-29"),
        ),
        (
            "in 2103",
            format_range("2103-01-01", "2104-01-01"),
            "in 2104",
            format_range("2104-01-01", "2105-01-01"),
        ),
        ("on the 3rd of May this year", "d = '05-03'", "on June 21 this year", "d = '06-21'"),
        ("since 2 days ago", "'-2 days' AND k = 2", "since 9 days ago", "'-9 days' AND k = 2"),
        ("above 7.5", "v > 7.5 AND w7.x", "above -2", "v > -2 AND w7.x"),
        ("in March 2104", format_range("2104-03-01", "2104-04-01"), "on 2104-03-01", None),
    ],
)
def test_predict_query_substitutes_dates_and_numbers(phrase, sql, new_phrase, expected_sql):
    format_question = "How many cases were there {}?".format
    query = predict_from_example(format_question(phrase), sql, format_question(new_phrase))
    assert query == expected_sql


def test_predict_query_finds_and_quotes_name_from_database():
    query = predict_from_example(
        "What is the price of aspirin?",
        "n = 'aspirin'",
        "What is the price of St John's wort 5%?",
        drug_names=["aspirin", "st john's wort 5%", "of"],
        drug="aspirin",
    )
    assert query == "n = 'st john''s wort 5%'"


def test_predict_query_substitutes_finding_inside_func_vqa():
    examples = [
        record("train", name, question, query, [1], "boolean", "t", v_tag={"attribute": [name]})
        for name, question, query in (
            ("edema", "Is edema in study 50001?", 'SELECT func_vqa("is edema seen?", 50001)'),
            ("mass", "List each mass.", "SELECT 1"),
        )
    ]
    query = predict_query(build_retrieval_index(examples, {}), "Is mass in study 50002?")
    assert query == 'SELECT func_vqa("is mass seen?", 50002)'


def test_predict_query_abstains_without_similar_example():
    assert (
        predict_from_example("How many cases were there?", "SELECT 1", "Are nurses kind?") is None
    )


def test_predict_query_abstains_between_equally_similar_examples():
    format_question = "How many {} cases were there?".format
    examples = [
        record("train", word, format_question(word), f"SELECT {word}", [1], "count", word)
        for word in ("old", "new")
    ]
    index = build_retrieval_index(examples, {})
    assert predict_query(index, format_question("new")) == "SELECT new"
    assert predict_query(index, format_question("recent")) is None
    assert predict_query(index, format_question("recent"), min_lead=0) == "SELECT old"
