"""Small MIMIC-IV, MIMIC-CXR-JPG and Chest ImaGenome downloads, and queries on X-ray builds."""

import json
from zipfile import ZIP_DEFLATED, ZipFile

import duckdb

from generator.build.builder import build
from stages.common.splits import PARTITIONS

PATIENT_IDS = range(10000001, 10000031)  # only the first two have X-rays
METADATA_CSV = """\
dicom_id,subject_id,study_id,ViewPosition,StudyDate,StudyTime
midnight,10000001,51,AP,21500302,512.25
later,10000001,51,AP,21500302,600
side,10000001,51,LATERAL,21500302,100
tie-b,10000001,52,PA,21500303,235959.9
tie-a,10000001,52,PA,21500303,235959.9
only-side,10000001,53,LL,21500304,80000
unlabelled,10000001,54,AP,21500304,90000
emergency,10000001,55,AP,21500301,60000
clinic,10000001,50,PA,21490101,120000
first,10000002,61,AP,21500302,100000
gold,10000002,61,AP,21500302,100500
silver,10000002,62,AP,21500303,100000
"""
X_RANGE_BY_REGION = {
    "right lung": (20.9, 100),
    "left lung": (120, 220.9),
    "cardiac silhouette": (70, 180.9),
    "upper mediastinum": (90, 140),
}
# image id -> region -> sentence position -> labels
MENTIONS_BY_IMAGE = {
    "midnight": {
        "right lung": {
            2: ["anatomicalfinding|yes|lung opacity", "nlp|yes|abnormal"],
            5: ["anatomicalfinding|no|consolidation"],
        },
        "right lower lung zone": {7: ["anatomicalfinding|no|lung opacity"]},
        "unknown": {3: ["disease|yes|pneumonia"]},
    },
    "tie-a": {
        "left hilar structures": {3: ["anatomicalfinding|yes|consolidation"]},
        "right lung": {10: ["disease|no|pneumonia"], 9: ["disease|yes|pneumonia"]},
        "left arm": {4: ["disease|yes|pneumonia"]},
    },
    "emergency": {"right lung": {1: ["technicalassessment|yes|low lung volumes"]}},
    "clinic": {"left lung": {1: ["tubesandlines|yes|pigtail catheter"]}},
    "gold": {"left lung": {1: ["disease|yes|pneumonia"]}},
    "silver": {"left lung": {1: ["disease|yes|pneumonia"]}},
    **{image: {} for image in ("later", "tie-b", "first")},
}
GOLD_LABELS_TSV = """\
patient_id\tstudy_id\timage_id\trow_id\tbbox\trelation\tlabel_name\tcategoryID
10000002\t61\tgold.dcm\t61|2.0\tright lung\t1\tlung opacity\tanatomicalfinding
10000002\t61\tgold.dcm\t61|3.0\tleft lung\t0\tpneumonia\tdisease
"""
REGIONS = ["right lung", "left lung", "right lower lung zone", "left hilar structures", "left arm"]
REGIONS_BY_FINDING = {
    "anatomicalfinding|yes|lung opacity": ["right lower lung zone"],
    "anatomicalfinding|yes|consolidation": ["right lower lung zone", "left hilar structures"],
    "disease|yes|pneumonia": ["right lung", "left lung", "left arm"],
    "technicalassessment|yes|low lung volumes": ["right lung"],
    "tubesandlines|yes|chest tube": ["right lung"],
    "tubesandlines|yes|pigtail catheter": ["left lung"],
    "nlp|yes|abnormal": ["right lung"],
}
CHILDREN_BY_NAME = {
    "lung opacity": ["consolidation"],
    "chest tube": ["pigtail catheter"],
    "right lung": ["right lower lung zone"],
    "lungs": ["right lung", "left lung"],
}


def _build_scene_graph(image_id):
    return {
        "objects": [
            {"bbox_name": region, "x1": x1, "x2": x2}
            for region, (x1, x2) in X_RANGE_BY_REGION.items()
            if (image_id, region) != ("clinic", "upper mediastinum")
        ],
        "attributes": [
            {
                "bbox_name": region,
                region: True,
                "attributes": list(labels_by_position.values()),
                "phrase_IDs": [f"51|{position}" for position in labels_by_position],
            }
            for region, labels_by_position in MENTIONS_BY_IMAGE[image_id].items()
        ],
    }


