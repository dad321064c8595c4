import csv
import gc
import gzip
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, nullcontext
from shutil import copytree

import duckdb
import pytest

from generator.build.builder import build
from generator.storage.atomic_output import open_output_directory
from generator.storage.fingerprint import compute_database_fingerprint
from stages.common.splits import PARTITIONS
from templates.common.errors import EhrqaError


def test_every_event_has_a_time_and_matches_one_row_per_lookup(database):
    for kind_name, kind in database.description.schema_map.kinds.items():
        for partition in PARTITIONS:
            with duckdb.connect(database.get_duckdb_path(partition), read_only=True) as connection:
                if time_column := kind.roles.get("time"):
                    query = f"FROM {kind.table} WHERE {time_column} IS NULL"
                    assert not connection.sql(query).fetchall(), kind_name
                for join in kind.joins.values():
                    # Qualify the right side of each equality, unless it is a string literal.
                    condition = join.on.replace("= ", "= e.").replace("= e.'", "= '")
                    joined_ids = connection.sql(
                        f"SELECT e.row_id FROM {kind.table} AS e JOIN {join.table} ON {condition}"
                    ).fetchall()
                    all_ids = connection.sql(f"SELECT row_id FROM {kind.table}").fetchall()
                    assert sorted(joined_ids) == sorted(all_ids)


def test_build_prunes_kinds_and_roles_without_values(small_database):
    kinds = small_database.description.schema_map.kinds
    assert {"drug", "vital", "procedure", "care_unit"}.isdisjoint(kinds)
    assert kinds["lab"].roles.keys() & {"value", "cost", "low", "high"} == {"value", "cost"}
    assert "language" not in kinds["admission"].roles


def test_build_depends_on_seed_and_rows_but_not_on_format_or_order(
    small_database, raw_directory, write_raw_files, tmp_path
):
    parquet_directory = write_raw_files(tmp_path / "parquet", "parquet", "DESC")
    parquet_database = build("mimic-iv", parquet_directory, tmp_path / "db")
    assert parquet_database.description == small_database.description
    database = build("mimic-iv", raw_directory, tmp_path / "db", seed=1)
    assert database.description.patients != small_database.description.patients

    def has_stored_fingerprint():
        fingerprint = compute_database_fingerprint(database.folder, database.labels_directory)
        return fingerprint == database.description.fingerprint

    assert has_stored_fingerprint()
    with duckdb.connect(database.get_duckdb_path("test")) as connection:
        connection.execute("CREATE OR REPLACE TABLE labevents AS FROM labevents ORDER BY valuenum")
    assert has_stored_fingerprint()
    with duckdb.connect(database.get_duckdb_path("test")) as connection:
        connection.execute("UPDATE labevents SET valuenum = 0.5 WHERE rowid = 0")
    assert not has_stored_fingerprint()


def test_demo_has_the_tables_and_columns_of_ehrsql_2024(demo_database, fetch_rows, real_data):
    for path in (real_data / "ehrsql-2024" / "tables").iterdir():
        table = path.name.removesuffix(".csv.gz")
        columns = {row[0] for row in fetch_rows(demo_database, f"DESCRIBE {table}", ["test"])}
        with gzip.open(path, "rt") as file:
            assert columns >= set(next(file).strip().split(",")), table
    assert len(demo_database.description.rows) == 17


def test_every_demo_row_is_kept_or_counted_as_dropped(demo_database, real_data):
    kept_counts, dropped_counts = demo_database.description.rows, demo_database.description.left_out
    moved_count = dropped_counts["outputevents"]["irrigation fluid going in, moved to inputevents"]
    for table in kept_counts.keys() - {"cost", "d_labitems"}:
        [path] = (real_data / "mimic-iv-demo").glob(f"*/{table}.csv.gz")
        expected_count = len(gzip.decompress(path.read_bytes()).splitlines()) - 1
        if table == "inputevents":
            expected_count += moved_count
        dropped_count = sum(dropped_counts.get(table, {}).values())
        assert kept_counts[table] + dropped_count == expected_count, table


@pytest.mark.parametrize(
    "violation_query",
    [
        "SELECT label FROM d_labitems GROUP BY label HAVING count(*) > 1",
        "SELECT label FROM d_items GROUP BY label, linksto HAVING count(*) > 1",
        "SELECT itemid FROM labevents GROUP BY 1 HAVING count(DISTINCT coalesce(valueuom, '')) > 1",
        "FROM chartevents WHERE valueuom = '°c' AND valuenum > 45",
        "FROM cost WHERE hadm_id NOT IN (SELECT hadm_id FROM admissions)",
        "FROM patients JOIN admissions USING (subject_id) WHERE dod NOTNULL AND dischtime ISNULL",
    ],
)
def test_demo_satisfies_invariant(demo_database, fetch_rows, violation_query):
    assert fetch_rows(demo_database, violation_query) == []


