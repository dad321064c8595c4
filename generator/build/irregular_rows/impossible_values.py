"""Find the values that no patient can have, by fixed limits and by the patient's other data."""

from collections.abc import Mapping
from math import isfinite
from typing import NamedTuple

from generator.build.irregular_rows.kind_rows import Findings, KindRows, create_temporary_table
from generator.sources.common.build_context import BuildContext
from generator.sources.common.value_limits import Limits, load_value_limits
from templates.common.sql_quoting import quote_literal

# In any other kind, only the items that have a measure's name are judged.
MEASURED_KINDS = ("vital", "lab", "weight", "height", "drug", "intake", "output")
# One of these is a sentinel if the item's other values have another sign, or are much smaller.
SENTINELS = (-1, -9, -99, *(sign * (10**digits - 1) for digits in range(3, 11) for sign in (1, -1)))
SENTINEL_RATIO = 10
ADULT_AGE = 18
MEAN_PRESSURE_MARGIN_MMHG = 20  # the readings of one moment can come from two devices
USUAL_HEIGHT_RANGE_SQL = "140 AND 200"  # in centimetres
_VALUE_ROLES = ("value", "dose_text")
_LIMITS_JOIN_SQL = """JOIN _value_limit AS limits
    ON limits.item IS NOT DISTINCT FROM e.item::VARCHAR
    AND limits.unit IS NOT DISTINCT FROM e.unit::VARCHAR"""


class ChangeLimit(NamedTuple):
    """The greatest possible ratio between two readings of an adult within `day_count` days."""

    ratio: float
    day_count: int


# Pounds for kilograms are a ratio of 2.2.
CHANGE_LIMIT_BY_MEASURE = {"weight": ChangeLimit(1.8, 30), "height": ChangeLimit(1.2, 3650)}


def find_impossible_values(context: BuildContext, kinds: Mapping[str, KindRows]) -> Findings:
    """Find the impossible values of each kind that has measurements or amounts."""
    context.db.execute("""
        CREATE TEMP TABLE _adult_size (
            kind VARCHAR, measure VARCHAR, row_id BIGINT, patient VARCHAR, time TIMESTAMP,
            size DOUBLE
        )
    """)
    for rows in kinds.values():
        if not rows.has_roles("value") or rows.name == "cost":
            continue
        measures, has_impossible_values = _create_limits_table(context, rows)
        if has_impossible_values:
            yield from _find_values_outside_limits(rows)
        for measure in sorted(measures & CHANGE_LIMIT_BY_MEASURE.keys()):
            yield from _find_impossible_sizes(context, rows, measure, kinds.get("admission"))
        if {"systolic blood pressure", "diastolic blood pressure"} <= measures:
            yield from _find_impossible_pressures(context, rows)
    yield from _find_impossible_proportions(context, kinds)


def _find_values_outside_limits(rows: KindRows) -> Findings:
    """Clear the values outside their limits, except those that another specimen could have."""
    is_sentinel_sql = "list_contains(sentinels, value::DOUBLE)"
    rows_sql = f"""SELECT row_id FROM {rows.build_rows_sql()} AS e {_LIMITS_JOIN_SQL}
        WHERE (value NOT BETWEEN low AND high OR (value > gap_low AND value < gap_high)
            OR {is_sentinel_sql})"""
    if rows.name == "lab":
        # A test's name need not say that it is of urine, where a sodium of 10 mmol/L is real.
        is_concentration_sql = (
            f"(value > 0 AND contains(e.unit::VARCHAR, '/') AND NOT {is_sentinel_sql})"
        )
        yield from rows.find_rows(
            "a concentration that is impossible in blood",
            f"{rows_sql} AND {is_concentration_sql}",
            _VALUE_ROLES,
        )
        rows_sql += f" AND {is_concentration_sql} IS NOT TRUE"
    yield from rows.find_rows("an impossible value", rows_sql, _VALUE_ROLES, "clear")


