"""The values of the `check` column of `Verification.faults`, and the text that describes them."""

CHECK_FILE = "file"
CHECK_DATABASE = "database"
CHECK_MANIFEST = "manifest"
CHECK_RECORD = "record"

# The rules of docs/concepts.md. Users filter on these values, so they must not change.
RULE_CORRECT_ANSWER = "rule 1"
RULE_FAITHFUL_QUERY = "rule 2"
RULE_NON_EMPTY_ANSWER = "rule 3"
RULE_UNIQUE_ANSWER = "rule 4"
RULE_EVERY_PART_MATTERS = "rule 5"
RULE_BALANCED_ANSWERS = "rule 6"
RULE_NO_LEAKAGE = "rule 7"
RULE_NATURAL_WORDING = "rule 8"

NAME_BY_RULE = {
    RULE_CORRECT_ANSWER: "Correct answer",
    RULE_FAITHFUL_QUERY: "Faithful query",
    RULE_NON_EMPTY_ANSWER: "Non-empty answer",
    RULE_UNIQUE_ANSWER: "Unique answer",
    RULE_EVERY_PART_MATTERS: "Every part matters",
    RULE_BALANCED_ANSWERS: "Balanced answers",
    RULE_NO_LEAKAGE: "No leakage",
    RULE_NATURAL_WORDING: "Natural wording",
}

# The checks that can fail, in the order of the summary. A data set's files cannot show a
# violation of Faithful query or Every part matters.
DESCRIPTION_BY_CHECK = {
    CHECK_FILE: "the files are whole",
    CHECK_DATABASE: "the databases are whole",
    CHECK_MANIFEST: "the manifest matches the records",
    CHECK_RECORD: "a record agrees with itself",
    RULE_CORRECT_ANSWER: "the answer is the result of the query",
    RULE_NON_EMPTY_ANSWER: "a question has an answer",
    RULE_UNIQUE_ANSWER: "a question has one answer",
    RULE_BALANCED_ANSWERS: "answers cannot be guessed",
    RULE_NO_LEAKAGE: "nothing leaks between splits",
    RULE_NATURAL_WORDING: "the question is filled in cleanly",
}


def format_check_heading(check: str) -> str:
    """Return a heading such as "No leakage (rule 7: nothing leaks between splits)"."""
    description = DESCRIPTION_BY_CHECK[check]
    if check in NAME_BY_RULE:
        return f"{NAME_BY_RULE[check]} ({check}: {description})"
    return f"{check} ({description})"
