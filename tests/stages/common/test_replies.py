"""Tests of the reply parser that the baselines, paraphrase, vision and `evaluate` share."""

import time

import pytest

from stages.common.replies import parse_reply

QUERY = "SELECT COUNT(*) FROM labs WHERE name = 'sodium' AND value * 2 < 300"
DRAFT = "Let's try the patient's labs:\n```sql\nSELECT 1\n```\nSQL: SELECT 2\nThat's wrong."
REPLY_FORMATS = [
    "{}",
    "\n {} \r\n",
    f"<think>\n{DRAFT}\n</think>\n\n{{}}",
    f"<think>{DRAFT}</think>```sql\n{{}}\n```",
    f"{DRAFT}\n</think>\n{{}}",
    f"Select the patient's rows. {DRAFT}</think>{{}}",
    f"<THINKING>{DRAFT}</THINKING>{{}}",
    f"<reasoning>{DRAFT}</reasoning><thought>{DRAFT}</thought>{{}}",
    f"<think><analysis>a</analysis>{DRAFT}</think>{{}}",
    f"<seed:think>{DRAFT}</seed:think>{{}}",
    f"[THINK]{DRAFT}[/THINK]{{}}",
    f"<|channel|>analysis<|message|>{DRAFT}<|end|><|channel|>final<|message|>{{}}",
    f"{{}}\n<reasoning>{DRAFT}</reasoning>",
    "<think>Use <answer>SELECT 1</answer> tags.</think><answer>{}</answer>",
    "<answer>SELECT 1</answer> No:\n<answer>\n```sql\n{}\n```\n</answer> Done.",
    f"{DRAFT}\n<answer>{{}}",
    "{}</answer>",
    "<sql>{}</sql>",
    f"{DRAFT}\n```sql\n{{}}\n```\nIt's right now.",
    f"{DRAFT}\n```\n{{}}\n```",
    f"{DRAFT}\n```sql\n{{}}",
    "```sql\n{}\n```\nIt returns:\n```text\n3\n```",
    "```SQLite\r\n{}\r\n```",
    "```postgresql\n{}\n```",
    "```text\n{}\n```",
    "```sql {}```",
    "```{}```",
    "````sql\n{}\n````",
    "~~~sql\n{}\n~~~",
    "{}\n```",
    "SQL: {}",
    "Here's the query:\n\n{}",
    "sql query:\n{}",
    "**SQL:** `{}`",
    "**Final answer**: {}",
    "Reasoning: count the rows.\nSQL: {}\nAnswer: 3",
    "{}\n\nExplanation: it counts the rows.",
    "`{}`",
    "**{}**",
]
QUERIES_WITH_MARKUP = [
    "SELECT 1 FROM notes WHERE text = '</think>'",
    "SELECT 1 FROM notes WHERE text LIKE '%<think>%' OR text = 'it''s <answer>no</answer>'",
    "SELECT '```sql SELECT 2```', '**a**', 'SQL: b', 'Yes.'",
    'SELECT func_vqa("is there a <think> or ``` mark?", 1)',
]


@pytest.mark.parametrize("reply_format", REPLY_FORMATS)
def test_query_is_extracted(reply_format):
    assert parse_reply(reply_format.format(QUERY)) == QUERY


@pytest.mark.parametrize("query", QUERIES_WITH_MARKUP)
@pytest.mark.parametrize(
    "reply_format", ["{}", "<think>It's so.</think>\n```sql\n{}\n```", "<answer>{}</answer>"]
)
def test_markup_in_string_literal_is_data(reply_format, query):
    assert parse_reply(reply_format.format(query)) == query


@pytest.mark.parametrize(
    "text",
    [
        "SELECT 'a\n```\nSQL: b\n</think>\n'",
        "-- the patient's note\nSELECT\nquery::text, `a`, `b` FROM t",
        '["a", "```b```"]',
        "No, I cannot read X-rays.",
        "/*\nQuery: the patient's rows\n*/\nSELECT '\\boxed{1}'",
        "Select 'a: SELECT 1'",
        "**a** and **b**",
        "*nf* rasburicase",
        "heparin inj.",
        "___",
        "Did it happen?\nWas it so?",
    ],
)
def test_text_without_markup_is_unchanged(text):
    assert parse_reply(text) == text


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("Yes.", "Yes"),
        ("**No**.", "No"),
        ("***No!***", "No"),
        ("<think>No.</think>\n_yes_", "yes"),
        ("Answer: **7.5**", "7.5"),
        ("Answer:**7.5**", "7.5"),
        ("Thus it is $\\boxed{7.5}$.", "7.5"),
        ("\\boxed{\\text{yes}}", "yes"),
        ("`null`.", "null"),
        ("```yes\n```", "yes"),
        ("```SELECT\n1\n```", "SELECT\n1"),
        ("```json\n[1, 2]\n```", "[1, 2]"),
    ],
)
def test_answer_is_extracted(reply, expected):
    assert parse_reply(reply) == expected


@pytest.mark.parametrize("reply", ["", f"<think>{DRAFT}", f"<think>{DRAFT}</think>\n"])
def test_reply_with_only_reasoning_is_empty(reply):
    assert parse_reply(reply) == ""


@pytest.mark.parametrize("unit", ["'", " '", '"', "`", "```a", "*", " ", "\n", "<think>", "SQL:\n"])
def test_repetitive_reply_is_parsed_in_linear_time(unit):
    start_time = time.process_time()
    parse_reply(f"a {unit * 50_000}a</answer>")
    assert time.process_time() - start_time < 2
