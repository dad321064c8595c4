"""`conventions.md`: the definitions that hold for many questions of one data set."""

from collections.abc import Collection, Iterable, Mapping
from fnmatch import fnmatchcase
from pathlib import Path
from string import Formatter

from pydantic import Field

from generator.prompts.database_facts import read_database_facts
from generator.storage.checksums import compute_checksums
from generator.storage.database import Database, open_database
from generator.storage.manifest import CONVENTIONS_FILENAME, Manifest, read_manifest
from templates.common.errors import EhrqaError
from templates.common.modalities import Modality
from templates.common.yaml_file import StrictModel, read_yaml
from templates.language.loader import load_templates

CONVENTIONS_HEADING = "# Conventions"


class ConventionSentence(StrictModel):
    """An entry of conventions.yaml, whose first comment explains the keys."""

    text: str
    modalities: list[Modality] = ["table", "image", "image+table"]
    filters: list[str] = []
    templates: list[str] = []
    required_fact: str | None = Field(None, alias="if")
    excluded_fact: str | None = Field(None, alias="unless")

    def matches_facts(self, facts: Mapping[str, str | bool]) -> bool:
        """Return whether the sentence is true of a database with `facts`."""
        printed_facts = [name for _, name, _, _ in Formatter().parse(self.text)]
        required_facts = filter(None, (self.required_fact, *printed_facts))
        is_excluded = self.excluded_fact is not None and facts[self.excluded_fact]
        return not is_excluded and all(facts[name] for name in required_facts)


def load_convention_sentences() -> list[ConventionSentence]:
    """Return the entries of conventions.yaml."""
    return read_yaml(Path(__file__).with_suffix(".yaml")).parse_as(list[ConventionSentence])


def build_conventions(database: Database, manifest: Manifest, builtin_ids: Collection[str]) -> str:
    """Return the text of `conventions.md` for the questions that `manifest` counts.

    `builtin_ids` identifies the built-in templates. A user's template can define its terms
    differently, so it gets only the sentences about the database and the time filters.
    """
    facts = read_database_facts(database)
    used_templates = {
        template_id: stats for template_id, stats in manifest.templates.items() if stats.kept
    }
    tags = {tag for split in manifest.splits.values() for tag in split.time_filters}
    lines = [CONVENTIONS_HEADING]
    for sentence in load_convention_sentences():
        template_ids = {
            template_id
            for template_id, stats in used_templates.items()
            if stats.modality in sentence.modalities
        }
        if (
            template_ids
            and _matches_globs(template_ids.intersection(builtin_ids), sentence.templates)
            and _matches_globs(tags, sentence.filters)
            and sentence.matches_facts(facts)
        ):
            lines.append(f"- {sentence.text.format_map(facts)}")
    # `compute_normalized_checksum` ignores blank lines, so the file has none.
    return "\n".join(lines) + "\n"


def read_conventions(dataset_directory: Path) -> str:
    """Return a data set's conventions. If it was made without the file, derive them."""
    path = dataset_directory / CONVENTIONS_FILENAME
    manifest = read_manifest(dataset_directory)
    if CONVENTIONS_FILENAME not in manifest.checksums and not path.exists():
        builtin_ids = {template.id for template in load_templates()}
        return build_conventions(open_database(dataset_directory), manifest, builtin_ids)
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise EhrqaError(f"{path}: not UTF-8 text. Save it as UTF-8.") from None
    except OSError as error:
        raise EhrqaError(f"{path}: {error.strerror}. Generate the data set again.") from None


def write_conventions(directory: Path, conventions: str) -> dict[str, str]:
    """Write `conventions.md` in `directory`, and return its entry for the manifest's checksums."""
    (directory / CONVENTIONS_FILENAME).write_bytes(conventions.encode())
    return compute_checksums(directory, [CONVENTIONS_FILENAME])


def _matches_globs(names: Iterable[str], globs: Collection[str]) -> bool:
    """Return whether `globs` is empty, or one of them matches one of `names`."""
    return not globs or any(fnmatchcase(name, glob) for name in names for glob in globs)
