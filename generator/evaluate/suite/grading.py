"""Run predicted queries on the cases of a suite."""

import re
from collections.abc import Sequence

from generator.evaluate.equivalent_answers import is_equivalent_answer
from generator.evaluate.rounding import remove_rounding
from generator.evaluate.suite.model import Suite, drop_repeated_rows
from generator.runner.query_runner import QueryRunner
from generator.storage.records import Record

_ROUNDING_PATTERN = re.compile(r"round|decimal|numeric|\.2f", re.IGNORECASE)


def find_failed_variants(
    suite: Suite, pairs: Sequence[tuple[Record, str]], runner: QueryRunner
) -> list[int | None]:
    """Return for each record and predicted query the first variant where it is wrong, or None.

    A record may occur in several pairs. A query runs on no variant after its first failure.
    """
    failed_variants: list[int | None] = [None] * len(pairs)
    if not suite.variants:
        return failed_variants
    dialect = suite.variants[0].dialect
    # Rounding that the published answer allows could be too coarse for a variant's answer.
    queries = [
        remove_rounding(sql, dialect) if _ROUNDING_PATTERN.search(sql) else sql for _, sql in pairs
    ]
    case_lists = [suite.cases_by_question_id.get(record["id"], []) for record, _ in pairs]
    for case_index in range(max(map(len, case_lists), default=0)):
        runs = sorted(
            (cases[case_index].variant_index, index)
            for index, cases in enumerate(case_lists)
            if case_index < len(cases) and failed_variants[index] is None
        )
        outcomes = runner.run_queries(
            (suite.variants[variant_index], queries[index]) for variant_index, index in runs
        )
        for (variant_index, index), outcome in zip(runs, outcomes, strict=True):
            record = pairs[index][0] | {"answer": case_lists[index][case_index].answer}
            if not isinstance(outcome, list) or not is_equivalent_answer(
                record, drop_repeated_rows(outcome, record["answer"])
            ):
                failed_variants[index] = variant_index
    return failed_variants
