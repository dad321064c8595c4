"""Write a generated hospital in the layouts of MIMIC-IV, MIMIC-CXR-JPG and Chest ImaGenome."""

import json
from pathlib import Path
from zipfile import ZipFile, ZipInfo

from duckdb import DuckDBPyConnection, DuckDBPyRelation

from generator.sources.xray import imagenome, mimic_cxr, scene_graphs, semantics
from templates.vqa.ontology import load_builtin_ontology

SCENE_GRAPH_BATCH_SIZE = 2000


def write_mimic_iv_tables(db: DuckDBPyConnection, directory: Path) -> None:
    """Write each view of the schemas `hosp` and `icu` to `directory/SCHEMA/VIEW.parquet`."""
    views = db.sql(
        "SELECT schema_name, view_name FROM duckdb_views() WHERE schema_name IN ('hosp', 'icu')"
    )
    for schema, view in views.fetchall():
        path = _ensure_parent_directory(directory / schema / f"{view}.parquet")
        _select_sorted_rows(db, f"{schema}.{view}").to_parquet(str(path))


def write_cxr_metadata(db: DuckDBPyConnection, directory: Path) -> None:
    """Write the metadata file of MIMIC-CXR-JPG under `directory`."""
    _write_csv(db, "cxr_metadata", directory / mimic_cxr.METADATA_FILENAME)


def write_imagenome(db: DuckDBPyConnection, directory: Path) -> None:
    """Write Chest ImaGenome's gold labels, scene graphs and ontology under `directory`."""
    _write_csv(db, "gold_attributes", directory / imagenome.GOLD_LABELS_PATH, separator="\t")
    _write_csv(db, "gold_boxes", directory / imagenome.GOLD_BOXES_PATH)
    _write_scene_graphs(db, directory / imagenome.SCENE_GRAPHS_PATH)
    _write_ontology(directory)


def _write_scene_graphs(db: DuckDBPyConnection, archive_path: Path) -> None:
    [(image_count,)] = db.sql("SELECT count(*) FROM labeled_image").fetchall()
    batch_count = 1 + image_count // SCENE_GRAPH_BATCH_SIZE
    with ZipFile(_ensure_parent_directory(archive_path), "w") as archive:
        for batch_index in range(batch_count):
            batch = _select_sorted_rows(db, f"scene_graphs({batch_index}, {batch_count})")
            for dicom_id, graph_json in batch.fetchall():
                # ZipInfo has a fixed timestamp, which makes the archive reproducible.
                member = ZipInfo(f"scene_graph/{dicom_id}{scene_graphs.FILENAME_SUFFIX}")
                archive.writestr(member, graph_json)


def _write_ontology(directory: Path) -> None:
    ontology = load_builtin_ontology()
    findings = ontology.findings
    parents_by_name = ontology.regions | {name: entry.parents for name, entry in findings.items()}
    children_by_name = {
        name: [child for child, parents in parents_by_name.items() if name in parents]
        for name in parents_by_name
    }
    umls_mapping = {
        "all_children": {name: children for name, children in children_by_name.items() if children},
        "possible_attribute_of": {name: entry.regions for name, entry in findings.items()},
    }
    finding_lines = [f"{entry.category}|yes|{name}" for name, entry in findings.items()]
    text_by_path = {
        semantics.REGIONS_PATH: ",\n".join(ontology.regions),
        semantics.FINDINGS_PATH: ",\n".join(finding_lines),
        semantics.UMLS_MAPPING_PATH: json.dumps(umls_mapping, indent=1),
    }
    for relative_path, text in text_by_path.items():
        path = _ensure_parent_directory(directory / relative_path)
        path.write_text(text + "\n", encoding="utf-8")


def _write_csv(db: DuckDBPyConnection, view: str, path: Path, separator: str = ",") -> None:
    _select_sorted_rows(db, view).to_csv(str(_ensure_parent_directory(path)), sep=separator)


def _select_sorted_rows(db: DuckDBPyConnection, view: str) -> DuckDBPyRelation:
    return db.sql(f"FROM {view} ORDER BY ALL")


def _ensure_parent_directory(path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    return path
