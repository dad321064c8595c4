"""Render a data set's report as one HTML file that loads no external resource."""

import hashlib
import logging
import time
from base64 import b64encode
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from generator.report import charts
from generator.report.checks import run_report_checks
from generator.report.report_data import ReportData, read_report_data
from generator.storage.atomic_output import open_output_file, register_output_file
from generator.storage.manifest import Manifest, read_manifest

logger = logging.getLogger(f"ehrqa.{__name__}")

DEFAULT_REPORT_FILENAME = "report.html"
# A file is an earlier report, and may be overwritten, if this tag is in its first bytes.
GENERATOR_META_TAG = b'<meta name="generator" content="ehrqa">'
_META_TAG_SEARCH_BYTES = 1000
_ASSET_DIRECTORY = Path(__file__).parent


def report(data_set: Path | str, out: Path | str | None = None) -> Path:
    """Write an HTML page with a data set's statistics, checks and sample records.

    The page quotes patient records, so the source's terms of use apply to it.

    Args:
        data_set: The data set directory.
        out: The file to write. The default is `report.html` in `data_set`.

    Returns:
        The path of the page.

    Raises:
        EhrqaError: The data set is empty or malformed, or `out` exists and is not a report.
    """
    start_time = time.perf_counter()
    dataset_directory = Path(data_set)
    manifest = read_manifest(dataset_directory)
    output_path = Path(out or dataset_directory / DEFAULT_REPORT_FILENAME)
    with open_output_file(output_path, _is_report_file) as staging_path:
        data = read_report_data(dataset_directory)
        seconds = time.perf_counter() - start_time
        logger.info("Read %d records in %.1f s", data.summaries.height, seconds)
        staging_path.write_bytes(_render_page(dataset_directory, manifest, data).encode())
    if output_path.resolve().parent == dataset_directory.resolve():
        # Replacing the data set must also remove the report, which would be stale.
        register_output_file(output_path)
    logger.info("Wrote the report after %.1f s", time.perf_counter() - start_time)
    return output_path


def _render_page(dataset_directory: Path, manifest: Manifest, data: ReportData) -> str:
    environment = Environment(
        loader=FileSystemLoader(_ASSET_DIRECTORY),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    script = (_ASSET_DIRECTORY / "search.js").read_text(encoding="utf-8")
    return environment.get_template("page.html.j2").render(
        dataset_name=dataset_directory.resolve().name,
        manifest=manifest,
        totals=charts.compute_totals(data.summaries),
        checks=run_report_checks(dataset_directory, manifest, data.summaries),
        prior_accuracy=charts.compute_true_fraction(data.prior_grades["is_correct"]),
        charts=charts.build_record_charts(data.summaries, data.prior_grades),
        blind_scores=data.blind_scores.to_dicts(),
        funnel=charts.build_funnel_chart(manifest),
        drop_reasons=charts.build_drop_reason_chart(manifest),
        survival=charts.build_survival_charts(manifest),
        time_filters=charts.build_time_filter_charts(data.summaries),
        templates=charts.build_template_rows(manifest, data.summaries, data.prior_grades),
        sample=data.sample.to_dicts(),
        script=script,
        # The content security policy allows only the script with this hash.
        script_hash=b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _is_report_file(path: Path) -> bool:
    with path.open("rb") as file:
        return GENERATOR_META_TAG in file.read(_META_TAG_SEARCH_BYTES)
