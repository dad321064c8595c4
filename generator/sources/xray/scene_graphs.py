"""Load Chest ImaGenome's scene graphs from the downloaded zip archive or an extracted copy."""

import json
import logging
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from zipfile import BadZipFile, ZipFile

import polars as pl
from duckdb import DuckDBPyConnection

from generator.sources.common.build_context import BuildContext
from stages.common.progress import ProgressBar
from templates.common.errors import EhrqaError

logger = logging.getLogger(f"ehrqa.{__name__}")

FILENAME_SUFFIX = "_SceneGraph.json"
GRAPH_BATCH_SIZE = 1000
# The regions whose bounding boxes the width ratios need.
RATIO_REGIONS_SQL = "('cardiac silhouette', 'upper mediastinum', 'left lung', 'right lung')"
GRAPH_JSON_STRUCTURE = json.dumps(
    {
        "objects": [{"bbox_name": "VARCHAR", "x1": "DOUBLE", "x2": "DOUBLE"}],
        "attributes": [
            {"bbox_name": "VARCHAR", "attributes": [["VARCHAR"]], "phrase_IDs": ["VARCHAR"]}
        ],
    }
)


def build_sentence_position_sql(sentence_id_sql: str) -> str:
    """Return SQL for a sentence's position in its report: 6 for the id `55916528|6`."""
    return f"TRY_CAST(split_part({sentence_id_sql}, '|', -1) AS DOUBLE)"


def create_graph_file_table(context: BuildContext, graphs_path: Path) -> None:
    """Create `graph_file(image_id, name)` from the file names in `graphs_path`, reading no file."""
    name_by_image_id = {}
    with _open_graph_files(graphs_path) as (names, _):
        for name in names:
            basename = PurePosixPath(name).name
            if basename.endswith(FILENAME_SUFFIX) and not basename.startswith("."):
                name_by_image_id[basename.removesuffix(FILENAME_SUFFIX).removesuffix(".dcm")] = name
    if not name_by_image_id:
        raise EhrqaError(
            f"{graphs_path}: contains no file named <image id>{FILENAME_SUFFIX}. Check --imagenome."
        )
    files = pl.DataFrame(
        {"image_id": list(name_by_image_id), "name": list(name_by_image_id.values())}
    )
    context.db.from_arrow(files.to_arrow()).create("graph_file")


def load_graphs(context: BuildContext, graphs_path: Path) -> None:
    """Read the graphs of the images in `xray_study` into `xray_mention` and `xray_box`."""
    files = context.db.sql(
        "FROM graph_file SEMI JOIN xray_study USING (image_id) ORDER BY name"
    ).pl()
    logger.info("Loading %d scene graphs", len(files))
    progress_bar = ProgressBar(
        desc="scene graphs", total=len(files), delay=1, disable=not context.options.show_progress
    )
    with _open_graph_files(graphs_path) as (_, read_file), progress_bar:
        for batch in files.iter_slices(GRAPH_BATCH_SIZE):
            texts = [_read_graph_text(graphs_path, name, read_file) for name in batch["name"]]
            context.db.register("graph_text", batch.with_columns(text=pl.Series(texts)).to_arrow())
            _parse_graph_batch(context.db)
            _check_graph_batch(context.db, graphs_path)
            _insert_graph_batch(context.db)
            progress_bar.update(len(batch))


def _parse_graph_batch(connection: DuckDBPyConnection) -> None:
    """Parse `graph_text` into `graph`, and into `graph_mention` with one row per label."""
    position_sql = build_sentence_position_sql("region.phrase_IDs[sentence_number]")
    connection.execute(f"""
        CREATE OR REPLACE TEMP TABLE graph AS
        SELECT image_id, name, unnest(try(from_json(text, '{GRAPH_JSON_STRUCTURE}')))
        FROM graph_text;

        CREATE OR REPLACE TEMP TABLE graph_mention AS
        WITH regions AS (
            SELECT image_id, name, unnest(attributes) AS region FROM graph
        ), sentences AS (
            SELECT image_id, name, region,
                unnest(range(1, len(region.attributes) + 1)) AS sentence_number
            FROM regions
        )
        SELECT image_id, name, region.bbox_name AS region,
            coalesce({position_sql}, sentence_number) AS position,
            -- [category, 'yes' or 'no', finding]
            string_split(unnest(region.attributes[sentence_number]), '|') AS parts
        FROM sentences
    """)


def _check_graph_batch(connection: DuckDBPyConnection, graphs_path: Path) -> None:
    """Raise `EhrqaError` for a malformed graph, which would look like a study without findings."""
    malformed_rows = connection.sql("""
        SELECT name FROM graph
        WHERE attributes IS NULL
            OR list_bool_or([
                region.attributes IS NULL OR region.bbox_name IS NULL
                    OR list_count(region.attributes) < len(region.attributes)
                FOR region IN attributes
            ])
        UNION SELECT name FROM graph_mention
        WHERE (len(parts) = 3 AND parts[2] IN ('yes', 'no')) IS NOT TRUE
        ORDER BY name LIMIT 1
    """).fetchall()
    if malformed_rows:
        [(name,)] = malformed_rows
        raise EhrqaError(
            f"{graphs_path}: {name} is not a scene graph. Expected JSON whose `attributes` have, "
            "for each region and sentence, a list of category|yes|label or category|no|label. "
            "Download it again."
        )


def _insert_graph_batch(connection: DuckDBPyConnection) -> None:
    connection.execute(f"""
        INSERT INTO xray_mention
        SELECT image_id, region, parts[1], parts[3], parts[2] = 'yes', position FROM graph_mention;

        INSERT INTO xray_box
        SELECT image_id, box.bbox_name, box.x1, box.x2, false
        FROM (SELECT image_id, unnest(objects) AS box FROM graph)
        WHERE box.bbox_name IN {RATIO_REGIONS_SQL}
    """)


def _read_graph_text(graphs_path: Path, name: str, read_file: Callable[[str], bytes]) -> str:
    try:
        return read_file(name).decode("utf-8-sig")
    except UnicodeError:
        raise EhrqaError(f"{graphs_path}: {name} is not valid UTF-8. Download it again.") from None


@contextmanager
def _open_graph_files(graphs_path: Path) -> Iterator[tuple[list[str], Callable[[str], bytes]]]:
    """Yield the file names in a directory or zip archive, and a function that reads one."""
    if graphs_path.is_dir():
        names = [path.name for path in graphs_path.iterdir()]
        yield names, lambda name: (graphs_path / name).read_bytes()
        return
    try:
        with ZipFile(graphs_path) as archive:
            yield archive.namelist(), archive.read
    except (BadZipFile, zlib.error, EOFError) as error:
        raise EhrqaError(
            f"{graphs_path}: the zip archive is corrupt ({error}). Download it again."
        ) from None
