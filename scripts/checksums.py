"""Print checksums of fixed-seed data sets for each source, modality and dialect.

To show that a change keeps the output, run this before and after it, and compare the two listings.
"""

import argparse
import os
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, get_args

import ehrqa
from templates.common.modalities import MODALITIES
from templates.compiler.dialects import Dialect

DIRECTORY_BY_SOURCE = {
    "mimic-iv": "mimic-iv-demo",
    "mimic-iii": "mimic-iii-demo",
    "eicu": "eicu-demo",
    "omop": "omop-synthea27nj",
    "nih-cxr14": "nih-cxr14",
    "maccrobat": "maccrobat",
}


def iter_cases(sample_database: Path, data: Path | None) -> Iterator[tuple[str, dict[str, Any]]]:
    """Yield each case's name and its options for `ehrqa.generate`."""
    for modality in MODALITIES:
        for dialect in get_args(Dialect):
            options = {"db": sample_database, "modality": modality, "dialect": dialect}
            yield f"sample {modality} {dialect}", options
    yield "sample unanswerable", {"db": sample_database, "unanswerable": 0.3}
    if data:
        for source, directory in DIRECTORY_BY_SOURCE.items():
            yield source, {"source": source, "data": data / directory}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--data",
        type=Path,
        default=os.environ.get("EHRQA_TEST_DATA"),
        help="the directory of open data; EHRQA_TEST_DATA by default",
    )
    parser.add_argument("-n", type=int, default=3000, help="questions in each data set")
    arguments = parser.parse_args()
    with TemporaryDirectory() as scratch:
        database = ehrqa.build("sample", None, Path(scratch, "db"), progress=False)
        for name, options in iter_cases(database.folder, arguments.data):
            out = Path(scratch, "out")
            manifest = ehrqa.generate(out=out, n=arguments.n, progress=False, **options).manifest
            digests = (manifest.fingerprints["data"], *manifest.checksums.values())
            print(f"{name:28}", *(digest[:16] for digest in digests), flush=True)


if __name__ == "__main__":
    main()