def write_scene_graphs(directory, **text_by_image_id):
    """Write the scene graph archive. A keyword argument replaces the text of one image's graph."""
    archive_path = directory / "imagenome/silver_dataset/scene_graph.zip"
    with ZipFile(archive_path, "w", ZIP_DEFLATED) as archive:
        for image_id in MENTIONS_BY_IMAGE:
            text = text_by_image_id.get(image_id, json.dumps(_build_scene_graph(image_id)))
            archive.writestr(f"scene_graph/{image_id}_SceneGraph.json", text)


def write_downloads(directory):
    """Write the three downloads to `iv`, `cxr` and `imagenome` in `directory`, and return it."""
    text_by_path = {
        "iv/hosp/patients.csv": "subject_id,gender,anchor_age,anchor_year,dod\n"
        + "".join(f"{patient},F,50,2150,\n" for patient in PATIENT_IDS),
        "iv/hosp/admissions.csv": "subject_id,hadm_id,admittime,dischtime,deathtime,admission_type,"
        "admission_location,discharge_location,insurance,language,marital_status,edregtime,"
        "hospital_expire_flag\n"
        + "".join(
            f"{patient},{patient + 10**7},2150-03-01 08:00:00,2150-03-03 23:59:59,,"
            "URGENT,,HOME,,,,,0\n"
            for patient in PATIENT_IDS
        ),
        "iv/hosp/transfers.csv": "subject_id,hadm_id,transfer_id,eventtype,careunit,"
        "intime,outtime\n"
        "10000001,20000001,1,ED,Emergency Department,2150-03-01 06:00:00,2150-03-01 08:00:00\n"
        "10000001,20000001,2,admit,Medicine,2150-03-01 08:00:00,2150-03-03 23:59:59\n",
        "cxr/mimic-cxr-2.0.0-metadata.csv": METADATA_CSV,
        "imagenome/gold_dataset/gold_attributes_relations_500pts_500studies1st.txt": (
            GOLD_LABELS_TSV
        ),
        "imagenome/gold_dataset/gold_bbox_coordinate_annotations_1000images.csv": (
            'image_id,bbox_name,coord224\ngold.dcm,cardiac silhouette,"[80, 1, 160, 2]"\n'
        ),
        "imagenome/semantics/objects_extracted_from_reports_v1.txt": ",\n".join(REGIONS),
        "imagenome/semantics/attribute_relations_v1.txt": ",\n".join(REGIONS_BY_FINDING),
        "imagenome/semantics/label_to_UMLS_mapping.json": json.dumps(
            {
                "all_children": CHILDREN_BY_NAME,
                "possible_attribute_of": {
                    label.split("|")[2]: regions for label, regions in REGIONS_BY_FINDING.items()
                },
            }
        ),
        "imagenome/silver_dataset/README": "",
    }
    for relative_path, text in text_by_path.items():
        (directory / relative_path).parent.mkdir(parents=True, exist_ok=True)
        (directory / relative_path).write_text(text)
    write_scene_graphs(directory)
    return directory


def build_with_xrays(directory, **overrides):
    """Build a database from the files of `write_downloads`, with `overrides` passed to `build`."""
    options = {"cxr": directory / "cxr", "imagenome": directory / "imagenome"} | overrides
    return build("mimic-iv", directory / "iv", directory / "db", progress=False, **options)


def fetch_rows(database, query):
    """Return the sorted rows of `query` on both partitions, with their `labels` attached."""
    rows = []
    for partition in PARTITIONS:
        with duckdb.connect() as connection:
            database_path = database.get_duckdb_path(partition)
            connection.execute(f"ATTACH '{database_path}' AS main_db (READ_ONLY); USE main_db")
            if labels_path := database.get_labels_path(partition):
                connection.execute(f"ATTACH '{labels_path}' AS labels (READ_ONLY)")
            rows += connection.sql(query).fetchall()
    return sorted(rows, key=str)


def fetch_label_rows(database, query):
    """Return the sorted rows of `query` on the label files of both partitions."""
    rows = []
    for partition in PARTITIONS:
        with duckdb.connect(database.get_labels_path(partition), read_only=True) as connection:
            rows += connection.sql(query).fetchall()
    return sorted(rows, key=str)
