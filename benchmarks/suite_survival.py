"""Measure the cost of `evaluate --test-suite`, and how many wrong queries pass it.

DATASET is a data set in the SQLite dialect. Its cached variants are built if they are missing.
"""

import argparse
import json
import time
from collections.abc import Callable
from pathlib import Path

import sqlglot
from held_out_queries import HELD_OUT_KINDS
from sqlglot import exp
from wrong_queries import WRONG_QUERY_KINDS

import ehrqa
from generator.evaluate.equivalent_answers import is_equivalent_answer
from generator.evaluate.suite.cache import open_suite
from generator.evaluate.suite.grading import find_failed_variants
from generator.evaluate.suite.model import Suite
from generator.runner.connection_configs import build_connection_configs
from generator.runner.query_runner import QueryRunner
from generator.storage.database import Database, open_database
from generator.storage.output_listing import CACHE_DIRECTORY_NAME
from generator.storage.records import Record, read_records


def measure_cost(directory: Path, records: list[Record]) -> None:
    """Print the time to score the gold queries, which run on every variant of their questions."""
    predictions = {record["id"]: record["query"] or "null" for record in records}
    for label, test_suite in (("first run", True), ("plain", False), ("cached", True)):
        start_time = time.perf_counter()
        ehrqa.evaluate(directory, predictions, test_suite=test_suite)
        print(f"{label}: {time.perf_counter() - start_time:.1f} s")
    paths = (directory / CACHE_DIRECTORY_NAME).rglob("*")
    print(f"cache: {sum(path.stat().st_size for path in paths) / 1e6:.0f} MB")


def create_wrong_queries(
    records: list[Record], mutate: Callable[[exp.Expr, Record], bool]
) -> list[tuple[Record, str]]:
    """Return each table question that `mutate` applies to, with its mutated query."""
    pairs = []
    for record in records:
        if record["modality"] == "table" and record["query"]:
            tree = sqlglot.parse_one(record["query"], read="sqlite")
            if mutate(tree, record):
                pairs.append((record, tree.sql("sqlite")))
    return pairs


def find_passing_ids(
    pairs: list[tuple[Record, str]], database: Database, suite: Suite, runner: QueryRunner
) -> tuple[set[str], set[str]]:
    """Return the ids that pass on the published database, and those that also pass the suite."""
    config = build_connection_configs(database, "sqlite")["test"]
    outcomes = runner.run_queries((config, sql) for _, sql in pairs)
    correct_pairs = [
        pair
        for pair, outcome in zip(pairs, outcomes, strict=True)
        if isinstance(outcome, list) and is_equivalent_answer(pair[0], outcome)
    ]
    failures = zip(correct_pairs, find_failed_variants(suite, correct_pairs, runner), strict=True)
    return (
        {record["id"] for record, _ in correct_pairs},
        {record["id"] for (record, _), variant in failures if variant is None},
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dataset", type=Path, metavar="DATASET")
    parser.add_argument("--no-timing", action="store_true", help="skip the cost")
    parser.add_argument("--survivors", type=Path, help="write the passing queries to this file")
    options = parser.parse_args()
    records = list(read_records(options.dataset, ["test"]))
    database = open_database(options.dataset)
    if not options.no_timing:
        measure_cost(options.dataset, records)
    survivors = {}
    print("kind of wrong query: count, % passing execution accuracy, % passing the test suite")
    with open_suite(database, "sqlite", records, "test") as suite, QueryRunner() as runner:
        for mutate in (*WRONG_QUERY_KINDS, *HELD_OUT_KINDS):
            pairs = create_wrong_queries(records, mutate)
            id_sets = find_passing_ids(pairs, database, suite, runner)
            line = f"{mutate.__name__:26}"
            for label, is_boolean in (("open", False), ("yes/no", True)):
                ids = {r["id"] for r, _ in pairs if (r["answer_type"] == "boolean") == is_boolean}
                rates = (100 * len(ids & passing) / max(len(ids), 1) for passing in id_sets)
                line += f"{label:>10} {len(ids):4} " + " ".join(f"{rate:5.1f}" for rate in rates)
            print(line, flush=True)
            survivors[mutate.__name__] = {r["id"]: s for r, s in pairs if r["id"] in id_sets[1]}
    if options.survivors:
        options.survivors.write_text(json.dumps(survivors, indent=1), encoding="utf-8")


if __name__ == "__main__":
    main()
