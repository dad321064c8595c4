"""Read any table of whole-image labels. The result has no regions and no clinical tables."""

from collections.abc import Collection, Mapping
from pathlib import Path

import polars as pl

from generator.sources.common.build_context import BuildContext
from generator.sources.common.layout import SourceLayout, TableSpec
from generator.sources.common.sql_fragments import INTEGER_ID_PATTERN
from generator.sources.xray.label_columns import load_label_rows
from generator.sources.xray.label_verdicts import create_verdict_table
from generator.sources.xray.studies import create_label_tables, create_study_table, load_image_kinds
from templates.common.errors import EhrqaError
from templates.language.schema_map import Kind, SchemaMap

FIRST_STUDY_ID = 50_000_001
IMAGE_GLOBS = ("images*/*", "images*/images/*")
LATERAL_VIEW_PATTERN = r"\b(lateral|lat|l|ll|rl)\b"
ORDER_ROLES = ("position", "time")  # the roles that order a patient's studies, by precedence


def read_source(context: BuildContext) -> SourceLayout:
    """Read the label table that `--data` names, and return the layout of its tables."""
    path = context.options.data_path
    if path.is_dir():
        raise EhrqaError(f"{path}: this is a directory. Set --data to the label table's file.")
    return read_label_table(context, path, "image-labels", {})


def read_label_table(
    context: BuildContext, path: Path, map_name: str, finding_renames: Mapping[str, str]
) -> SourceLayout:
    """Sample the cohort from the label table at `path`, and return the layout of its tables.

    `map_name` names the schema map. The keys of `finding_renames` are in lower case.
    """
    columns = load_label_rows(context, path)
    create_verdict_table(context, path, columns)
    for old_name, new_name in finding_renames.items():
        context.db.execute(
            "UPDATE label_verdict SET finding = ? WHERE finding = ?", [new_name, old_name]
        )
    order_roles = [role for role in ORDER_ROLES if role in columns.roles]
    _create_image_table(context, path)
    _select_study_images(context, order_roles)
    _assign_study_ids(context, has_order=bool(order_roles))
    _report_patients_without_studies(context)
    context.sample_cohort(
        "SELECT subject_id FROM label_study WHERE omission_reason IS NULL", default_size=None
    )
    _resolve_image_paths(context, path.parent)

    has_times = "time" in columns.roles
    excluded_columns = ["hadm_id"]
    if not has_times:
        excluded_columns.append("studydatetime")
    if not order_roles:
        excluded_columns.append("studyorder")
    table_specs = _create_output_tables(context, excluded_columns)
    findings = context.db.sql("SELECT finding FROM labels.vocabulary ORDER BY 1").pl()["finding"]
    context.notices.append(f"Findings, of whole images only: {', '.join(findings)}.")
    return SourceLayout(
        SchemaMap(name=map_name, kinds=_build_kinds(context, excluded_columns, has_times)),
        table_specs,
        should_shift_times=has_times,
        image_directory=path.parent,
    )


def _create_image_table(context: BuildContext, path: Path) -> None:
    """Create `label_image` with one row per image, and raise `EhrqaError` if its rows disagree."""
    context.db.execute(r"""
        CREATE TEMP TABLE label_image AS
        SELECT DISTINCT image, patient, study, position, time::TIMESTAMP AS time,
            lower(view) AS view,
            CASE WHEN lower(sex) IN ('f', 'female', 'm', 'male') THEN lower(sex)[1] END AS sex,
            regexp_replace(image, '\.(png|jpe?g|dcm|tiff?|webp|bmp)$', '', 'i') AS image_id
        FROM label_row
    """)
    conflicts = context.db.sql("""
        SELECT image_id FROM label_image GROUP BY ALL HAVING count(*) > 1 AND count(image) > 0
        ORDER BY ALL LIMIT 1
    """).fetchall()
    if conflicts:
        [(image_id,)] = conflicts
        raise EhrqaError(
            f"{path}: the rows of image {image_id} differ in a column other than the findings. "
            "Make the rows agree, or give each image a unique name."
        )