@pytest.mark.parametrize(
    ("source", "data", "patient_count", "message"),
    [
        ("mimiciv", ".", None, "Did you mean 'mimic-iv'"),
        ("mimic-iv", None, None, "needs --data"),
        ("mimic-iv", "absent", None, "no such file or directory"),
        ("mimic-iv", ".", None, "no table 'patients'"),
        ("mimic-iv", ".", 0, "1 or more"),
        ("sample", ".", None, "--source"),
    ],
)
def test_build_rejects_invalid_arguments_and_writes_nothing(
    tmp_path, source, data, patient_count, message
):
    with pytest.raises(EhrqaError, match=message):
        build(source, data and tmp_path / data, tmp_path / "db", patients=patient_count)
    assert not any(tmp_path.iterdir())


# Runs the command line, and injects the failure in argv[1] when the build starts to write the
# databases: a signal during a long query, or a file size limit that simulates a full disk.
FAILING_BUILD_SCRIPT = """
import resource, signal, sys
from generator import cli
from generator.build import builder

failure = sys.argv.pop(1)
write_duckdb_files = builder.write_duckdb_files

def write_with_failure(context, *arguments):
    if failure == "disk_full":
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))
    else:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        signal.signal(signal.SIGALRM, lambda *_: signal.raise_signal(signal.Signals[failure]))
        signal.setitimer(signal.ITIMER_REAL, 0.02)
        context.db.execute("SELECT sum(hash(i)) FROM range(1_000_000_000_000) AS r(i)")
    write_duckdb_files(context, *arguments)

builder.write_duckdb_files = write_with_failure
cli.main()
"""


@pytest.mark.parametrize(
    ("failure", "message"), [("SIGKILL", ""), ("SIGINT", "Aborted"), ("disk_full", "disk is full")]
)
def test_failed_build_leaves_previous_database_unchanged(
    small_database, raw_directory, tmp_path, failure, message
):
    output_directory = copytree(small_database.folder, tmp_path / "db")

    def read_output_files():
        return {path.name: path.read_bytes() for path in output_directory.iterdir()}

    original_files = read_output_files()
    arguments = ["build", "--source", "mimic-iv", "--data", raw_directory, "--seed", "1"]
    process = subprocess.run(
        [sys.executable, "-c", FAILING_BUILD_SCRIPT, failure, *arguments, "-o", output_directory],
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert process.returncode and message in process.stderr and "Traceback" not in process.stderr
    assert read_output_files() == original_files
    if failure == "SIGKILL":  # the staging directory remains until the next build
        assert len(list(tmp_path.iterdir())) > 1
        build("mimic-iv", raw_directory, output_directory, patients=6)
    assert list(tmp_path.iterdir()) == [output_directory]


def test_build_rejects_output_directory_locked_by_another_run(raw_directory, tmp_path):
    with (
        open_output_directory(tmp_path / "db", "database"),
        pytest.raises(EhrqaError, match="another"),
    ):
        build("mimic-iv", raw_directory, tmp_path / "db")


def get_process_state():
    wakeup_fd = signal.set_wakeup_fd(-1)
    signal.set_wakeup_fd(wakeup_fd)
    return {
        "csv_field_size_limit": csv.field_size_limit(),
        "sigint_handler": signal.getsignal(signal.SIGINT),
        "signal_mask": signal.pthread_sigmask(signal.SIG_BLOCK, []),
        "wakeup_fd": wakeup_fd,
        "is_gc_enabled": gc.isenabled(),
    }


@pytest.mark.parametrize("is_malformed", [False, True])
def test_build_restores_process_wide_state(write_raw_files, tmp_path, is_malformed):
    raw_directory = write_raw_files(tmp_path / "raw")
    if is_malformed:
        with (raw_directory / "labevents.csv").open("a", newline="") as file:
            file.write("1,201,1,never,1,1,u,,\r\n")
    read_socket, write_socket = socket.socketpair()
    with read_socket, write_socket, ExitStack() as stack:
        stack.callback(csv.field_size_limit, csv.field_size_limit(1234))
        write_socket.setblocking(False)
        stack.callback(signal.set_wakeup_fd, signal.set_wakeup_fd(write_socket.fileno()))
        expected_state = get_process_state()
        with pytest.raises(EhrqaError, match="'never'") if is_malformed else nullcontext():
            build("mimic-iv", raw_directory, tmp_path / "db")
        assert get_process_state() == expected_state
