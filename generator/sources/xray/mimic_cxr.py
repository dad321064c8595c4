"""Attach MIMIC-CXR-JPG's studies and Chest ImaGenome's labels to a MIMIC-IV database."""

from dataclasses import replace
from pathlib import Path

from generator.sources.common.build_context import BuildContext
from generator.sources.common.layout import SourceLayout
from generator.sources.xray import imagenome
from generator.sources.xray.studies import create_study_table, load_image_kinds
from generator.tabular.table_reader import TableReader
from templates.common.errors import EhrqaError

METADATA_FILENAME = "mimic-cxr-2.0.0-metadata.csv.gz"
IMAGE_PATH_SQL = (
    "format('files/p{}/p{}/s{}/{}.jpg', subject_id // 1000000, subject_id, study_id, dicom_id)"
)
METADATA_COLUMN_TYPES = {
    "dicom_id": "VARCHAR",
    "subject_id": "BIGINT",
    "study_id": "BIGINT",
    "ViewPosition": "VARCHAR",
    "StudyDate": "DATE",
    "StudyTime": "DOUBLE",
}


def prepare_attachment(context: BuildContext) -> None:
    """Load the image metadata, and prioritize the patients who have a labeled frontal image.

    Raises:
        EhrqaError: The source is not MIMIC-IV, or a required file is missing.
    """
    if context.options.source != "mimic-iv":
        raise EhrqaError(
            "--cxr and --imagenome require --source mimic-iv, because they describe MIMIC-IV's "
            "patients. For other labels, use --source image-labels."
        )
    reader = TableReader(context.db, _find_metadata_file(context.options.cxr))
    reader.load_table(
        reader.list_tables()[0],
        METADATA_COLUMN_TYPES,
        target_table="cxr_metadata",
        key_columns=["dicom_id"],
    )
    if context.options.imagenome:
        paths = imagenome.locate_dataset(context.options.imagenome)
        imagenome.create_labeled_image_table(context, paths)
    else:
        context.db.execute("""
            CREATE TEMP TABLE labeled_image AS
            SELECT dicom_id AS image_id, false AS is_gold FROM cxr_metadata
        """)
        context.notices.append("No --imagenome, so no labels: image templates are left out.")
    # StudyTime is HHMMSS.fff without leading zeros. It is truncated, because rounding could give
    # second 60. `is_gold` is NULL for an image without labels.
    context.db.execute(f"""
        CREATE TEMP TABLE cxr_image AS
        SELECT subject_id, study_id, dicom_id AS image_id, {IMAGE_PATH_SQL} AS image_path, is_gold,
            lower(ViewPosition) AS viewposition, StudyTime AS exact_time,
            lower(ViewPosition) IN ('ap', 'pa') IS TRUE AS is_frontal,
            StudyDate + try_strptime(printf('%06d', floor(StudyTime)::BIGINT), '%H%M%S')::TIME
                AS studydatetime
        FROM cxr_metadata LEFT JOIN labeled_image ON image_id = dicom_id
    """)
    context.prioritize_patients(
        "SELECT DISTINCT subject_id FROM cxr_image WHERE is_frontal AND is_gold IS NOT NULL"
    )


def attach_tables(context: BuildContext, layout: SourceLayout) -> SourceLayout:
    """Create `tb_cxr` and any label tables, and return `layout` extended with them."""
    _select_study_images(context)
    _link_admissions(context, layout)
    imagenome_path = context.options.imagenome
    paths = imagenome.locate_dataset(imagenome_path) if imagenome_path else None
    if paths:
        imagenome.load_mentions(context, paths)
    table_specs = create_study_table(context)
    if not context.count_rows("xray_study"):
        context.notices.append("No patient of the cohort has a usable chest X-ray study.")
    elif paths:
        table_specs |= imagenome.create_labels(context, paths)
    # A study from the emergency department must not reveal an admission that starts after "now".
    unlink_statements = tuple(
        f"UPDATE {table} SET hadm_id = NULL WHERE hadm_id NOT IN (SELECT hadm_id FROM admissions)"
        for table, spec in table_specs.items()
        if spec.patient_sql
    )
    return replace(
        layout.with_tables(table_specs, load_image_kinds(), unlink_statements),
        image_directory=_find_metadata_file(context.options.cxr).parent,
    )


def _find_metadata_file(cxr_path: Path | None) -> Path:
    if cxr_path is None:
        raise EhrqaError(
            "--imagenome needs --cxr, because the study times are in MIMIC-CXR-JPG's "
            f"{METADATA_FILENAME}."
        )
    if cxr_path.is_file():
        return cxr_path
    for pattern in ("*metadata.*", "*/*metadata.*"):
        if matches := [path for path in cxr_path.glob(pattern) if not path.name.startswith(".")]:
            return min(matches)
    raise EhrqaError(
        f"{cxr_path}: {METADATA_FILENAME} was not found. "
        "Set --cxr to that file or to its directory."
    )


def _select_study_images(context: BuildContext) -> None:
    """Create `selected_image` with one image per study: gold, or else the first labeled frontal."""
    # Dropped rows are counted under the name of the created table, so it is renamed afterwards.
    context.create_filtered_table(
        "tb_cxr",
        """
        SELECT *, row_number() OVER (
            PARTITION BY coalesce(study_id::VARCHAR, image_id)
            ORDER BY is_frontal DESC, is_gold DESC NULLS LAST, studydatetime, exact_time, image_id
        ) AS image_rank, CASE
            WHEN NOT is_frontal THEN 'not a frontal image'
            WHEN is_gold IS NULL THEN 'no scene graph'
            WHEN study_id IS NULL OR studydatetime IS NULL THEN 'no study id or time'
        END AS omission_reason
        FROM cxr_image WHERE subject_id IN (FROM cohort)
        """,
        {
            "not a frontal image": "image_rank > 1 AND NOT is_frontal",
            "another image of the study is kept": "image_rank > 1",
        },
    )
    context.db.execute("ALTER TABLE tb_cxr RENAME TO selected_image")


def _link_admissions(context: BuildContext, layout: SourceLayout) -> None:
    """Create `xray_study`, linking each study to the admission or transfer that contains its time.

    If several do, an admission takes precedence over a transfer, and then the latest start.
    """
    intervals_sql = """
        SELECT subject_id, hadm_id, admittime AS start_time, dischtime AS end_time, 1 AS priority
        FROM admissions"""
    if "transfers" in layout.tables:
        intervals_sql += """
            UNION ALL SELECT subject_id, hadm_id, intime, outtime, 0
            FROM transfers SEMI JOIN admissions USING (hadm_id)"""
    context.db.execute(f"""
        CREATE TEMP TABLE xray_study AS
        WITH study_admissions AS (
            SELECT image_id, max((priority, start_time, hadm_id))[3] AS hadm_id
            FROM selected_image JOIN ({intervals_sql}) USING (subject_id)
            WHERE studydatetime BETWEEN start_time AND end_time
            GROUP BY image_id
        )
        SELECT selected_image.*, hadm_id, gender,
            row_number() OVER (
                PARTITION BY subject_id ORDER BY studydatetime, study_id
            )::INTEGER AS studyorder
        FROM selected_image JOIN patients USING (subject_id)
        LEFT JOIN study_admissions USING (image_id)
    """)
