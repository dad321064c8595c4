"""Link MIMIC's events to the admission and the ICU stay during which they took place."""


def build_link_admissions_sql(relation_sql: str, start_sql: str, end_sql: str | None = None) -> str:
    """Return a relation of the rows of `relation_sql`, with missing or unknown `hadm_id`s repaired.

    Such a row gets the only admission that contains the whole period from `start_sql` to `end_sql`,
    which defaults to `start_sql`. If there is none, the row is unchanged.
    """
    stays_sql = "SELECT subject_id, hadm_id, admittime, dischtime FROM raw.admissions"
    return _build_link_sql(relation_sql, "hadm_id", stays_sql, start_sql, end_sql or start_sql)


def build_link_icu_stays_sql(relation_sql: str, time_sql: str) -> str:
    """Return a relation of the rows of `relation_sql`, with `stay_id` and `hadm_id` repaired."""
    stays_sql = "SELECT subject_id, stay_id, intime, outtime FROM raw.icustays"
    events_sql = _build_link_sql(relation_sql, "stay_id", stays_sql, time_sql, time_sql)
    # An ICU stay belongs to one admission.
    events_sql = f"""(
        SELECT events.* REPLACE (coalesce(icustays.hadm_id, events.hadm_id) AS hadm_id)
        FROM {events_sql} AS events LEFT JOIN icustays USING (subject_id, stay_id))"""
    return build_link_admissions_sql(events_sql, time_sql)


def _build_link_sql(
    relation_sql: str, id_column: str, stays_sql: str, start_sql: str, end_sql: str
) -> str:
    stays_sql = f"({stays_sql}) AS stay(subject_id, id, stay_start, stay_end)"
    return f"""(
        SELECT events.* REPLACE (CASE
            WHEN referenced.id IS NULL AND {end_sql} <= latest.stay_end
                AND (latest.previous_end >= {start_sql}) IS NOT TRUE THEN latest.id
            ELSE events.{id_column}
        END AS {id_column})
        FROM {relation_sql} AS events
        LEFT JOIN (SELECT subject_id, id FROM {stays_sql}) AS referenced
            ON referenced.subject_id = events.subject_id AND referenced.id = events.{id_column}
        ASOF LEFT JOIN (
            SELECT *, max(stay_end) OVER (
                PARTITION BY subject_id ORDER BY stay_start
                RANGE BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW EXCLUDE CURRENT ROW
            ) AS previous_end
            FROM {stays_sql}
            QUALIFY row_number() OVER (
                PARTITION BY subject_id, stay_start ORDER BY stay_end DESC, id) = 1
        ) AS latest ON latest.subject_id = events.subject_id AND {start_sql} >= latest.stay_start
    )"""
