"""Generate the sample hospital in a DuckDB database, by running the SQL files in `steps/`."""

from pathlib import Path

from duckdb import DuckDBPyConnection

from generator.sources.sample.catalog import load_catalog

STEPS_DIRECTORY = Path(__file__).parent / "steps"
ALL_STEPS_GLOB = "*.sql"
NOTE_STEPS_GLOB = "[0-3]_*.sql"  # notes need only the patients, episodes and prescriptions


def generate_hospital(
    db: DuckDBPyConnection, patient_count: int, seed: int, step_glob: str = ALL_STEPS_GLOB
) -> None:
    """Fill the empty database `db` with ground-truth tables, and with a view for each raw file.

    Only the steps whose file names match `step_glob` run, in the order of their names.
    """
    db.execute(f"SET VARIABLE seed = '{seed}'; SET VARIABLE patient_count = {patient_count}")
    load_catalog(db)
    for step_path in sorted(STEPS_DIRECTORY.glob(step_glob)):
        db.execute(step_path.read_text(encoding="utf-8"))
