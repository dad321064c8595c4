"""Create eICU's `intakeoutput` table, whose source mixes volumes with totals and other numbers."""

from generator.sources.common.build_context import BuildContext
from generator.sources.common.irregularity import Irregularity, RecordGap
from generator.sources.common.layout import INTERNAL_COLUMN_PREFIX
from generator.sources.common.raw_loader import RawTableLoader, build_column_types
from generator.sources.eicu.event_queries import (
    CATEGORY_COLUMN,
    EVENT_COLUMNS_SQL,
    NO_PATIENT_DROP_RULES,
    POSSIBLE_UNIT_STAYS_SQL,
    STAY_TIME_RANGE_SQL,
    build_event_table_spec,
    build_outside_unit_irregularity,
    load_event_table,
)
from generator.sources.eicu.stays import MIN_TIME_COLUMN

_MASS_UNIT_PATTERN = r"(mcg|ug|mg|gm?|grams?|units?|meq|mmol|kcal)"
# A label has the first category whose pattern matches anywhere in it. The default is "volume".
PATTERN_BY_CATEGORY = {
    # A fluid's own description can hold any of the other patterns.
    "volume": r"^volume( infused)? ?\(ml\)",
    "count": (
        r"occurr?[ea]nce|\bcounts?\b|number|unmeasured|# of|\bno\. of|\(#\)|#$|\btimes\b|episodes?"
        r"|frequency|incontinen(t|ce)( of)?( urine| stool)?$"
    ),
    "dose": (
        rf"\({_MASS_UNIT_PATTERN}[)/]|(^|[^\d ] )(in )?{_MASS_UNIT_PATTERN}(/\w+)*$|\bdoses?\b"
        r"|\brate\b|\b(ml|cc) ?(/|per) ?(h|kg|min)"
    ),
    "other number": (
        r"(^|[^\d ]) ?%|percent|eaten|calories|\bscore\b|\bscale\b|attempts|demands|\bweight\b"
        r"|\((kg|lbs?|cm|mmhg)\)|bladder scan|variance|residual( volume| amount)?( \(ml\))?$"
    ),
    "total": (
        r"total|cumulative|\b(8|12|24) ?-?(h|hrs?|hours?)\b|\bshift\b|\bnet\b|balance"
        r"|^(hourly |daily )?(in|out|intake|output)( \(ml\))?$"
    ),
}
NOT_TOTAL_PATTERN = r"total (parenteral|nutrient|lumen)"
# Groups of labels that can record the same fluid. A group's total, such as "Nutrition Total", is an
# ordinary volume in a stay that has no other label of the group.
PATTERN_BY_FLUID_GROUP = {
    "flush": r"flush",
    "nutrition": r"nutrition|feed|enteral|formula|[tp]pn",
    "colloid": r"colloid|albumin|hespan",
    "chest tube": r"chest ?tube|pleural|mediastinal|\bct\b",
    "wound vac": r"wound vac",
    "drain": r"drain|\bjp\b|bulb",
    "stool": r"stool|bowel|\bbms?\b|diarrhea|fecal|rectal",
    "emesis": r"emesis|vomit",
    "urine": r"urin|void|foley|catheter|diaper|incontinen",
    "other": r"^othe?r",
}
# Stool and emesis are charted either in millilitres or as a count. Smaller values are counts.
MIN_STOOL_OR_EMESIS_ML = 10
ROUNDING_TOLERANCE_ML = 1

_GROUP_COLUMN = f"{INTERNAL_COLUMN_PREFIX}fluid_group"
_VALUE_COLUMNS = ("cellpath", "celllabel", "cellvaluenumeric")
_ALL_COLUMNS = (*_VALUE_COLUMNS, "intakeoutputtime")

INTAKE_OUTPUT_TABLE_SPEC = build_event_table_spec(
    "intakeoutput",
    "intakeoutputtime",
    (*_VALUE_COLUMNS, "direction"),
    irregularities=(
        Irregularity(
            "a fluid total that the other rows do not add up to",
            f"{CATEGORY_COLUMN} = 'total'",
            (*_ALL_COLUMNS, "patientunitstayid"),
            "drop",
            (MIN_TIME_COLUMN, "intakeoutputtime"),
            POSSIBLE_UNIT_STAYS_SQL,
        ),
        Irregularity(
            "a count of occurrences instead of a volume",
            f"{CATEGORY_COLUMN} = 'count'",
            _VALUE_COLUMNS,
            "drop",
            possible_values_sql={
                "celllabel": f"""SELECT list(DISTINCT celllabel) FROM intakeoutput
                    WHERE {_GROUP_COLUMN} = r.{_GROUP_COLUMN} AND direction = r.direction
                        AND celllabel IS NOT NULL"""
            },
        ),
        Irregularity(
            "a dose or a rate instead of a volume",
            f"{CATEGORY_COLUMN} = 'dose'",
            _VALUE_COLUMNS,
            "drop",
        ),
        Irregularity(
            "a number that may not be a volume of intake or output",
            f"{CATEGORY_COLUMN} IN ('other number', 'dialysis')",
            action="drop",
        ),
        Irregularity(
            "a fluid with no direction",
            "direction IS NULL OR (direction = 'output' AND contains(cellpath, 'blood product'))",
            ("direction",),
            "drop",
        ),
        Irregularity(
            "a fluid with no volume",
            f"{CATEGORY_COLUMN} = 'volume' AND (cellvaluenumeric >= 0) IS NOT TRUE",
            ("cellvaluenumeric",),
        ),
        build_outside_unit_irregularity("intakeoutputtime"),
    ),
    gaps=(
        RecordGap(
            "a stay with no intake or no output records",
            f"""SELECT {EVENT_COLUMNS_SQL}, direction, 'ml' AS cellunit
            FROM patient CROSS JOIN unnest(['intake', 'output']) AS directions(direction)
            ANTI JOIN intakeoutput USING (patienthealthsystemstayid, direction)""",
            _ALL_COLUMNS,
            STAY_TIME_RANGE_SQL,
        ),
        RecordGap(
            "a fluid that only `intaketotal` or `outputtotal` includes",
            "FROM _unlisted_fluid",
            _VALUE_COLUMNS,
        ),
    ),
)


