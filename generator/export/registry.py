"""The formats that `export` accepts. An exporter is imported only when it is used."""

import logging
import time
from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from templates.common.errors import EhrqaError
lazy from generator.export import deidentification
lazy from generator.export.formats import (
    chat,
    drugehrqa,
    ehrsql,
    ehrsql_2024,
    ehrxqa,
    emrqa,
    hf,
    mimic_cxr_vqa,
    release,
    spider,
    squad,
    vqa_rad,
)
lazy from generator.prompts.conventions import read_conventions, write_conventions
lazy from generator.storage.atomic_output import open_output_directory
lazy from generator.storage.dataset_edits import read_checked_manifest

logger = logging.getLogger(f"ehrqa.{__name__}")


class Exporter(Protocol):
    """A module that writes one format."""

    def write_export(self, dataset_directory: Path, output_directory: Path) -> list[str]:
        """Write the data set into `output_directory`, and return notices for the user.

        The directory contains only `conventions.md`.
        """


# Each lambda defers its lazy import.
_EXPORTER_BY_FORMAT: dict[str, Callable[[], Exporter]] = {
    "chat": lambda: chat,
    "drugehrqa": lambda: drugehrqa,
    "ehrsql": lambda: ehrsql,
    "ehrsql-2024": lambda: ehrsql_2024,
    "ehrxqa": lambda: ehrxqa,
    "emrqa": lambda: emrqa,
    "hf": lambda: hf,
    "mimic-cxr-vqa": lambda: mimic_cxr_vqa,
    "release": lambda: release,
    "spider": lambda: spider,
    "squad": lambda: squad,
    "vqa-rad": lambda: vqa_rad,
}
FORMAT_NAMES = tuple(_EXPORTER_BY_FORMAT)


def export(
    data_set: Path | str,
    format: str,
    out: Path | str,
    *,
    deidentified: bool = False,
    hints: bool = True,
) -> list[str]:
    """Write a data set in the layout of another benchmark or tool.

    The export appears in `out` only when it is complete. It replaces an earlier export of the
    same format, unless that has been edited.

    Args:
        data_set: The directory that `generate` wrote.
        format: One of `chat`, `drugehrqa`, `ehrsql`, `ehrsql-2024`, `ehrxqa`, `emrqa`, `hf`,
            `mimic-cxr-vqa`, `release`, `spider`, `squad` and `vqa-rad`.
        out: The output directory.
        deidentified: Declares that the source's ids, dates and values identify nobody. `release`
            requires it unless the source's schema map declares it.
        hints: Whether the messages of `chat` have the hints. Other formats store hints apart from
            the questions, and need the default.

    Returns:
        Notices about the export, such as the number of questions that the format cannot
        represent. The list is empty if there are none.

    Raises:
        EhrqaError: `format` is unknown, the data set fails its checksums or is incompatible with
            `format`, or `out` contains edited files or a different kind of output.
    """
    if format not in FORMAT_NAMES:
        raise EhrqaError(f"Unknown format {format!r}. Choose from {', '.join(FORMAT_NAMES)}.")
    if not hints and format != "chat":
        raise EhrqaError(
            f"--no-hints applies only to the format 'chat'. The format '{format}' stores hints "
            "apart from the questions, so leave them out of your prompts."
        )
    dataset_directory = Path(data_set)
    manifest = read_checked_manifest(dataset_directory)  # fails before any output is created
    if format == "release" and not deidentified:
        deidentification.require_deidentified_source(dataset_directory, manifest)
    exporter = _EXPORTER_BY_FORMAT[format]()
    logger.info("Exporting a data set of %d records as %s", manifest.kept, format)
    start_time = time.perf_counter()
    with open_output_directory(Path(out), f"{format} export") as staging_directory:
        write_conventions(staging_directory, read_conventions(dataset_directory))
        if hints:
            notices = exporter.write_export(dataset_directory, staging_directory)
        else:
            notices = chat.write_export(dataset_directory, staging_directory, include_hints=False)
    logger.info("Wrote the %s export in %.1f s", format, time.perf_counter() - start_time)
    return notices
