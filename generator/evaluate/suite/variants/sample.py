"""Load the part of a partition that variants are made from, and index it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

import duckdb

from generator.evaluate.suite.variants.layout import DatabaseLayout, TableLayout
from generator.evaluate.suite.variants.model import (
    Episode,
    NamedId,
    Patient,
    SourceRow,
    Subject,
    Target,
    to_datetime,
)
from generator.evaluate.suite.variants.row_sampling import (
    SampledRow,
    build_kind_sql,
    sample_table_rows,
)

EXTRA_PATIENT_COUNT = 100  # besides the patients that questions name
YEAR = timedelta(days=365.25)


@dataclass
class Sample:
    """Rows of a partition, grouped into patients and episodes.

    Attributes:
        patients: The patients, by the text of their id.
        rows_by_subject: The events of each kind and item, from any patient.
        once_per_visit_kinds: The kinds that never have an item twice in a visit.
        movable_episodes: The episodes that may be placed at another time, by each table that
            they have rows in, and by each item and annotated text in those rows.
    """

    layout: DatabaseLayout
    now: datetime
    patients: dict[str, Patient] = field(default_factory=dict)
    rows_by_subject: dict[Subject, list[SourceRow]] = field(default_factory=dict)
    once_per_visit_kinds: set[str] = field(default_factory=set)
    movable_episodes: dict[str, list[Episode]] = field(default_factory=dict)
    episode_by_id: dict[NamedId, Episode] = field(default_factory=dict)


def load_sample(
    connection: duckdb.DuckDBPyConnection,
    layout: DatabaseLayout,
    now: datetime,
    targets: Sequence[Target],
) -> Sample:
    """Load the patients that `targets` name, some others, and rows of the items that they name."""
    sample = Sample(layout, now)
    _create_filter_tables(connection, layout, targets)
    _load_patients(connection, sample)
    episode_by_key: dict[tuple[str, object], Episode] = {}
    drug_table = layout.kinds["drug"].table if "drug" in layout.kinds else None
    # Stays come first, so that an event with only an ICU stay's id finds the episode of its visit.
    for table in sorted(layout.tables.values(), key=lambda table: not table.is_structural):
        if table.name in layout.child_tables:
            continue
        is_linked_to_notes = table.name == drug_table
        for sampled in sample_table_rows(connection, table, is_linked_to_notes=is_linked_to_notes):
            if not table.is_structural:
                for subject in sampled.row.subjects:
                    sample.rows_by_subject.setdefault(subject, []).append(sampled.row)
            if sampled.patient in sample.patients:
                _add_row(sample, table, sampled, episode_by_key)
    _load_stay_facts(connection, sample)
    _index_movable_episodes(sample)
    for name, kind in layout.kinds.items():
        if {"visit", "item"} <= kind.roles.keys():
            rows_sql = build_kind_sql(kind, "visit", "item")
            repeats_sql = f"SELECT 1 FROM ({rows_sql}) WHERE visit IS NOT NULL GROUP BY visit, item"
            if not connection.execute(f"{repeats_sql} HAVING count(*) > 1 LIMIT 1").fetchall():
                sample.once_per_visit_kinds.add(name)
    return sample


def _create_filter_tables(
    connection: duckdb.DuckDBPyConnection, layout: DatabaseLayout, targets: Sequence[Target]
) -> None:
    def create_table(name: str, value_type: str, values: Iterable[object]) -> None:
        sql = f"CREATE OR REPLACE TEMP TABLE {name} AS SELECT unnest(?::{value_type}[]) AS value"
        connection.execute(sql, [list(set(values))])

    create_table("named_texts", "VARCHAR", (text for target in targets for text in target.texts))
    create_table("named_times", "TIMESTAMP", (t for target in targets for t in target.exact_times))
    create_table("named_ids", "VARCHAR", (i.value for target in targets for i in target.ids))
    owners_sql = " UNION ".join(
        f'SELECT patient, "{role}"::VARCHAR AS id FROM ({build_kind_sql(kind, *{"patient", role})})'
        for name, role in (
            ("patient", "patient"),
            ("admission", "visit"),
            ("icu_stay", "stay"),
            ("note", "note"),
            ("study", "study"),
            ("study", "image"),
            *((name, "patient") for name in layout.kinds if "patient" not in layout.kinds),
        )
        if (kind := layout.kinds.get(name)) and "patient" in kind.roles
    )
    connection.execute(f"""
        CREATE OR REPLACE TEMP TABLE patient_ids AS
        SELECT patient FROM ({owners_sql}) WHERE patient IS NOT NULL GROUP BY patient
        QUALIFY bool_or(id IN (FROM named_ids))
            OR row_number() OVER (ORDER BY hash(patient), patient) <= {EXTRA_PATIENT_COUNT};
        CREATE OR REPLACE TEMP TABLE sampled_patients AS SELECT patient::VARCHAR FROM patient_ids
    """)
    note_kind = layout.kinds.get("note")
    visits_sql = build_kind_sql(note_kind, "visit") if note_kind else "SELECT NULL AS visit"
    connection.execute(
        "CREATE OR REPLACE TEMP TABLE annotated_visits AS "
        f"SELECT visit::VARCHAR FROM ({visits_sql}) WHERE visit IS NOT NULL"
    )


def _fetch_roles(
    connection: duckdb.DuckDBPyConnection, sample: Sample, kind_name: str, *roles: str
) -> list[Any]:
    """Return the patient and `roles` in each row of a kind that belongs to a sampled patient."""
    if (kind := sample.layout.kinds.get(kind_name)) is None:
        return []
    return connection.execute(
        f"FROM ({build_kind_sql(kind, 'patient', *roles)}) "
        "WHERE patient::VARCHAR IN (FROM sampled_patients) ORDER BY ALL"
    ).fetchall()


def _load_patients(connection: duckdb.DuckDBPyConnection, sample: Sample) -> None:
    for (patient_id,) in connection.execute("FROM patient_ids ORDER BY ALL").fetchall():
        sample.patients[str(patient_id)] = Patient(patient_id, Episode(str(patient_id)))
    for patient_id, sex, birth, death in _fetch_roles(
        connection, sample, "patient", "sex", "birth", "death"
    ):
        patient = sample.patients[str(patient_id)]
        patient.sex = sex
        patient.birth, patient.death = (
            (birth and to_datetime(birth)),
            (death and to_datetime(death)),
        )


def _add_row(
    sample: Sample,
    table: TableLayout,
    sampled: SampledRow,
    episode_by_key: dict[tuple[str, object], Episode],
) -> None:
    """Add a row to its episode, which is created if it is the first."""
    row, patient = sampled.row, sample.patients[sampled.patient]
    ids = [NamedId("visit", sampled.visit)] if sampled.visit else []
    ids += [
        NamedId(role, str(row.values[column]))
        for column, role in table.id_role_by_column.items()
        if role not in ("patient", "entity") and row.values[column] is not None
    ]
    keys: list[object] = [i for i in ids if i.role in ("visit", "stay", "note")]
    is_demographic = table.is_structural and table.kinds.keys() <= {"patient"}
    if row.time and not keys and not is_demographic:
        keys = [row.time.date()]
    episode = patient.record
    if keys:
        if (sampled.patient, keys[0]) in episode_by_key:
            episode = episode_by_key[sampled.patient, keys[0]]
        else:
            patient.episodes.append(episode := Episode(sampled.patient))
        for key in keys:
            episode_by_key.setdefault((sampled.patient, key), episode)
        times = [to_datetime(row.values[c]) for c in table.time_columns if row.values[c]]
        if times := [*times, *filter(None, (row.time, episode.start, episode.end))]:
            episode.start, episode.end = min(times), max(times)
    episode.rows_by_table.setdefault(table.name, []).append(row)
    for named_id in ids:
        episode.ids[named_id] = None
        sample.episode_by_id.setdefault(named_id, episode)


def _load_stay_facts(connection: duckdb.DuckDBPyConnection, sample: Sample) -> None:
    """Set each patient's age, each stay's admission time, and which episodes are final."""
    for kind_name, id_role in (("admission", "visit"), ("icu_stay", "stay")):
        for patient_id, start, stay_id, end, died, age in _fetch_roles(
            connection, sample, kind_name, "time", id_role, "end_time", "died", "age"
        ):
            patient = sample.patients[str(patient_id)]
            episode = sample.episode_by_id.get(NamedId(id_role, str(stay_id)))
            if episode is None or start is None:
                continue
            has_end_time = "end_time" in sample.layout.kinds[kind_name].roles
            episode.is_ongoing |= end is None and has_end_time
            episode.is_final |= episode.is_ongoing or bool(died)
            if kind_name == "admission":
                episode.admission_time = to_datetime(start)
            if patient.age is None and age is not None:
                patient.age = int(age)
                patient.birth = patient.birth or to_datetime(start) - (patient.age + 0.5) * YEAR
    for patient in sample.patients.values():
        for episode in patient.episodes:
            if patient.death and episode.end and episode.end.date() >= patient.death.date():
                episode.is_final = True


def _index_movable_episodes(sample: Sample) -> None:
    episodes_by_text = defaultdict(list)
    for patient in sample.patients.values():
        for episode in patient.episodes:
            if episode.is_final:
                continue
            texts = set(episode.rows_by_table)
            for table, rows in episode.rows_by_table.items():
                is_annotation = bool(sample.layout.tables[table].list_id_columns("note"))
                for row in rows:
                    cells = row.values.values() if is_annotation else (s.item for s in row.subjects)
                    texts.update(cell for cell in cells if isinstance(cell, str))
            for text in texts:
                episodes_by_text[text].append(episode)
    sample.movable_episodes = dict(episodes_by_text)
