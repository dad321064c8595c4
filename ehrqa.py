"""Turn health records into question-answering benchmarks.

docs/reference/python-api.md lists the API. Every import is lazy, so `import ehrqa` is immediate.
"""

from importlib.util import find_spec
from pathlib import Path

lazy from generator.ablation.experiment import Ablation, ablate
lazy from generator.authoring.concept_listing import list_concept_members
lazy from generator.authoring.lint import lint_templates
lazy from generator.authoring.listing import list_templates
lazy from generator.authoring.preview import Preview, preview_template
lazy from generator.authoring.starter import new_template
lazy from generator.baselines.predict import baseline
lazy from generator.build.builder import build
lazy from generator.evaluate.answers import Answers, answer
lazy from generator.evaluate.evaluator import Evaluation, evaluate
lazy from generator.evaluate.restore import restore
lazy from generator.export.registry import export
lazy from generator.generation.dry_run import DryRun
lazy from generator.generation.generate import generate
lazy from generator.report.html_report import report
lazy from generator.sources.download import download
lazy from generator.sources.sample.raw_files import write_sample
lazy from generator.sources.user_map.draft import draft_map
lazy from generator.sources.user_map.reader import check_map
lazy from generator.storage.database import Database, open_database
lazy from generator.storage.dataset import DataSet, open_data_set
lazy from generator.storage.dataset_edits import update_manifest
lazy from generator.storage.manifest import Manifest
lazy from generator.storage.record_batches import load
lazy from generator.verify.verifier import Verification, verify
lazy from generator.vqa_rad.importer import import_vqa_rad
lazy from stages.common.endpoint import Endpoint
lazy from templates.common.errors import EhrqaError

__all__ = [
    "Ablation",
    "Answers",
    "DataSet",
    "Database",
    "DryRun",
    "EhrqaError",
    "Endpoint",
    "Evaluation",
    "Manifest",
    "Preview",
    "Verification",
    "ablate",
    "answer",
    "baseline",
    "build",
    "check_map",
    "download",
    "draft_map",
    "evaluate",
    "export",
    "generate",
    "import_vqa_rad",
    "lint_templates",
    "list_concept_members",
    "list_templates",
    "load",
    "new_template",
    "open_data_set",
    "open_database",
    "preview_template",
    "report",
    "restore",
    "update_manifest",
    "verify",
    "write_sample",
]


def _check_packages_are_not_shadowed() -> None:
    """Name a user's module, such as templates.py, that hides one of ehrqa's packages."""
    for package in ("generator", "stages", "templates"):
        spec = find_spec(package)
        expected = Path(__file__).with_name(package) / "__init__.py"
        if spec and spec.origin and Path(spec.origin).resolve() != expected.resolve():
            raise ImportError(
                f"{spec.origin} hides ehrqa's package '{package}'. Rename it, or move it off "
                "sys.path, which includes the directory of the running script.",
                name=package,
                path=spec.origin,
            )


_check_packages_are_not_shadowed()