def create_intake_output_table(context: BuildContext, loader: RawTableLoader) -> None:
    """Create `intakeoutput`. Requires the table `patient`."""
    rows_sql = load_event_table(
        loader,
        "intakeoutput",
        "intakeoutputoffset",
        build_column_types(doubles="cellvaluenumeric", strings="cellpath celllabel"),
        build_column_types(doubles="intaketotal outputtotal"),
    )
    _classify_rows(context, rows_sql)
    _create_unlisted_fluid_table(context)
    itemized_sum_sql = "sum(cellvaluenumeric) FILTER (category = 'volume')"
    same_stay_sql = "PARTITION BY patienthealthsystemstayid, direction"
    context.create_filtered_table(
        "intakeoutput",
        "FROM raw.fluid",
        {
            "a body weight": "section = 'weight'",
            **NO_PATIENT_DROP_RULES,
            "nothing was given or passed": (
                "cellvaluenumeric = 0 AND (direction = 'intake' OR category <> 'volume')"
            ),
            "a total of other rows": f"""category = 'total' AND time IS NOT NULL
                AND {ROUNDING_TOLERANCE_ML} > least(
                    abs(cellvaluenumeric - {itemized_sum_sql} OVER ({same_stay_sql}, time)),
                    abs(cellvaluenumeric - {itemized_sum_sql} OVER ({same_stay_sql} ORDER BY time
                        RANGE INTERVAL '23:59:00' PRECEDING)))""",
        },
        f"""{EVENT_COLUMNS_SQL}, path AS cellpath, label AS celllabel, cellvaluenumeric,
        time AS intakeoutputtime, 'ml' AS cellunit, direction,
        category AS {CATEGORY_COLUMN}, fluid_group AS {_GROUP_COLUMN}""",
    )


def _build_first_match_sql(text_sql: str, pattern_by_name: dict[str, str]) -> str:
    """Return SQL for the first name whose pattern matches anywhere in `text_sql`, or NULL."""
    when_clauses = " ".join(
        f"WHEN regexp_matches({text_sql}, '{pattern}') THEN '{name}'"
        for name, pattern in pattern_by_name.items()
    )
    return f"CASE {when_clauses} END"


def _classify_rows(context: BuildContext, rows_sql: str) -> None:
    """Create `raw.fluid`: the rows with their label, direction, category and fluid group."""
    category_sql = _build_first_match_sql(
        f"regexp_replace(label, '{NOT_TOTAL_PATTERN}', '')", PATTERN_BY_CATEGORY
    )
    context.db.execute(rf"""
        CREATE TABLE raw.fluid AS
        WITH labels AS (
            SELECT cellpath, celllabel, plain(cellpath) AS path,
                plain(coalesce(celllabel, nullif(trim(string_split(path, '|')[-1]), ''))) AS label,
                regexp_extract(path, '\|(intake|output|dialysis|weight)( \(ml\))?\|', 1) AS section,
                CASE WHEN section IN ('intake', 'output') THEN section
                    WHEN section = 'dialysis' THEN MAP {{'in': 'intake', 'out': 'output'}}[label]
                END AS direction,
                if(section = 'dialysis', section, coalesce({category_sql}, 'volume'))
                    AS label_category,
                {_build_first_match_sql("label", PATTERN_BY_FLUID_GROUP)} AS fluid_group
            FROM (SELECT DISTINCT cellpath, celllabel FROM raw.intakeoutput)
        )
        SELECT events.*, path, label, section, direction, fluid_group, CASE
            WHEN label_category = 'volume' AND fluid_group IN ('stool', 'emesis')
                AND cellvaluenumeric >= 0 AND cellvaluenumeric < {MIN_STOOL_OR_EMESIS_ML}
                THEN 'count'
            WHEN label_category = 'total' AND fluid_group IS NOT NULL
                AND NOT regexp_matches(label, '\d|shift|cumulative|daily')
                AND min(label) OVER same_group = max(label) OVER same_group
                THEN 'volume'
            ELSE label_category
        END AS category
        FROM ({rows_sql}) AS events JOIN labels
            ON labels.cellpath IS NOT DISTINCT FROM events.cellpath
            AND labels.celllabel IS NOT DISTINCT FROM events.celllabel
        WINDOW same_group AS (PARTITION BY patienthealthsystemstayid, direction, fluid_group)
    """)


def _create_unlisted_fluid_table(context: BuildContext) -> None:
    """Create `_unlisted_fluid`, with a row for each time whose total exceeds the sum of its rows.

    Every row repeats the totals that were charted at its time, which include rows that eICU omits.
    """
    context.db.execute(f"""
        CREATE TABLE _unlisted_fluid AS
        SELECT {EVENT_COLUMNS_SQL}, time AS intakeoutputtime, total_direction AS direction,
            'ml' AS cellunit
        FROM raw.fluid, unnest(['intake', 'output']) AS directions(total_direction)
        WHERE time IS NOT NULL GROUP BY ALL
        HAVING max(if(total_direction = 'intake', intaketotal, outputtotal))
            > sum(if(section = total_direction, cellvaluenumeric, 0)) + {ROUNDING_TOLERANCE_ML}
    """)
