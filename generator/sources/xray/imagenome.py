"""Derive each study's findings from Chest ImaGenome's annotations of the radiology reports.

A *mention* is one sentence's statement that a finding is present or absent in a region. Silver
mentions come from the automatic scene graphs, and gold mentions from manual annotation.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from generator.sources.common.build_context import BuildContext
from generator.sources.common.layout import TableSpec
from generator.sources.xray import scene_graphs, semantics
from generator.sources.xray.studies import create_label_tables
from generator.sources.xray.uncertain_findings import create_uncertain_finding_table
from generator.tabular.table_reader import TableReader
from templates.common.errors import EhrqaError
from templates.vqa.ontology import (
    CATEGORY_NAME_BY_CODE,
    NON_ABNORMAL_CATEGORY,
    Ontology,
    load_builtin_ontology,
)

SCENE_GRAPHS_PATH = "silver_dataset/scene_graph.zip"
GOLD_LABELS_PATH = "gold_dataset/gold_attributes_relations_500pts_500studies1st.txt"
GOLD_BOXES_PATH = "gold_dataset/gold_bbox_coordinate_annotations_1000images.csv"
GOLD_LABEL_COLUMN_TYPES = {
    **dict.fromkeys(("image_id", "row_id", "bbox", "categoryID", "label_name"), "VARCHAR"),
    "patient_id": "BIGINT",
    "relation": "FLAG",
}
GOLD_BOX_COLUMN_TYPES = dict.fromkeys(("image_id", "bbox_name", "coord224"), "VARCHAR")

# The cardiothoracic and mediastinal-thoracic ratios. A gold box takes precedence over a silver one.
WIDTH_RATIOS_SQL = """
    WITH boxes AS (
        SELECT image_id, region, trunc(x1) AS x1, trunc(x2) AS x2 FROM xray_box
        QUALIFY row_number() OVER (PARTITION BY image_id, region ORDER BY is_gold DESC, x1, x2) = 1
    ), widths AS (
        SELECT image_id,
            max(x2 - x1) FILTER (region = 'cardiac silhouette') AS heart,
            max(x2 - x1) FILTER (region = 'upper mediastinum') AS mediastinum,
            max(x2) FILTER (region = 'left lung') - max(x1) FILTER (region = 'right lung') AS thorax
        FROM boxes GROUP BY image_id
    )
    SELECT image_id, heart / thorax, mediastinum / thorax
    FROM widths WHERE heart > 0 AND mediastinum > 0 AND thorax > 0
