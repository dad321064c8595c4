"""Time `ehrqa build` on full-size files against a plain DuckDB scan of the same files.

    python benchmarks/full_size_build.py --data PATH/mimic-iv-demo --work out/full-size

The files are copies of the given patients under new ids, as many as make `--chart-rows`, and stay
in `--work` for the next run. The scan reads every column of each file in turn, as text, and
keeps nothing.

In full MIMIC-IV 1,200 patients are under 1% of those admitted. Every demo patient has been in an
ICU, so 50 million chart rows are only 7,500 of them, and 1,200 are a sixth. `--other-patients`
adds patients who have an admission and no events, which brings that fraction down.
"""

import argparse
import math
import sys
import time
from pathlib import Path

import duckdb
from timing import EHRQA, measure_command

from generator.sources.mimic_iv.raw_tables import COLUMN_TYPES_BY_TABLE
from generator.storage.database import open_database
from templates.common.sql_quoting import quote_literal

ID_COLUMNS = ("subject_id", "hadm_id", "stay_id", "transfer_id", "micro_specimen_id", "pharmacy_id")
ID_STEP = 100_000_000  # above every id in MIMIC-IV
TARGET_RATIO, TARGET_GB = 1.5, 4


def build_scan_sql(file: Path) -> str:
    """Return a table function that reads every column of `file` without converting it."""
    if file.suffix == ".parquet":
        return f"read_parquet({quote_literal(file)})"
    return f"""read_csv({quote_literal(file)}, all_varchar = true, header = true, delim = ',',
        quote = '"', escape = '"', sample_size = 1)"""


def write_cloned_files(
    data: Path, directory: Path, chart_rows: int, other_patient_count: int, suffix: str
) -> None:
    """Write the cloned files that `directory` lacks."""
    db = duckdb.connect()
    originals = {table: next(data.glob(f"*/{table}.csv*")) for table in COLUMN_TYPES_BY_TABLE}
    [(row_count,)] = db.sql(
        f"SELECT count(*) FROM {build_scan_sql(originals['chartevents'])}"
    ).fetchall()
    copies = math.ceil(chart_rows / row_count)
    [(patient_count,)] = db.sql(
        f"SELECT count(*) FROM {build_scan_sql(originals['patients'])}"
    ).fetchall()
    directory.mkdir(parents=True, exist_ok=True)
    for table, original in originals.items():
        file = directory / f"{table}.{suffix}"
        if file.exists():
            continue
        print(f"Writing {file}", file=sys.stderr)
        db.execute(f"CREATE OR REPLACE TABLE original AS FROM {build_scan_sql(original)}")
        ids = [column for column in db.table("original").columns if column in ID_COLUMNS]
        offset_ids = ", ".join(f"{name}::BIGINT + n * {ID_STEP} AS {name}" for name in ids)
        count = copies + other_patient_count // patient_count * (
            table in ("patients", "admissions")
        )
        query = f"SELECT o.* REPLACE ({offset_ids}) FROM original AS o, range({count}) AS r(n)"
        partial_file = file.with_name(f".{file.name}")
        db.execute(f"COPY ({query if ids else 'FROM original'}) TO {quote_literal(partial_file)}")
        partial_file.rename(file)


def measure_plain_scan(directory: Path, suffix: str) -> tuple[float, int]:
    """Scan every file. Return the seconds taken and the number of chart rows."""
    start = time.perf_counter()
    with duckdb.connect() as db:
        db.execute("SET enable_progress_bar = false")
        counts = {}
        for table in COLUMN_TYPES_BY_TABLE:
            scan = build_scan_sql(directory / f"{table}.{suffix}")
            counts[table] = db.sql(f"SELECT count(*), count(COLUMNS(*)) FROM {scan}").fetchall()[0][
                0
            ]
    return time.perf_counter() - start, counts["chartevents"]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--data", type=Path, required=True, help="the MIMIC-IV demo")
    parser.add_argument(
        "--work", dest="output_directory", type=Path, required=True, help="for the large files"
    )
    parser.add_argument("--chart-rows", type=int, default=50_000_000)
    parser.add_argument("--patients", type=int, default=1200)
    parser.add_argument("--other-patients", type=int, default=0)
    parser.add_argument("--format", choices=["csv.gz", "csv", "parquet"], default="csv.gz")
    args = parser.parse_args()

    directory = (
        args.output_directory / f"{args.chart_rows}-{args.other_patients}-{args.format}-files"
    )
    write_cloned_files(args.data, directory, args.chart_rows, args.other_patients, args.format)
    scan_seconds, chart_rows = measure_plain_scan(directory, args.format)
    source = ("--source", "mimic-iv", "--data", directory, "--patients", args.patients)
    build = measure_command(EHRQA, "build", *source, "-o", args.output_directory / "db")
    description = open_database(args.output_directory / "db").description
    total_patients = description.rows["patients"] + sum(
        description.left_out.get("patients", {}).values()
    )
    print(f"files       {chart_rows:,} chart rows, {total_patients:,} patients, {args.format}")
    print(f"kept        {sum(description.rows.values()):,} rows, {args.patients:,} patients")
    print(f"plain scan  {scan_seconds:.1f} s")
    print(f"build       {build.seconds:.1f} s")
    print(f"ratio       {build.seconds / scan_seconds:.2f} (target: {TARGET_RATIO} or less)")
    print(f"peak memory {build.gigabytes:.2f} GB (target: under {TARGET_GB})")


if __name__ == "__main__":
    main()
