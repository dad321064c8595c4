"""Render schematic chest X-rays: a body, and one shape per finding in that finding's region.

The images show where each finding is, for testing a vision pipeline. They are not realistic.
All coordinates are on the grid of the region boxes, and all intensities are 8-bit gray levels.
"""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from shutil import rmtree
from threading import Event

import numpy as np
from duckdb import DuckDBPyConnection
from numpy.typing import NDArray
from PIL import Image

from generator.sources.sample.catalog import BOX_GRID_SIZE, BoundingBox, load_region_boxes
from generator.sources.xray.mimic_cxr import IMAGE_PATH_SQL
from templates.vqa.ontology import NON_ABNORMAL_CATEGORY, load_builtin_ontology

IMAGE_SIZE = 112
# A finding whose name contains one of these is darker than its surroundings.
RADIOLUCENT_KEYWORDS = (
    "pneumothorax", "pneumomediastinum", " air", "bullae", "hyperaeration", "emphysema",
)  # fmt: skip

TRUNK_BOX = (2, 6, BOX_GRID_SIZE - 2, 2 * BOX_GRID_SIZE)
SHOULDERS_BOX = (0, 14, BOX_GRID_SIZE, 90)
NECK_BOX = (84, -40, 140, 50)

# The base intensities.
TORSO_INTENSITY = 135
HEART_INTENSITY = 185
# The amounts by which a structure or a finding changes the intensity beneath it.
LUNG_CONTRAST = -90
RIB_CONTRAST = 18
SPINE_CONTRAST = 30
TUBE_CONTRAST = 110
DEVICE_CONTRAST = 130
RADIOLUCENT_CONTRAST = -35
OPACITY_CONTRAST = 36
NON_ABNORMAL_CONTRAST = 12

PixelArray = NDArray[np.float32]
_GRID_UNITS_PER_PIXEL = BOX_GRID_SIZE / IMAGE_SIZE
_Y_GRID, _X_GRID = np.mgrid[:IMAGE_SIZE, :IMAGE_SIZE].astype(np.float32) * _GRID_UNITS_PER_PIXEL


@contextmanager
def render_images_in_background(db: DuckDBPyConnection, cxr_directory: Path) -> Iterator[None]:
    """Write the JPEG files under `cxr_directory` on another thread while the block runs.

    On exit, wait for the remaining images, or cancel them if the block raised an exception.
    """
    boxes = load_region_boxes()
    render_body = cache(partial(_render_body, boxes))
    render_finding = cache(_render_finding)
    (cxr_directory / "files").mkdir(parents=True)
    image_specs = db.sql(f"""
        SELECT {IMAGE_PATH_SQL}, heart_width, mediastinum_width, list_sort(region_findings)
        FROM image_spec
    """).fetchall()
    stop_event = Event()

    def write_images() -> None:
        while image_specs and not stop_event.is_set():
            relative_path, heart_width, mediastinum_width, region_findings = image_specs.pop()
            layers = (render_finding(boxes[region], finding) for region, finding in region_findings)
            pixels = sum(layers, start=render_body(heart_width, mediastinum_width))
            path = cxr_directory / relative_path
            path.parent.mkdir(parents=True, exist_ok=True)
            Image.fromarray(pixels.clip(0, 255).astype(np.uint8)).save(path)

    with ThreadPoolExecutor(1) as executor:
        future = executor.submit(write_images)
        try:
            yield
            future.result()
        finally:
            stop_event.set()


def move_published_images(
    db: DuckDBPyConnection, cxr_directory: Path, output_directory: Path
) -> None:
    """Move the images to `output_directory`, and delete those of studies not in `tb_cxr`."""
    output_directory.mkdir()
    (cxr_directory / "files").rename(output_directory / "files")
    unpublished_studies = db.sql(
        "SELECT DISTINCT parse_dirpath(image_path) FROM cxr_image ANTI JOIN tb_cxr USING (study_id)"
    )
    for (study_directory,) in unpublished_studies.fetchall():
        if (output_directory / study_directory).exists():
            rmtree(output_directory / study_directory)


def _render_ellipse(
    box: BoundingBox, width: int | None = None, edge_sharpness: float = 8
) -> PixelArray:
    """Return a mask that is 1 inside the ellipse inscribed in `box`, and fades to 0 at its edge.

    `width` overrides the width of `box`, about the same center.
    """
    x1, y1, x2, y2 = box
    normalized_x = (2 * _X_GRID - x1 - x2) / (width or x2 - x1)
    normalized_y = (2 * _Y_GRID - y1 - y2) / (y2 - y1)
    mask: PixelArray = (edge_sharpness * (1 - normalized_x**2 - normalized_y**2)).clip(0, 1)
    return mask


def _render_body(
    boxes: dict[str, BoundingBox], heart_width: int, mediastinum_width: int
) -> PixelArray:
    torso_mask = (
        _render_ellipse(TRUNK_BOX) + _render_ellipse(SHOULDERS_BOX) + _render_ellipse(NECK_BOX)
    ).clip(0, 1)
    lung_mask = _render_ellipse(boxes["right lung"]) + _render_ellipse(boxes["left lung"])
    # The ribs are periodic stripes that curve downward with the distance from the midline.
    rib_curve = np.abs(_X_GRID - BOX_GRID_SIZE / 2) ** 2 / 400
    rib_mask = np.sin((_Y_GRID - rib_curve) / 2.6) > 0.5
    heart_and_mediastinum_mask = np.maximum(
        _render_ellipse(boxes["cardiac silhouette"], heart_width),
        _render_ellipse(boxes["upper mediastinum"], mediastinum_width),
    )
    chest = (
        TORSO_INTENSITY * torso_mask
        + lung_mask * (LUNG_CONTRAST + RIB_CONTRAST * rib_mask)
        + SPINE_CONTRAST * _render_ellipse(boxes["spine"])
    )
    blended = chest + heart_and_mediastinum_mask * (HEART_INTENSITY - chest)
    pixels: PixelArray = blended.astype(np.float32)
    return pixels


def _render_finding(box: BoundingBox, finding: str) -> PixelArray:
    """Return the intensities that `finding` adds to an image, in the region `box`.

    The finding's index in the ontology varies its position or texture, to distinguish findings.
    """
    findings = load_builtin_ontology().findings
    category, finding_index = findings[finding].category, list(findings).index(finding)
    x1, y1, x2, y2 = box
    x_offset = finding_index % 5 * 2 - 4
    x, y = (x1 + x2) // 2 + x_offset, (y1 + y2) // 2
    if category == "tubesandlines":
        return TUBE_CONTRAST * _render_ellipse((x - 2, y1, x + 2, y2))
    if category == "device":
        return DEVICE_CONTRAST * _render_ellipse((x - 7, y - 5, x + 7, y + 5))
    if any(keyword in finding for keyword in RADIOLUCENT_KEYWORDS):
        return RADIOLUCENT_CONTRAST * _render_ellipse(box, edge_sharpness=2)
    x_wave = np.sin(_X_GRID * (finding_index % 7 + 1) / 6)
    y_wave = np.sin(_Y_GRID * (finding_index // 7 + 1) / 6)
    texture = 1 + 0.3 * x_wave * y_wave
    contrast = NON_ABNORMAL_CONTRAST if category == NON_ABNORMAL_CATEGORY else OPACITY_CONTRAST
    pixels: PixelArray = contrast * texture * _render_ellipse(box, edge_sharpness=1.5)
    return pixels
