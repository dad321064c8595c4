"""Time each command that reads a data set, and each export format that can hold it."""

import argparse
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from timing import EHRQA, measure_command

from generator.export.registry import FORMAT_NAMES


def build_commands(dataset: Path, scratch: Path) -> dict[str, tuple[object, ...]]:
    """Return the commands by name. They read `dataset` and write in the directory `scratch`."""
    out, predictions = scratch / "out", scratch / "predictions.json"
    load_program = "import ehrqa, sys; ehrqa.load(sys.argv[1])"
    return {
        "load": (sys.executable, "-c", load_program, dataset),
        "report": (EHRQA, "report", dataset, "-o", scratch / "report.html"),
        "baseline": (EHRQA, "baseline", dataset, "-o", predictions),
        "evaluate": (EHRQA, "evaluate", dataset, predictions),
        "answer": (EHRQA, "answer", dataset, "--split", "test", "-o", scratch / "answers.json"),
        **{name: (EHRQA, "export", dataset, "--format", name, "-o", out) for name in FORMAT_NAMES},
        "verify": (EHRQA, "verify", dataset),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dataset", type=Path)
    parser.add_argument("names", nargs="*", help="commands or formats; evaluate needs baseline")
    parser.add_argument("--work", dest="parent", type=Path, help="directory for temporary outputs")
    options = parser.parse_intermixed_args()
    with TemporaryDirectory(dir=options.parent) as scratch:
        commands = build_commands(options.dataset, Path(scratch))
        if unknown := set(options.names) - set(commands):
            parser.error(f"unknown name '{min(unknown)}'; choose from {', '.join(commands)}")
        for name in options.names or commands:
            try:
                measurement = measure_command(*commands[name])
                result = f"{measurement.seconds:8.2f} s {measurement.gigabytes:5.2f} GB"
            except SystemExit as failure:  # no data set suits every format
                result = f"failed: {str(failure).splitlines()[-1]}"
            print(f"{name:14} {result}", flush=True)
            shutil.rmtree(Path(scratch, "out"), ignore_errors=True)


if __name__ == "__main__":
    main()