def _select_study_images(context: BuildContext, order_roles: list[str]) -> None:
    """Create `selected_image`, with one image per study: a usable one if there is any."""
    order_rules_sql = " ".join(f"WHEN {role} IS NULL THEN 'no {role}'" for role in order_roles)
    # A patient's images form one study if they share a study id, or else a position or time.
    order_sql = order_roles[0] if order_roles else "NULL"
    context.db.execute(f"""
        CREATE TEMP TABLE ranked_image AS
        WITH classified AS (
            SELECT *, coalesce(study, {order_sql}::VARCHAR, image) AS study_key, CASE
                WHEN image IS NULL THEN 'no image or patient'
                WHEN regexp_matches(view, '{LATERAL_VIEW_PATTERN}') THEN 'not a frontal image'
                WHEN image NOT IN (SELECT image FROM label_verdict WHERE image IS NOT NULL)
                    THEN 'no labels'
                {order_rules_sql}
            END AS omission_reason
            FROM label_image
        )
        SELECT *, first(image) OVER same_study AS kept_image,
            row_number() OVER same_study > 1 AS is_repeat
        FROM classified
        WINDOW same_study AS (
            PARTITION BY patient, study_key ORDER BY omission_reason NULLS FIRST, image
        );

        -- Two usable images that share only a date may be two studies.
        UPDATE ranked_image
        SET is_repeat = false, omission_reason = 'the same date as another image'
        WHERE is_repeat AND omission_reason IS NULL AND study IS NULL AND position IS NULL
            AND time::TIME = '00:00';

        -- A finding is not known to be absent if another image of the study has it.
        DELETE FROM label_verdict USING (
            SELECT kept_image, finding AS other_finding
            FROM ranked_image JOIN label_verdict USING (image) WHERE is_repeat AND present
        ) WHERE image = kept_image AND finding = other_finding AND NOT present
    """)
    # Dropped rows are counted under the name of the created table, so it is renamed afterwards.
    context.create_filtered_table(
        "tb_cxr",
        "FROM ranked_image",
        {
            "no image or patient": "patient IS NULL",
            "not a frontal image": "is_repeat AND omission_reason = 'not a frontal image'",
            "another image of the study is kept": "is_repeat",
        },
    )
    context.db.execute("ALTER TABLE tb_cxr RENAME TO selected_image")


def _assign_study_ids(context: BuildContext, has_order: bool) -> None:
    """Replace `selected_image` with `label_study`, which has the final ids and column names.

    The file's study ids are kept if they are unique integers. Otherwise studies are numbered.
    """
    order_sql = "position, time, study, image"
    if _has_only_integers(context, "study") and not _has_duplicate_study_ids(context):
        study_id_sql = "TRY_CAST(study AS BIGINT)"
    else:
        study_id_sql = f"""{FIRST_STUDY_ID - 1} + row_number() OVER (
            PARTITION BY omission_reason ORDER BY subject_id, {order_sql})"""
    study_order_sql = (
        f"row_number() OVER (PARTITION BY patient ORDER BY {order_sql})" if has_order else "NULL"
    )
    patient_id_type = "BIGINT" if _has_only_integers(context, "patient") else "VARCHAR"
    context.db.execute(rf"""
        CREATE TEMP TABLE label_study AS
        SELECT TRY_CAST(patient AS {patient_id_type}) AS subject_id, NULL::BIGINT AS hadm_id,
            if(omission_reason IS NULL, {study_id_sql}, NULL) AS study_id,
            image, image_id, time AS studydatetime, omission_reason,
            {study_order_sql}::INTEGER AS studyorder,
            nullif(regexp_extract(view, '^(ap|pa)( |\.|$)', 1), '') AS viewposition,
            -- NULL if the patient's rows disagree.
            if(min(sex) OVER same_patient = max(sex) OVER same_patient,
                min(sex) OVER same_patient, NULL) AS gender
        FROM selected_image WINDOW same_patient AS (PARTITION BY patient);
        DROP TABLE selected_image
    """)


