"""Time whole commands beside a replay baseline. docs/reference/performance.md has the method.

With --shared, the data are the MIMIC-IV demo cloned to 1,200 patients, and the baseline replays
EHRSQL-2024's queries. Without that directory, they are the sample hospital and ehrqa's queries.
"""

import argparse
import json
import shutil
import sqlite3
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from timing import EHRQA, Measurement, measure_command

EHRXQA_RECIPE = Path(__file__).parents[1] / "recipes" / "ehrxqa.yaml"


class Comparison(NamedTuple):
    """One run of a command, with the mean of the baseline's rates before and after it."""

    measurement: Measurement
    baseline_rate: float


def print_measurement(title: str, measurement: Measurement, details: str = "") -> None:
    """Print one line of the results."""
    cost = f"{measurement.seconds:7.2f} s {measurement.gigabytes:5.2f} GB"
    print(f"{title:46} {cost} {details}", flush=True)


def print_comparisons(title: str, comparisons: list[Comparison], question_count: int) -> None:
    """Print the run with the median speedup, and the range of the speedups."""

    def compute_speedup(comparison: Comparison) -> float:
        return question_count / comparison.measurement.seconds / comparison.baseline_rate

    comparisons = sorted(comparisons, key=compute_speedup)
    median = comparisons[(len(comparisons) - 1) // 2]
    details = (
        f"{question_count / median.measurement.seconds:7,.0f} a second, "
        f"baseline {median.baseline_rate:,.0f}: {compute_speedup(median):.1f}x "
        f"({compute_speedup(comparisons[0]):.1f} to {compute_speedup(comparisons[-1]):.1f})"
    )
    print_measurement(f"{title}, {question_count:,}", median.measurement, details)


class SpeedBenchmark:
    """The parts of the benchmark. They reuse the databases in `output_directory`."""

    def __init__(self, shared_directory: Path, output_directory: Path, repeat_count: int) -> None:
        has_baseline = (shared_directory / "tools" / "replay_baseline.py").exists()
        self.shared_directory = shared_directory if has_baseline else None
        self.output_directory, self.repeat_count = output_directory, repeat_count
        output_directory.mkdir(parents=True, exist_ok=True)

    def measure_startup(self) -> None:
        """Time the commands that should respond at once."""
        for arguments in (["--help"], ["templates", "list"]):
            runs = [measure_command(EHRQA, *arguments) for _ in range(5)]
            median = sorted(runs, key=lambda run: run.seconds)[2]
            print_measurement(f"ehrqa {' '.join(arguments)}", median)

    def measure_build(self) -> None:
        """Time the build of the MIMIC-IV demo, or else of the sample hospital."""
        title, source = "the sample", ("sample",)
        if self.shared_directory:
            demo = self.shared_directory / "data" / "mimic-iv-demo"
            title, source = "the demo", ("mimic-iv", "--data", demo)
        out = self.output_directory / "small"
        measurement = measure_command(EHRQA, "build", "--source", *source, "-o", out)
        print_measurement(f"build, {title}", measurement)

    def measure_tables(self, question_count: int = 50_000) -> Path:
        """Time the generation of table questions, and return the data set's directory."""
        options = ("--db", self._get_table_database(), "--modality", "table", "-n", question_count)
        return self._measure_generate("table", f"table-{question_count}", *options)

    def measure_checks(self) -> None:
        """Time `verify`, and `evaluate` on the gold queries."""
        out = self.output_directory / "table-50000"
        out = out if out.exists() else self.measure_tables()
        record_count = json.loads((out / "manifest.json").read_text())["kept"]
        comparisons = self._compare_with_baseline(lambda: measure_command(EHRQA, "verify", out))
        print_comparisons("verify", comparisons, record_count)
        with (out / "test.jsonl").open() as lines:
            query_by_id = {record["id"]: record["query"] for record in map(json.loads, lines)}
        predictions = self.output_directory / "predictions.json"
        predictions.write_text(json.dumps(query_by_id))
        comparisons = self._compare_with_baseline(
            lambda: measure_command(EHRQA, "evaluate", out, predictions)
        )
        print_comparisons("evaluate", comparisons, len(query_by_id))

    def measure_images(self) -> None:
        """Time EHRXQA's recipe, without and with the build."""
        database = self._get_sample_database(1200)
        self._measure_generate("all modalities", "ehrxqa", EHRXQA_RECIPE, "--db", database)
        self._measure_generate("the same, with build", "ehrxqa", EHRXQA_RECIPE)

    def measure_nih(self) -> None:
        """Time VQA questions on the NIH labels, if they are available."""
        if self.shared_directory:
            labels = self.shared_directory / "data" / "nih-cxr14"
            options = ("--source", "nih-cxr14", "--data", labels, "--modality", "vqa")
            self._measure_generate("NIH, with build", "nih", *options, "-n", 377_391)

    def measure_notes(self) -> None:
        """Time note questions on MACCROBAT, if it is available, and on the sample hospital."""
        if self.shared_directory:
            corpus = self.shared_directory / "data" / "maccrobat"
            options = ("--source", "maccrobat", "--data", corpus, "-n", 3000)
            self._measure_generate("MACCROBAT, with build", "maccrobat", *options)
        options = ("--modality", "note", "--patients", 5500, "-n", 2_000_000)
        self._measure_generate("sample notes, with build", "notes", *options)

    def measure_patient_scaling(self) -> None:
        """Time the same number of questions on two sizes of hospital."""
        for patient_count in (1200, 12_000):
            database = self._get_sample_database(patient_count)
            options = ("--db", database, "--modality", "table", "-n", 50_000)
            self._measure_generate(f"{patient_count:,} sample patients", "patients", *options)

    def _compare_with_baseline(self, measure: Callable[[], Measurement]) -> list[Comparison]:
        """Alternate with the baseline, because the speed of a shared machine drifts."""
        rate_before, comparisons = self._measure_baseline_rate(), []
        for _ in range(self.repeat_count):
            measurement, rate_after = measure(), self._measure_baseline_rate()
            comparisons.append(Comparison(measurement, (rate_before + rate_after) / 2))
            rate_before = rate_after
        return comparisons

    def _measure_baseline_rate(self) -> float:
        """Return the queries per second of indexed SQLite, run one at a time."""
        if self.shared_directory:
            script = self.shared_directory / "tools" / "replay_baseline.py"
            output = subprocess.check_output([sys.executable, script, "--copies", "12"])
            return json.loads(output)["per_second"]
        if not (out := self.output_directory / "replayed").exists():
            options = ("--db", self._get_table_database(), "--modality", "table", "-n", 3000)
            measure_command(EHRQA, "generate", *options, "-o", out)
        with (out / "train.jsonl").open() as lines:
            queries = [json.loads(line)["query"] for line in islice(lines, 2000)]
        connection, start = sqlite3.connect(out / "database" / "train.sqlite"), time.perf_counter()
        for query in queries:
            connection.execute(query).fetchall()
        return len(queries) / (time.perf_counter() - start)

    def _get_or_build_database(self, name: str, *options: object) -> Path:
        directory = self.output_directory / name
        if not directory.exists():
            measurement = measure_command(EHRQA, "build", *options, "-o", directory)
            print_measurement(f"build, {name}", measurement)
        return directory

    def _get_sample_database(self, patient_count: int) -> Path:
        return self._get_or_build_database(f"sample-{patient_count}", "--patients", patient_count)

    def _get_table_database(self) -> Path:
        if not self.shared_directory:
            return self._get_sample_database(1200)
        raw_directory = self.output_directory / "cloned-demo"
        if not raw_directory.exists():
            script = self.shared_directory / "tools" / "clone_patients.py"
            measure_command(sys.executable, script, raw_directory, "--copies", 12)
        options = ("--source", "mimic-iv", "--data", raw_directory)
        return self._get_or_build_database("mimic-iv-1200", *options)

    def _measure_generate(self, title: str, name: str, *options: object) -> Path:
        out = self.output_directory / name

        def measure_once() -> Measurement:
            shutil.rmtree(out, ignore_errors=True)
            return measure_command(EHRQA, "generate", *options, "-o", out)

        comparisons = self._compare_with_baseline(measure_once)
        manifest = json.loads((out / "manifest.json").read_text())
        total = manifest["kept"]
        print_comparisons(f"generate, {title}", comparisons, total)
        count_by_scope: Counter[str] = Counter()
        for stats in manifest["templates"].values():
            count_by_scope[stats["scope"]] += stats["kept"]
        sizes = sorted(stats["kept"] for stats in manifest["templates"].values() if stats["kept"])
        mix = ", ".join(
            f"{scope} {count / total:.1%}" for scope, count in count_by_scope.most_common()
        )
        print(f"    {len(sizes)} templates; {mix}; the ten largest {sum(sizes[-10:]) / total:.1%}")
        return out


PARTS: dict[str, Callable[[SpeedBenchmark], object]] = {
    "start": SpeedBenchmark.measure_startup,
    "build": SpeedBenchmark.measure_build,
    "table": SpeedBenchmark.measure_tables,
    "check": SpeedBenchmark.measure_checks,
    "million": lambda benchmark: benchmark.measure_tables(1_000_000),
    "images": SpeedBenchmark.measure_images,
    "nih": SpeedBenchmark.measure_nih,
    "notes": SpeedBenchmark.measure_notes,
    "patients": SpeedBenchmark.measure_patient_scaling,
}
DEFAULT_PARTS = list(PARTS)[:6]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", choices=PARTS, help="the first six by default")
    parser.add_argument("--shared", type=Path, default=Path("../shared"))
    parser.add_argument("--work", dest="output_directory", type=Path, default=Path("out/bench"))
    parser.add_argument("--repeats", type=int, default=3, help="the median is printed")
    options = parser.parse_args()
    benchmark = SpeedBenchmark(options.shared, options.output_directory, options.repeats)
    queries = "EHRSQL-2024" if benchmark.shared_directory else "ehrqa"
    print(f"Baseline: {queries}'s queries on indexed SQLite")
    for part in options.parts or DEFAULT_PARTS:
        PARTS[part](benchmark)


if __name__ == "__main__":
    main()