def _create_limits_table(context: BuildContext, rows: KindRows) -> tuple[set[str], bool]:
    """Create `_value_limit` for the items and units of `rows` that need a further check.

    Return the measures of the items, and whether any value is outside its fixed limits.
    """
    groups = context.db.execute(f"""
        SELECT item::VARCHAR, unit::VARCHAR, any_value(low) FILTER (sentinel IS NULL),
            any_value(high) FILTER (sentinel IS NULL), list(sentinel) FILTER (sentinel IS NOT NULL)
        FROM (
            SELECT item, unit, min(value) AS low, max(value) AS high, CASE
                WHEN value > -1 AND value < 999 THEN NULL
                WHEN NOT isfinite(value) OR list_contains({list(SENTINELS)}, value) THEN value
            END AS sentinel
            FROM (SELECT item, unit, value::DOUBLE AS value FROM {rows.build_rows_sql()})
            WHERE value IS NOT NULL GROUP BY ALL
        ) GROUP BY ALL
    """).fetchall()
    limit_rows, measures, has_impossible_values = [], set(), False
    for item, unit, min_value, max_value, candidates in groups:
        limits = load_value_limits().find_limits(rows.name, item, unit)
        if rows.name not in MEASURED_KINDS and not limits.measure:
            continue
        extremes = [] if min_value is None else [min_value, max_value]
        sentinels = [
            value for value in candidates or () if _is_sentinel(value, item, extremes, limits)
        ]
        is_violated = bool(sentinels) or any(not limits.low <= x <= limits.high for x in extremes)
        is_violated |= bool(extremes) and min_value < limits.gap[1] and max_value > limits.gap[0]
        has_impossible_values |= is_violated
        if limits.measure:
            measures.add(limits.measure)
        if is_violated or limits.measure:
            cells = [
                item,
                unit,
                limits.measure,
                limits.low,
                limits.high,
                limits.factor,
                *limits.gap,
            ]
            limit_rows.append(", ".join(map(_format_cell, [*cells, sentinels])))
    if limit_rows:
        context.db.execute(f"""
            CREATE OR REPLACE TEMP TABLE _value_limit (
                item VARCHAR, unit VARCHAR, measure VARCHAR, low DOUBLE, high DOUBLE, factor DOUBLE,
                gap_low DOUBLE, gap_high DOUBLE, sentinels DOUBLE[]
            );
            INSERT INTO _value_limit VALUES ({"), (".join(limit_rows)})
        """)
    return measures, has_impossible_values


def _format_cell(value: object) -> str:
    return "NULL" if value is None else quote_literal(str(value))


def _is_sentinel(value: float, item: str | None, extremes: list[float], limits: Limits) -> bool:
    """Return whether `value`, one of `SENTINELS`, cannot be real, given the item's other values."""
    if not (isfinite(value) and limits.low <= value <= limits.high):
        return True
    if not extremes:
        return False
    if value < 0 <= extremes[0] and not load_value_limits().is_signed(item or ""):
        return True
    return abs(value) > 99 and abs(value) > SENTINEL_RATIO * max(map(abs, extremes))


def _find_impossible_sizes(
    context: BuildContext, rows: KindRows, measure: str, admissions: KindRows | None
) -> Findings:
    """Find the weights or heights that contradict the patient's age or other readings."""
    age_sql = """if(
        life.patient IN (SELECT patient FROM _life_conflict WHERE role = 'birth')
            OR NOT isfinite(life.birth),
        NULL, date_sub('year', life.birth, e.time))"""
    if admissions and admissions.has_roles("age"):
        age_sql = f"""coalesce({age_sql}, (
            SELECT first(a.age + date_sub('year', a.time, coalesce(e.time, a.time))
                ORDER BY a.visit = e.visit DESC, a.time, a.age)
            FROM {admissions.build_rows_sql()} AS a
            WHERE a.patient = e.patient AND a.age IS NOT NULL
        ))"""
    reading_count = create_temporary_table(
        context,
        "_size",
        f"""SELECT row_id, e.patient, e.time, e.unit, value * coalesce(factor, 1) AS size,
            factor IS NOT NULL AS is_converted, {age_sql} AS age
        FROM {rows.build_rows_sql()} AS e {_LIMITS_JOIN_SQL}
        LEFT JOIN _life AS life ON life.patient = e.patient::VARCHAR
        WHERE measure = '{measure}' AND value IS NOT NULL""",
    )
    if not reading_count:
        return
    age_ranges = sorted(load_value_limits().measures[measure].by_age.items(), reverse=True)
    cases_sql = " ".join(
        f"WHEN age >= {age} THEN size NOT BETWEEN {low} AND {high}"
        for age, (low, high) in age_ranges
    )
    is_impossible_sql = f"(is_converted AND CASE {cases_sql} END) IS TRUE"
    yield from rows.find_rows(
        "a value that is impossible at the patient's age",
        f"SELECT row_id FROM _size WHERE {is_impossible_sql}",
        _VALUE_ROLES,
        "clear",
    )
    context.db.execute(f"""
        INSERT INTO _adult_size
        SELECT {quote_literal(rows.name)}, '{measure}', row_id, patient, time, size
        FROM _size WHERE age >= {ADULT_AGE} AND is_converted
    """)
    # A reading stands only if it agrees with most of those around it, itself included.
    ratio, day_count = CHANGE_LIMIT_BY_MEASURE[measure]
    yield from rows.find_rows(
        "a value that contradicts the patient's other readings",
        f"""SELECT row_id FROM _size
        WHERE age >= {ADULT_AGE} AND time IS NOT NULL AND NOT {is_impossible_sql}
        WINDOW nearby AS (
            PARTITION BY patient, is_converted ORDER BY time
            RANGE BETWEEN INTERVAL {day_count} DAY PRECEDING AND INTERVAL {day_count} DAY FOLLOWING
        )
        QUALIFY size > {ratio} * quantile_disc(size, 0.5) OVER nearby
            OR size * {ratio} < -quantile_disc(-size, 0.5) OVER nearby""",
        _VALUE_ROLES,
        "clear",
    )


