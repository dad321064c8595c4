"""Compare the clinical templates with MIMIC Code's concepts on the MIMIC-IV demo.

The templates' published SQL runs on the tables that the MIMIC-IV reader produces. A build would go
on to shift their times and remove the rows after "now", which the reference values do not.
"""

import argparse
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import duckdb
import polars as pl

from generator.generation.stored_items import resolve_database_concepts
from generator.sources import registry
from generator.sources.common.build_context import BuildContext, BuildOptions
from generator.sources.common.process_pool import LazyProcessPool
from stages.execution.batch_engine import BatchEngine
from stages.rendering.query_renderer import render_query
from templates.common.sql_quoting import quote_literal
from templates.compiler.compile import compile_template
from templates.compiler.query import CompileTarget
from templates.language.loader import load_templates
from templates.terminology.library import load_concept_library

NOW = datetime(2300, 1, 1)  # later than every raw time
UNEXPLAINED = "unexplained"


@dataclass(frozen=True)
class Comparison:
    """A template, and the reference values for it.

    Attributes:
        questions_sql: Selects the template's slots and the reference value, `expected`.
        condition_by_cause: Conditions that explain a row `q` whose `actual` differs.
    """

    template_id: str
    questions_sql: str
    condition_by_cause: dict[str, str] = field(default_factory=dict)


def build_baseline_comparison(period: str, reference_column: str, hours: int) -> Comparison:
    """Compare a baseline for each result, in the admission to which the result itself belongs."""
    earlier_rows_sql = f"""
        FROM labevents AS l JOIN d_labitems AS d USING (itemid)
        WHERE d.label = 'creatinine' AND l.subject_id = q.subject_id
          AND l.charttime < q.moment AND l.charttime >= q.moment - INTERVAL {hours} HOUR"""
    return Comparison(
        f"clinical.creatinine_baseline_{period}",
        f"""SELECT DISTINCT l.hadm_id AS visit, k.charttime AS moment, k.stay_id,
              k.{reference_column} AS expected, s.subject_id, s.intime
            FROM reference.kdigo_creatinine AS k JOIN icustays AS s USING (stay_id)
            JOIN labevents AS l ON l.subject_id = s.subject_id AND l.charttime = k.charttime
            JOIN d_labitems AS d USING (itemid)
            WHERE d.label = 'creatinine' AND l.hadm_id IS NOT NULL""",
        {
            "the reference ignores results from over 7 days before the ICU stay": f"""
                q.actual = (SELECT MIN(l.valuenum) {earlier_rows_sql})
                AND q.expected IS NOT DISTINCT FROM (
                  SELECT MIN(l.valuenum) {earlier_rows_sql}
                    AND l.charttime >= q.intime - INTERVAL 7 DAY)""",
            "the reference averages simultaneous results": f"""EXISTS (
                SELECT l.charttime {earlier_rows_sql} GROUP BY l.charttime
                HAVING MIN(l.valuenum) = q.actual AND ABS(AVG(l.valuenum) - q.expected) < 1e-9)""",
        },
    )


def build_infection_comparison(template_id: str, aggregate_sql: str) -> Comparison:
    """Compare `aggregate_sql` of each admission's reference rows with the template's answer."""
    return Comparison(
        template_id,
        f"""SELECT hadm_id AS visit, a.subject_id, {aggregate_sql} AS expected
            FROM admissions AS a LEFT JOIN reference.suspicion_of_infection USING (hadm_id)
            GROUP BY ALL""",
        {
            "the reference counts mupirocin ointment as an antibiotic": f"""
                q.actual IS NOT DISTINCT FROM (
                  SELECT {aggregate_sql} FROM reference.suspicion_of_infection
                  WHERE hadm_id = q.visit AND antibiotic NOT ILIKE 'mupirocin%ointment%')""",
            "our time is that of a culture with only a date": """EXISTS (
                FROM reference.microbiologyevents AS m
                WHERE m.subject_id = q.subject_id AND m.charttime IS NULL
                  AND CAST(m.chartdate AS TIMESTAMP) = TRY_CAST(q.actual AS TIMESTAMP))""",
        },
    )


