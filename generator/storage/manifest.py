"""`manifest.json`: how a data set was made, and which candidates were kept and dropped."""

from datetime import datetime
from pathlib import Path
from typing import Any

from generator.storage.irregularities import IrregularityStats
from generator.storage.versioned_model import VersionedModel, read_versioned_model
from stages.common.mutant_survival import MutantSurvival
from stages.common.splits import Split
from templates.common.yaml_file import StrictModel

MANIFEST_FILENAME = "manifest.json"
CONVENTIONS_FILENAME = "conventions.md"


class TemplateStats(StrictModel):
    """The candidate counts of one template. Each candidate is kept, or dropped for one reason.

    Attributes:
        family: The id of the template's family, with `*` for each part that varies.
        modality: The template's modality, such as `table` or `image`.
        scope: `single`, `group` or `none`.
        answer_type: The type of its answers, or `unanswerable`.
        asked: The template's initial quota.
        tried: The number of candidates, which is `kept` plus the sum of `dropped`.
        kept: The number of records.
        dropped: The number of dropped candidates, by drop reason.
        splits: The number of records in each split.
        exhausted: The splits in which the data had no more questions for this template.
    """

    family: str
    modality: str
    scope: str
    answer_type: str
    asked: int
    tried: int
    kept: int
    dropped: dict[str, int]
    splits: dict[Split, int]
    exhausted: list[Split] = []


class SplitStats(StrictModel):
    """The size and coverage of one split.

    Attributes:
        asked: The number of questions requested.
        kept: The number of records.
        templates: The number of templates that have a record.
        time_filters: The number of uses of each time filter, by tag.
    """

    asked: int
    kept: int
    templates: int
    time_filters: dict[str, int]


class FilterEffect(StrictModel):
    """How often a question has a different answer without its calendar filter.

    Attributes:
        open_questions: The number of open (not yes/no) questions with a calendar filter.
        open_changed: How many of those have a different answer without the filter.
        noes: The number of yes/no questions with a calendar filter and the answer no.
        noes_changed: How many of those have the answer yes without the filter.
    """

    open_questions: int = 0
    open_changed: int = 0
    noes: int = 0
    noes_changed: int = 0


class Manifest(VersionedModel):
    """The contents of `manifest.json`, which describes how a data set was generated.

    Attributes:
        format_version: The version of the file format.
        recipe: The options of the run.
        seed: The seed of the run.
        dialect: The SQL dialect of the published queries.
        now: The time that questions treat as the present.
        versions: The software versions of the run, by name.
        fingerprints: Digests of the database's rows (`data`) and of the compiled templates
            (`templates`).
        checksums: The SHA-256 of each record file, of `conventions.md` and of each of
            `edited_files`, by relative path.
        edited_files: The files whose edits `update_manifest` has recorded.
        asked: The number of questions requested.
        kept: The number of records.
        shortfall: The number of requested questions that the data could not supply.
        shortfall_reason: The reason for the shortfall, if there is one.
        splits: The statistics of each split.
        templates: The statistics of each template, by id.
        templates_left_out: The reason why each excluded template was excluded, by id.
        overridden_fields: For `hint` and `difficulty`, the ids of the templates that define the
            field themselves, under `fields`. It is empty if ehrqa wrote neither field.
        nonliteral_values: The keys of `value` that are not literals of the query, such as a
            concept's name, by template id. It omits the templates that have none.
        one_answer_templates: The ids of the templates in which one answer accounts for more than
            half of the records, because the data offer no other.
        inseparable_templates: The templates that keep questions although a mutant has their
            answer, because the data offer no others. For each id and split, the kinds of mutant.
        rows_left_out: The number of source rows that the build excluded, by table and then by
            reason.
        irregularities: The rows that the build could not trust, by reason.
        mutant_survival: How often a wrong query has the right answer, by kind of mutant.
        filter_effect: How often calendar filters change the answer.
        paraphrase: The counts of accepted and rejected paraphrases, if the run paraphrased.
        notices: Messages from the build and from template selection.
    """

    recipe: dict[str, Any]
    seed: int
    dialect: str
    now: datetime
    versions: dict[str, str]
    fingerprints: dict[str, str]
    checksums: dict[str, str] = {}
    edited_files: list[str] = []
    asked: int
    kept: int
    shortfall: int
    shortfall_reason: str | None = None
    splits: dict[Split, SplitStats]
    templates: dict[str, TemplateStats]
    templates_left_out: dict[str, str] = {}
    overridden_fields: dict[str, list[str]] = {}
    nonliteral_values: dict[str, list[str]] = {}
    one_answer_templates: list[str] = []
    inseparable_templates: dict[str, dict[Split, list[str]]] = {}
    rows_left_out: dict[str, dict[str, int]] = {}
    irregularities: list[IrregularityStats] = []
    mutant_survival: dict[str, MutantSurvival] = {}
    filter_effect: FilterEffect = FilterEffect()
    paraphrase: dict[str, Any] | None = None
    notices: list[str] = []

    def get_kept_count(self, split: Split) -> int:
        """Return the number of records in a split.

        Args:
            split: The name of the split. The count is 0 if the data set lacks it.
        """
        return self.splits[split].kept if split in self.splits else 0

    def has_modality(self, modality: str) -> bool:
        """Return whether any record has a modality.

        Args:
            modality: A modality, such as `"table"` or `"image+table"`.
        """
        return any(stats.modality == modality and stats.kept for stats in self.templates.values())


def read_manifest(dataset_directory: Path) -> Manifest:
    """Read a data set's manifest. Raise `EhrqaError` if it is missing or invalid."""
    path = dataset_directory / MANIFEST_FILENAME
    return read_versioned_model(Manifest, path, "data set", "generate")
