"""The options and the scratch database that a source receives.

A source can use these SQL objects by name in `BuildContext.db`:

    draw(purpose, key)   A macro that returns a pseudorandom UBIGINT, determined by the seed, the
                         string `purpose` and `key`. Use it for every random choice, so that row
                         order and thread count do not affect the result.
    candidate(patient)   A temporary table of all eligible patients, created by `sample_cohort`.
    cohort(patient)      A temporary table of the sampled patients, created by `sample_cohort`.
    labels               The schema for image label tables.
    raw                  The schema for loaded files, created by `RawTableLoader`.
    plain(text)          A macro that converts text to lower case and collapses whitespace,
                         created by `RawTableLoader`.

The build's other tables start with an underscore, so that they never shadow a source's tables.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass
from pathlib import Path
from threading import Event, Thread

from duckdb import DuckDBPyConnection

from generator.sources.common.layout import quote_table_name
from generator.sources.common.process_pool import LazyProcessPool
from stages.common.progress import ProgressBar
from templates.common.errors import EhrqaError

DEFAULT_PATIENT_COUNT = 1200
TEST_FRACTION = 0.2
MIN_REQUIRED_PATIENTS = 6  # two per split
INTERRUPT_RETRY_SECONDS = 0.05
PROGRESS_POLL_SECONDS = 0.2


@dataclass(frozen=True)
class BuildOptions:
    """The arguments of `ehrqa build`.

    Attributes:
        source: The name of a built-in source, or the path of a map file.
        data_path: The directory or file to read.
        patient_count: The requested cohort size, or None for the source's default.
        seed: The seed of the `draw` macro.
        cxr: The path of MIMIC-CXR-JPG, to attach.
        imagenome: The path of Chest ImaGenome, to attach.
        notes: The path of annotated notes, to attach.
        shuffle_values: Whether to shuffle events between the patients of a split.
        show_progress: Whether to show progress bars.
        modalities: The modalities that will be generated, or empty if they are unknown.
    """

    source: str
    data_path: Path
    patient_count: int | None = None
    seed: int = 0
    cxr: Path | None = None
    imagenome: Path | None = None
    notes: Path | None = None
    shuffle_values: bool = False
    show_progress: bool = True
    modalities: frozenset[str] = frozenset()


class BuildContext:
    """The state of one build, shared by the source, the attachments and the writers.

    Attributes:
        db: The scratch DuckDB database, in which a source creates its tables.
        options: The arguments of the build.
        scratch_directory: A directory for temporary files, which is deleted after the build.
        process_pool: Worker processes for CPU-bound Python code.
        notices: Sentences for the user. They are printed and stored in `database.json`.
        excluded_row_counts: The number of dropped rows by table and drop reason, which is stored
            in `database.json`.
        copied_columns: Each table, with a column and the column that was derived from it. If either
            is uncertain in a row, so is the other.
    """

    def __init__(
        self,
        db: DuckDBPyConnection,
        options: BuildOptions,
        scratch_directory: Path,
        process_pool: LazyProcessPool | None = None,
    ) -> None:
        self.db = db
        self.options = options
        self.scratch_directory = scratch_directory
        self.process_pool = process_pool or LazyProcessPool(max_workers=1)
        self.notices: list[str] = []
        self.excluded_row_counts: dict[str, dict[str, int]] = {}
        self.copied_columns: list[tuple[str, str, str]] = []
        # `draw` hashes twice, because with one hash the samples of different seeds are correlated.
        db.execute(f"""
            CREATE SCHEMA labels;
            CREATE TEMP TABLE _prioritized (patient VARCHAR);
            CREATE TEMP TABLE _reserved_for_test (patient VARCHAR);
            CREATE MACRO draw(purpose, key) AS
                hash(hash('{options.seed}/' || purpose || '/' || key::VARCHAR));
        """)

    def prioritize_patients(self, patients_sql: str) -> None:
        """Make `sample_cohort` prefer the patients that the query `patients_sql` returns."""
        self.db.execute(f"INSERT INTO _prioritized {patients_sql}")

    def reserve_test_patients(self, patients_sql: str) -> None:
        """Exclude the patients that the query `patients_sql` returns from train and valid."""
        self.db.execute(f"INSERT INTO _reserved_for_test {patients_sql}")

    def sample_cohort(
        self,
        candidates_sql: str,
        default_size: int | None = DEFAULT_PATIENT_COUNT,
        required_subset_sql: str = "SELECT NULL",
    ) -> None:
        """Create the temporary tables `candidate(patient)` and `cohort(patient)`.

        Args:
            candidates_sql: A query for the ids of all eligible patients. Duplicates and NULLs are
                ignored. The column `patient` has the type of these ids.
            default_size: The cohort size if the user requested none. None selects all candidates.
            required_subset_sql: A query for patients of whom even a small cohort must include
                `MIN_REQUIRED_PATIENTS`, such as those with an ICU stay.

        Raises:
            EhrqaError: There are no candidates.
        """
        self.db.execute(f"""
            CREATE TEMP TABLE candidate AS
            SELECT DISTINCT patient FROM ({candidates_sql}) AS c(patient) WHERE patient IS NOT NULL
        """)
        candidate_count = self.count_rows("candidate")
        requested_count = self.options.patient_count
        if not candidate_count:
            raise EhrqaError(f"{self.options.data_path}: no patients were found. Check --data.")
        if requested_count and requested_count > candidate_count:
            self.notices.append(
                f"{requested_count:,} patients were asked for; there are {candidate_count:,}."
            )
        cohort_size = min(candidate_count, requested_count or default_size or candidate_count)
        # Sampling order: (0) the required minimum, (1) reserved patients up to the size of the test
        # split, (2) prioritized patients, (3) other patients, (4) the remaining reserved patients.
        self.db.execute(f"""
            CREATE TEMP TABLE cohort AS
            WITH flagged AS (
                SELECT patient, draw('cohort', patient) AS random_key,
                    patient::VARCHAR IN (FROM _reserved_for_test) IS TRUE AS is_reserved,
                    patient::VARCHAR IN (FROM _prioritized) IS TRUE AS is_prioritized,
                    patient IN ({required_subset_sql}) IS TRUE AS is_required
                FROM candidate
            ), ranked AS (
                SELECT *, row_number() OVER (
                    PARTITION BY is_reserved, is_required AND NOT is_reserved
                    ORDER BY is_prioritized DESC, random_key
                ) AS group_rank FROM flagged
            )
            SELECT patient FROM ranked
            ORDER BY CASE
                WHEN is_reserved THEN if(group_rank <= {int(cohort_size * TEST_FRACTION)}, 1, 4)
                WHEN is_required AND group_rank <= {MIN_REQUIRED_PATIENTS} THEN 0
                ELSE if(is_prioritized, 2, 3)
            END, random_key, patient
            LIMIT {cohort_size}
        """)

    def create_filtered_table(
        self, table: str, rows_sql: str, drop_rules: Mapping[str, str], columns: str = "*"
    ) -> None:
        """Create or replace `table` from a query, dropping and counting the invalid rows.

        Args:
            table: The table's name, as in `SourceLayout.tables`.
            rows_sql: A query for the unfiltered rows.
            drop_rules: A SQL condition for each drop reason. A row is dropped if any condition is
                true, and is counted under the first such reason. A correlated subquery can refer
                to the row as `r`.
            columns: The select list to apply to the remaining rows.
        """
        when_clauses = "".join(
            f"WHEN ({condition}) THEN {rule_index} "
            for rule_index, condition in enumerate(drop_rules.values())
        )
        # The final WHEN is not an ELSE, so that the CASE is valid if there are no rules.
        self.db.execute(f"""
            CREATE TEMP TABLE _classified AS
            SELECT *, CASE {when_clauses} WHEN true THEN -1 END AS _rule_index
            FROM ({rows_sql}) AS r;
            CREATE OR REPLACE TABLE {quote_table_name(table)} AS
            SELECT {columns}
            FROM (SELECT * EXCLUDE (_rule_index) FROM _classified WHERE _rule_index < 0)
        """)
        row_count_by_rule = dict(
            self.db.sql("SELECT _rule_index, count(*) FROM _classified GROUP BY 1").fetchall()
        )
        self.db.execute("DROP TABLE _classified")
        for rule_index, drop_reason in enumerate(drop_rules):
            self.record_excluded_rows(table, drop_reason, row_count_by_rule.get(rule_index, 0))

    def record_excluded_rows(self, table: str, drop_reason: str, row_count: int) -> None:
        """Add `row_count` to the rows of `table` that were dropped for `drop_reason`."""
        if row_count:
            count_by_reason = self.excluded_row_counts.setdefault(table, {})
            count_by_reason[drop_reason] = count_by_reason.get(drop_reason, 0) + row_count

    def merge_notices(self, notices: Iterable[str]) -> None:
        """Append those of `notices` that are not in `self.notices` yet."""
        self.notices += [notice for notice in notices if notice not in self.notices]

    def count_rows(self, from_clause: str) -> int:
        """Return the result of `SELECT count(*) FROM {from_clause}`, which may include a WHERE."""
        [(row_count,)] = self.db.sql(f"SELECT count(*) FROM {from_clause}").fetchall()
        return int(row_count)

    @contextmanager
    def run_in_background(
        self, job: Callable[[BuildContext], None], stop_event: Event | None = None
    ) -> Iterator[None]:
        """Run `job` on another thread during the `with` block, and wait for it at the end.

        `job` receives a context with a separate connection, which cannot see temporary tables such
        as `cohort`. If the block raises, the job's query is interrupted and `stop_event` is set.
        """
        job_context = copy(self)
        job_context.db = self.db.cursor()
        job_context.notices = []  # merged at the end, so that their order is deterministic
        job_context.db.execute("SET enable_progress_bar = false")
        with job_context.db, ThreadPoolExecutor(1) as executor:
            future = executor.submit(job, job_context)
            try:
                yield
                future.result()
            finally:
                # An interrupt has no effect between two queries, so it is repeated.
                while not future.done():
                    if stop_event:
                        stop_event.set()
                    job_context.db.interrupt()
                    wait([future], timeout=INTERRUPT_RETRY_SECONDS)
        self.merge_notices(job_context.notices)

    def execute_concurrently(self, statements: Iterable[str]) -> None:
        """Execute independent statements two at a time. They must not use temporary tables.

        This is faster than a loop, because DuckDB uses only one thread for a small table.
        """
        pending_statements = iter(list(statements))  # a generator would not be thread-safe

        def execute_pending(context: BuildContext) -> None:
            for statement in pending_statements:
                context.db.execute(statement)

        with self.run_in_background(execute_pending):
            execute_pending(self)

    @contextmanager
    def track_progress(self, label: str, get_fraction: Callable[[], float]) -> Iterator[None]:
        """Show a progress bar if the `with` block runs for more than a second.

        Another thread polls `get_fraction` for the completed fraction, from 0 to 1.
        """
        # DuckDB computes query_progress() only while its progress bar is enabled.
        self.db.execute("SET enable_progress_bar = true; SET enable_progress_bar_print = false")
        finished = Event()

        def poll_progress() -> None:
            bar_format = "{l_bar}{bar}| {elapsed}<{remaining}"
            with ProgressBar(desc=label, total=100, delay=1, bar_format=bar_format) as bar:
                while not finished.wait(PROGRESS_POLL_SECONDS):
                    percent = min(100 * get_fraction(), 100)
                    bar.update(max(0, percent - bar.n))
                bar.update(100 - bar.n)

        polling_thread = Thread(target=poll_progress, daemon=True)
        if self.options.show_progress:
            polling_thread.start()
        try:
            yield
        finally:
            finished.set()
            if self.options.show_progress:
                polling_thread.join()
