"""Create `tb_cxr` and the label tables, whose schema is the same for every X-ray source.

Each source first creates the table `xray_study`, with one row per study. Its columns are
subject_id, hadm_id, study_id, image_id, studydatetime, studyorder, viewposition, image_path, gender
and omission_reason. The last is NULL unless the study cannot be published.
"""

from collections.abc import Collection

from generator.sources.common.build_context import BuildContext
from generator.sources.common.irregularity import Irregularity
from generator.sources.common.layout import INTERNAL_COLUMN_PREFIX, TableSpec
from templates.common.paths import BUILTIN_MAPS_DIRECTORY
from templates.common.sql_quoting import quote_literal
from templates.common.yaml_file import read_yaml
from templates.language.schema_map import Kind

STUDY_COLUMNS_SQL = "subject_id, hadm_id, study_id, image_id, studydatetime, studyorder"
STUDY_TABLE_COLUMNS = (
    *("subject_id", "hadm_id", "study_id", "image_id"),
    *("viewposition", "studydatetime", "studyorder", "image_path"),
)
OMISSION_REASON_COLUMN = f"{INTERNAL_COLUMN_PREFIX}omission_reason"
PATIENT_LABEL_TABLE_SPEC = TableSpec(patient_sql="subject_id", time_sql="studydatetime")


def load_image_kinds() -> dict[str, Kind]:
    """Return the schema map kinds that describe `tb_cxr` and the label tables, by name."""
    return read_yaml(BUILTIN_MAPS_DIRECTORY / "parts" / "xray.yaml").parse_as(dict[str, Kind])


def create_study_table(
    context: BuildContext, excluded_columns: Collection[str] = ()
) -> dict[str, TableSpec]:
    """Create `tb_cxr` from `xray_study`, and return its table spec by table name.

    The omitted studies are declared irregular, so that no question that could count them is asked.
    They are then deleted from `xray_study`, whose other studies are numbered consecutively.
    """
    columns = [column for column in STUDY_TABLE_COLUMNS if column not in excluded_columns]
    reasons = context.db.sql(
        "SELECT DISTINCT omission_reason FROM xray_study WHERE omission_reason NOTNULL ORDER BY 1"
    ).fetchall()
    context.db.execute(f"""
        CREATE OR REPLACE TEMP TABLE xray_study AS
        SELECT * REPLACE (
            if(omission_reason IS NULL AND studyorder IS NOT NULL, row_number() OVER (
                PARTITION BY subject_id, omission_reason ORDER BY studyorder
            ), NULL)::INTEGER AS studyorder
        ) FROM xray_study;
        CREATE TABLE tb_cxr AS
        SELECT {", ".join(columns)}, omission_reason AS {OMISSION_REASON_COLUMN} FROM xray_study;
        DELETE FROM xray_study WHERE omission_reason IS NOT NULL
    """)
    has_times = "studydatetime" in columns
    unknown_columns = tuple({"studyorder"}.intersection(columns))
    irregularities = []
    for (reason,) in reasons:
        condition_sql = f"{OMISSION_REASON_COLUMN} = {quote_literal(reason)}"
        irregularities.append(Irregularity(reason, condition_sql, unknown_columns, "drop"))
        if has_times:
            time_columns = ("studydatetime", *{"hadm_id"}.intersection(columns))
            has_no_time_sql = f"{condition_sql} AND studydatetime IS NULL"
            irregularities.append(Irregularity(reason, has_no_time_sql, time_columns, "drop"))
    spec = TableSpec(
        patient_sql="subject_id",
        time_sql="studydatetime" if has_times else None,
        row_id_column="row_id",
        irregularities=tuple(irregularities),
    )
    return {"tb_cxr": spec}


def create_label_tables(
    context: BuildContext,
    *,
    vocabulary_sql: str,
    pairs_sql: str,
    findings_sql: str,
    verdicts_sql: str,
    ratios_sql: str,
) -> dict[str, TableSpec]:
    """Create the tables of the schema `labels`, and return their table specs by table name.

    The queries run in the order of the parameters, and each may read the earlier tables.

    Args:
        context: The build, whose database has the table `xray_study`.
        vocabulary_sql: Selects (finding, category).
        pairs_sql: Selects (region, finding, category) for each pair that may be asked about.
        findings_sql: Selects (image_id, region, finding, category, abnormal).
        verdicts_sql: Selects (image_id, finding, present).
        ratios_sql: Selects (image_id, ct_ratio, mt_ratio).
    """
    context.db.execute(f"""
        CREATE TABLE labels.vocabulary AS SELECT finding, category::VARCHAR AS category
        FROM ({vocabulary_sql}) AS vocabulary_rows(finding, category);

        CREATE TABLE labels.pairs (region VARCHAR, finding VARCHAR, category VARCHAR);
        INSERT INTO labels.pairs {pairs_sql};

        CREATE TABLE labels.findings AS
        SELECT {STUDY_COLUMNS_SQL}, region::VARCHAR AS region, finding,
            category::VARCHAR AS category, abnormal::INTEGER AS abnormal
        FROM ({findings_sql}) AS finding_rows(image_id, region, finding, category, abnormal)
        JOIN xray_study USING (image_id);

        CREATE TABLE labels.verdicts AS
        SELECT {STUDY_COLUMNS_SQL}, finding, present::INTEGER AS present
        FROM ({verdicts_sql}) AS verdict_rows(image_id, finding, present)
        JOIN xray_study USING (image_id);

        CREATE TABLE labels.studies AS
        SELECT {STUDY_COLUMNS_SQL}, viewposition, gender, ct_ratio::DOUBLE AS ct_ratio,
            mt_ratio::DOUBLE AS mt_ratio
        FROM xray_study
        LEFT JOIN ({ratios_sql}) AS ratio_rows(image_id, ct_ratio, mt_ratio) USING (image_id)
    """)
    return {
        "labels.vocabulary": TableSpec(),
        "labels.pairs": TableSpec(),
        "labels.findings": PATIENT_LABEL_TABLE_SPEC,
        "labels.verdicts": PATIENT_LABEL_TABLE_SPEC,
        "labels.studies": PATIENT_LABEL_TABLE_SPEC,
    }