COMPARISONS = [
    Comparison(
        "clinical.charlson_index",
        "SELECT hadm_id AS visit, charlson_comorbidity_index AS expected FROM reference.charlson",
    ),
    Comparison(
        "clinical.charlson_index_without_age",
        """SELECT hadm_id AS visit, charlson_comorbidity_index - age_score AS expected
           FROM reference.charlson""",
    ),
    build_baseline_comparison("48h", "creat_low_past_48hr", 48),
    build_baseline_comparison("7d", "creat_low_past_7day", 7 * 24),
    build_infection_comparison(
        "clinical.suspected_infection", "COUNT(suspected_infection_time) > 0"
    ),
    build_infection_comparison(
        "clinical.suspected_infection_time", "MIN(suspected_infection_time)"
    ),
]


@dataclass(frozen=True)
class RawDatabase:
    """The reader's tables. The schema `reference` has the reference values and raw cultures."""

    connection: duckdb.DuckDBPyConnection
    target: CompileTarget

    def answer_questions(self, template_id: str, questions: pl.DataFrame) -> pl.DataFrame:
        """Add the column `actual`: the template's answer for the slot values in each row."""
        [template] = load_templates([template_id])
        compiled = compile_template(template, self.target)
        parameters = questions.select(pl.all().name.prefix("p_"), is_tie_free=False)
        queries = parameters.select(render_query(compiled, self.target, parameters)).to_series()
        return questions.with_columns(actual=pl.Series(list(map(self._fetch_cell, queries))))

    def _fetch_cell(self, sql: str) -> Any:
        [[cell]] = self.connection.execute(sql).fetchall() or [(None,)]
        return cell


@contextmanager
def open_raw_database(demo: Path, reference: Path) -> Iterator[RawDatabase]:
    """Read the demo and the reference files into one in-memory database."""
    with (
        TemporaryDirectory() as scratch_directory,
        duckdb.connect() as connection,
        closing(LazyProcessPool()) as process_pool,
    ):
        options = BuildOptions(source="mimic-iv", data_path=demo, show_progress=False)
        context = BuildContext(connection, options, Path(scratch_directory), process_pool)
        layout = registry.load_source(options.source).read_source(context)
        connection.execute("CREATE SCHEMA reference")
        for name in ("charlson", "kdigo_creatinine", "suspicion_of_infection"):
            connection.read_csv(reference / f"{name}.csv.gz").create(f"reference.{name}")
        microbiology = connection.read_csv(f"{demo}/hosp/microbiologyevents.csv*")
        microbiology.create("reference.microbiologyevents")
        target = CompileTarget(layout.schema_map, NOW, "duckdb")
        engines = [BatchEngine(connection)]
        concepts = resolve_database_concepts(load_concept_library(), target, engines)
        yield RawDatabase(connection, replace(target, concepts=concepts))


def count_differences(database: RawDatabase, comparison: Comparison) -> tuple[int, dict[str, int]]:
    """Return the number of compared values, and the number that differ for each cause."""
    questions = database.connection.sql(comparison.questions_sql).pl()
    answers = database.answer_questions(comparison.template_id, questions)
    database.connection.register("answers", answers)
    cases = " ".join(
        f"WHEN {condition} THEN {quote_literal(cause)}"
        for cause, condition in {**comparison.condition_by_cause, UNEXPLAINED: "TRUE"}.items()
    )
    counts = database.connection.sql(
        f"""SELECT cause, COUNT(*) FROM (
              SELECT CASE {cases} END AS cause FROM answers AS q
              WHERE q.actual IS DISTINCT FROM q.expected
            ) GROUP BY cause ORDER BY cause"""
    )
    return len(answers), dict(counts.fetchall())


def main() -> None:
    """Print each comparison. Exit with an error if a difference has no known cause."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("demo", type=Path, help="the directory of the raw MIMIC-IV demo")
    parser.add_argument("reference", type=Path, help="the directory of the concepts' .csv.gz files")
    arguments = parser.parse_args()
    unexplained_count = 0
    with open_raw_database(arguments.demo, arguments.reference) as database:
        for comparison in COMPARISONS:
            value_count, count_by_cause = count_differences(database, comparison)
            equal_count = value_count - sum(count_by_cause.values())
            print(f"{comparison.template_id}: {equal_count:,} of {value_count:,} agree")
            for cause, count in count_by_cause.items():
                print(f"  {count}: {cause}")
            unexplained_count += count_by_cause.get(UNEXPLAINED, 0)
    if unexplained_count:
        raise SystemExit(f"{unexplained_count} difference(s) have no known cause.")


if __name__ == "__main__":
    main()