def _find_impossible_proportions(context: BuildContext, kinds: Mapping[str, KindRows]) -> Findings:
    """Find an adult's weight and height, taken together, that no body has or that look swapped."""
    min_index, max_index = load_value_limits().measures["body mass index"].by_age[ADULT_AGE]
    min_height, _ = load_value_limits().measures["height"].by_age[ADULT_AGE]
    # An impossible height casts doubt on the weight only if that could be the height.
    pair_count = create_temporary_table(
        context,
        "_impossible_proportion",
        f"""SELECT unnest([weight.kind, height.kind]) AS kind,
            unnest([weight.row_id, height.row_id]) AS row_id
        FROM _adult_size AS weight JOIN _adult_size AS height USING (patient, time)
        WHERE weight.measure = 'weight' AND height.measure = 'height'
            AND weight.size / pow(height.size / 100, 2) NOT BETWEEN {min_index} AND {max_index}
            AND (height.size >= {min_height} OR weight.size BETWEEN {USUAL_HEIGHT_RANGE_SQL})""",
    )
    for name, rows in kinds.items():
        if pair_count and rows.has_roles("value"):
            yield from rows.find_rows(
                "a weight and height that contradict each other",
                f"SELECT row_id FROM _impossible_proportion WHERE kind = {quote_literal(name)}",
                _VALUE_ROLES,
                "clear",
            )


def _find_impossible_pressures(context: BuildContext, rows: KindRows) -> Findings:
    """Find the blood pressures of one moment that are not in the order diastolic, mean, systolic.

    If the other two are in order, they outweigh a mean that is outside them.
    """
    readings_sql = f"""
        SELECT row_id, patient, time, value * coalesce(factor, 1) AS pressure, measure[1] AS initial
        FROM {rows.build_rows_sql()} AS e {_LIMITS_JOIN_SQL}
        WHERE measure LIKE '% blood pressure'"""
    moment_count = create_temporary_table(
        context,
        "_pressure_conflict",
        f"""FROM (
            SELECT patient, time,
                min(if(initial = 'd', pressure, NULL)) AS diastolic,
                max(if(initial = 's', pressure, NULL)) AS systolic,
                min(if(initial = 'm', pressure, NULL)) > systolic + {MEAN_PRESSURE_MARGIN_MMHG}
                    OR max(if(initial = 'm', pressure, NULL))
                        < diastolic - {MEAN_PRESSURE_MARGIN_MMHG} AS has_outlying_mean
            FROM ({readings_sql}) GROUP BY patient, time
        ) WHERE diastolic > systolic OR has_outlying_mean""",
    )
    if moment_count:
        yield from rows.find_rows(
            "blood pressures that contradict each other",
            f"""SELECT row_id
            FROM ({readings_sql} AND time IN (SELECT time FROM _pressure_conflict))
            JOIN _pressure_conflict USING (patient, time)
            WHERE if(initial = 'm', has_outlying_mean, (diastolic <= systolic) IS NOT TRUE)""",
            _VALUE_ROLES,
            "clear",
        )