def _report_patients_without_studies(context: BuildContext) -> None:
    """Count the studies of patients who have no usable study, and so are not in the databases."""
    counts = context.db.sql("""
        SELECT omission_reason, count(*) FROM label_study
        ANTI JOIN (FROM label_study WHERE omission_reason IS NULL) USING (subject_id)
        GROUP BY 1 ORDER BY 1
    """).fetchall()
    for reason, study_count in counts:
        context.record_excluded_rows("tb_cxr", reason, study_count)


def _has_only_integers(context: BuildContext, column: str) -> bool:
    return not context.count_rows(
        "selected_image WHERE omission_reason IS NULL "
        f"AND regexp_full_match({column}, '{INTEGER_ID_PATTERN}') IS NOT TRUE"
    )


def _has_duplicate_study_ids(context: BuildContext) -> bool:
    duplicates_sql = """(
        SELECT study FROM selected_image WHERE omission_reason IS NULL
        GROUP BY study HAVING count(*) > 1
    )"""
    return context.count_rows(duplicates_sql) > 0


def _resolve_image_paths(context: BuildContext, directory: Path) -> None:
    """Create `xray_study`. An image that `IMAGE_GLOBS` does not find keeps its name as its path."""
    image_paths = [
        path.relative_to(directory).as_posix()
        for pattern in IMAGE_GLOBS
        for path in directory.glob(pattern)
    ]
    image_files = pl.DataFrame({"path": image_paths}, {"path": pl.String})
    context.db.register("image_file", image_files.to_arrow())
    context.db.execute("""
        CREATE TEMP TABLE xray_study AS
        WITH image_paths AS (
            SELECT parse_filename(path, true) AS image_id, min(path) AS path
            FROM image_file GROUP BY ALL
        )
        SELECT label_study.*, coalesce(path, image) AS image_path
        FROM label_study LEFT JOIN image_paths USING (image_id) WHERE subject_id IN (FROM cohort)
    """)


def _create_output_tables(
    context: BuildContext, excluded_columns: Collection[str]
) -> dict[str, TableSpec]:
    study_table_specs = create_study_table(context, excluded_columns)
    context.db.execute(
        "CREATE TABLE patients AS SELECT DISTINCT subject_id, gender FROM xray_study"
    )
    study_verdicts_sql = "label_verdict JOIN xray_study USING (image)"
    return {
        "patients": TableSpec(patient_sql="subject_id", row_id_column="row_id"),
        **study_table_specs,
        **create_label_tables(
            context,
            vocabulary_sql="SELECT DISTINCT finding, NULL FROM label_verdict",
            pairs_sql="SELECT NULL, NULL, NULL WHERE false",
            findings_sql=f"""SELECT image_id, NULL, finding, NULL, NULL
                FROM {study_verdicts_sql} WHERE present""",
            verdicts_sql=f"SELECT image_id, finding, present FROM {study_verdicts_sql}",
            ratios_sql="SELECT image_id, NULL, NULL FROM xray_study",
        ),
    }


def _build_kinds(
    context: BuildContext, excluded_columns: Collection[str], has_times: bool
) -> dict[str, Kind]:
    has_times_of_day = context.count_rows("xray_study WHERE studydatetime::TIME > '00:00'") > 0
    precision = "day" if has_times and not has_times_of_day else "second"
    kinds = {}
    for name, kind in load_image_kinds().items():
        roles = {
            role: column for role, column in kind.roles.items() if column not in excluded_columns
        }
        kinds[name] = kind.model_copy(update={"roles": roles, "precision": precision})
    kinds["patient"] = Kind(table="patients", roles={"patient": "subject_id", "sex": "gender"})
    return kinds