"""


@dataclass(frozen=True)
class ImagenomePaths:
    """The location of Chest ImaGenome. `scene_graphs_path` is None if it has only gold labels."""

    directory: Path
    scene_graphs_path: Path | None


def locate_dataset(path: Path) -> ImagenomePaths:
    """Locate Chest ImaGenome from its directory, that directory's parent, or the scene graph zip.

    Raises:
        EhrqaError: Neither scene graphs nor gold labels were found.
    """
    if path.is_file():
        parent = path.absolute().parent
        return ImagenomePaths(parent.parent if parent.name == "silver_dataset" else parent, path)
    for directory in (path, *sorted(path.glob("*/"))):
        graphs_path = _find_scene_graphs(directory)
        if graphs_path or (directory / GOLD_LABELS_PATH).exists():
            return ImagenomePaths(directory, graphs_path)
    raise EhrqaError(
        f"{path}: {SCENE_GRAPHS_PATH} was not found. "
        "Set --imagenome to the Chest ImaGenome directory."
    )


def _find_scene_graphs(directory: Path) -> Path | None:
    """Return the zip archive or its extracted copy, in `silver_dataset` or in `directory`."""
    archive_path = directory / SCENE_GRAPHS_PATH
    candidate_paths = (
        archive_path,
        archive_path.with_suffix(""),
        directory / archive_path.name,
        directory / archive_path.stem,
    )
    return next((path for path in candidate_paths if path.exists()), None)


def create_labeled_image_table(context: BuildContext, paths: ImagenomePaths) -> None:
    """Create `labeled_image(image_id, is_gold)`, and reserve gold patients for the test split."""
    context.db.execute("CREATE TEMP TABLE labeled_image (image_id VARCHAR, is_gold BOOLEAN)")
    gold_labels_path = paths.directory / GOLD_LABELS_PATH
    if gold_labels_path.exists():
        _load_gold_table(context, gold_labels_path, "gold_mention", GOLD_LABEL_COLUMN_TYPES)
        context.reserve_test_patients("SELECT DISTINCT patient_id FROM gold_mention")
        context.db.execute(
            "INSERT INTO labeled_image SELECT DISTINCT image_id, true FROM gold_mention"
        )
    else:
        context.notices.append(f"No {GOLD_LABELS_PATH}: the test split has automatic labels too.")
    if paths.scene_graphs_path:
        scene_graphs.create_graph_file_table(context, paths.scene_graphs_path)
        context.db.execute("""
            INSERT INTO labeled_image
            SELECT image_id, false FROM graph_file ANTI JOIN labeled_image USING (image_id)
        """)
    else:
        context.notices.append(f"No {SCENE_GRAPHS_PATH}: only the gold studies have labels.")


def load_mentions(context: BuildContext, paths: ImagenomePaths) -> None:
    """Load the mentions and boxes of `xray_study`, and omit the studies with no usable mention.

    Call `create_labeled_image_table` first.
    """
    context.db.execute("""
        CREATE TEMP TABLE xray_mention (image_id VARCHAR, region VARCHAR, category VARCHAR,
            finding VARCHAR, is_affirmed BOOLEAN, position DOUBLE);
        CREATE TEMP TABLE xray_box (image_id VARCHAR, region VARCHAR, x1 DOUBLE, x2 DOUBLE,
            is_gold BOOLEAN)
    """)
    if paths.scene_graphs_path:
        scene_graphs.load_graphs(context, paths.scene_graphs_path)
    _apply_gold_labels(context, paths.directory / GOLD_LABELS_PATH)
    _add_gold_boxes(context, paths.directory / GOLD_BOXES_PATH)
    # A report that was not parsed gives an empty graph. A normal one denies findings or says so.
    context.db.execute(f"""
        UPDATE xray_study SET omission_reason = 'no usable labels'
        WHERE omission_reason IS NULL AND image_id NOT IN (
            SELECT image_id FROM xray_mention
            WHERE region <> 'unknown' AND finding <> '' AND (
                category IN {tuple(CATEGORY_NAME_BY_CODE)}
                OR (category = 'nlp' AND finding = if(is_affirmed, 'normal', 'abnormal'))
            )
        )
    """)


def create_labels(context: BuildContext, paths: ImagenomePaths) -> dict[str, TableSpec]:
    """Create the label tables for `xray_study`, and return their table specs by table name.

    Call `load_mentions` first.
    """
    ontology = _resolve_findings(context, paths.directory)
    table_specs = create_label_tables(
        context,
        vocabulary_sql="SELECT DISTINCT finding, category FROM xray_pair",
        pairs_sql="SELECT region, finding, category FROM xray_pair",
        findings_sql=f"""
            SELECT image_id, region, finding, category, category <> '{NON_ABNORMAL_CATEGORY}'
            FROM xray_present JOIN xray_pair USING (region, finding)""",
        verdicts_sql="""
            SELECT image_id, finding, (image_id, finding) IN (
                SELECT (image_id, finding) FROM labels.findings)
            FROM xray_study, labels.vocabulary""",
        ratios_sql=WIDTH_RATIOS_SQL,
    )
    table_specs |= create_uncertain_finding_table(context, ontology)
    for large_table in ("xray_mention", "xray_box", "xray_affirmed", "xray_present"):
        context.db.execute(f"DROP TABLE {large_table}")
    return table_specs


def _load_gold_table(
    context: BuildContext, path: Path, target_table: str, column_types: dict[str, str]
) -> None:
    reader = TableReader(context.db, path)
    reader.load_table(reader.list_tables()[0], column_types, target_table=target_table)
    context.db.execute(
        rf"UPDATE {target_table} SET image_id = regexp_replace(image_id, '\.dcm$', '')"
    )


def _apply_gold_labels(context: BuildContext, path: Path) -> None:
    """Replace all silver mentions of each image that has gold labels."""
    if not path.exists():
        return
    if context.count_rows("gold_mention WHERE relation IS NULL AND label_name IS NOT NULL"):
        raise EhrqaError(f"{path}: column `relation` has an empty cell. Set it to 1 or 0.")
    context.db.execute(f"""
        DELETE FROM xray_mention WHERE image_id IN (SELECT image_id FROM gold_mention);
        INSERT INTO xray_mention
        SELECT image_id, bbox, categoryID, label_name, relation = 1,
            coalesce({scene_graphs.build_sentence_position_sql("row_id")}, 0)
        FROM gold_mention SEMI JOIN xray_study USING (image_id)
    """)


def _add_gold_boxes(context: BuildContext, path: Path) -> None:
    if not path.exists():
        return
    _load_gold_table(context, path, "gold_box", GOLD_BOX_COLUMN_TYPES)
    # `coord224` is [x1, y1, x2, y2].
    context.db.execute(f"""
        INSERT INTO xray_box
        SELECT image_id, bbox_name, coordinates[1], coordinates[3], true
        FROM (SELECT *, TRY_CAST(coord224 AS DOUBLE[4]) AS coordinates FROM gold_box)
        WHERE bbox_name IN {scene_graphs.RATIO_REGIONS_SQL}
    """)


def _resolve_findings(context: BuildContext, directory: Path) -> Ontology:
    """Create `xray_present` (the implied findings) and `xray_pair` (the pairs to ask about).

    Return the ontology that they follow.
    """
    has_ontology = (directory / "semantics").is_dir()
    ontology = semantics.read_ontology(directory) if has_ontology else load_builtin_ontology()
    # The last sentence about a region and finding decides. Only an affirmation propagates to the
    # parents, because absence from one zone implies nothing about the rest of the lung.
    context.db.execute(f"""
        CREATE TEMP TABLE xray_affirmed AS
        SELECT image_id, region, finding, min(category) AS category FROM xray_mention
        WHERE category IN {tuple(CATEGORY_NAME_BY_CODE)}
        GROUP BY ALL HAVING max((position, is_affirmed))[2]
    """)
    implications = _list_implications(context, ontology)
    allowed_pairs = set(ontology.get_allowed_pairs())
    if not has_ontology:
        # The built-in pairs differ from Chest ImaGenome's, so they must not filter its labels.
        allowed_pairs |= {(region, finding) for _, _, region, finding in implications}
        context.notices.append(
            f"No {directory.name}/semantics: labels follow ehrqa's own ontology."
        )
    pair_rows = [
        (region, finding, ontology.findings[finding].category)
        for region, finding in allowed_pairs
        if semantics.EXCLUDED_RARE_NAMES.isdisjoint((region, finding))
    ]
    _create_string_table(context, "xray_pair", ("region", "finding", "category"), pair_rows)
    implication_columns = ("region", "finding", "implied_region", "implied_finding")
    _create_string_table(context, "xray_implication", implication_columns, implications)
    context.db.execute("""
        CREATE TEMP TABLE xray_present AS
        SELECT DISTINCT image_id, implied_region AS region, implied_finding AS finding
        FROM xray_affirmed JOIN xray_implication USING (region, finding)
    """)
    context.record_excluded_rows(
        "labels.findings",
        "region and finding are not an allowed pair",
        context.count_rows("xray_affirmed ANTI JOIN xray_pair USING (region, finding)"),
    )
    return ontology


def _list_implications(context: BuildContext, ontology: Ontology) -> list[tuple[str, ...]]:
    """Return (region, finding, implied region, implied finding) rows for the affirmed pairs."""
    affirmed_pairs = context.db.sql("SELECT DISTINCT region, finding FROM xray_affirmed").fetchall()
    return [
        (region, finding, *implied_pair)
        for region, finding in affirmed_pairs
        if region in ontology.regions and finding in ontology.findings
        for implied_pair in ontology.get_implied_pairs(region, finding)
    ]


def _create_string_table(
    context: BuildContext, table: str, columns: tuple[str, ...], rows: Sequence[tuple[str, ...]]
) -> None:
    frame = pl.DataFrame(rows, dict.fromkeys(columns, pl.String), orient="row")
    context.db.from_arrow(frame.to_arrow()).create(table)
