"""The paraphrase bank: a YAML file that stores every candidate paraphrase and its status."""

import errno
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from threading import Lock

import yaml
from pydantic import ConfigDict, NonNegativeInt, model_validator
lazy from filelock import FileLock, Timeout

from stages.paraphrase.checks import has_same_slots
from stages.paraphrase.prompts import MaskedTemplate
from stages.paraphrase.wording_parser import SLOT_PATTERN
from templates.common.errors import EhrqaError
from templates.common.yaml_file import StrictModel, read_yaml
from templates.language.wordings import has_valid_masks

BANK_FILE_HEADER = """\
# Model-written paraphrases. Those under `accepted` are used: correct, delete or add lines there.
# Delete a whole entry to ask the model again. A run that makes requests drops other comments.
"""
YAML_LINE_WIDTH = 9999  # keeps each wording on one line, so that users can edit it

BankEntryKey = tuple[str, str, str]  # template id, model and original wording


class RejectedParaphrase(StrictModel):
    """A candidate paraphrase, and the name of the check that rejected it."""

    reason: str
    text: str = ""


class BankEntry(StrictModel):
    """One model's paraphrases of one template. The field names are the keys of the YAML file.

    Attributes:
        template: The template's id.
        model: The model that wrote the paraphrases.
        original: The template's first wording. The entry no longer applies if a user edits that.
        accepted: The paraphrases that passed the checks and the judge, or that a user added.
        rejected: The candidates that failed a check or the judge.
        unjudged: Candidates that passed the checks, but were not needed or the run was interrupted.
        requests: The number of requests for paraphrases since the entry was last finished.
        finished_for: The value of `per_template` for which the entry was last finished.
    """

    model_config = ConfigDict(frozen=False)

    template: str
    model: str
    original: str
    accepted: list[str] = []
    rejected: list[RejectedParaphrase] = []
    unjudged: list[str] = []
    requests: NonNegativeInt = 0
    finished_for: NonNegativeInt = 0

    @model_validator(mode="before")
    @classmethod
    def _drop_null_fields(cls, fields: object) -> object:
        """Treat null as absent. Deleting every line of a list leaves its key with a null value."""
        if isinstance(fields, dict):
            return {key: value for key, value in fields.items() if value is not None}
        return fields

    @property
    def key(self) -> BankEntryKey:
        """Return the values that identify this entry in a bank."""
        return self.template, self.model, self.original


class ParaphraseBank:
    """The entries of the bank file at `path`, which need not exist yet. Saving is thread-safe."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._entry_by_key: dict[BankEntryKey, BankEntry] = {}
        self._accepted_locations_by_key: dict[BankEntryKey, list[str]] = {}
        self._yaml_by_key: dict[BankEntryKey, str] = {}
        self._save_lock = Lock()
        if path.exists():
            self._load_entries()

    def _load_entries(self) -> None:
        yaml_file = read_yaml(self.path)
        for entry_index, entry in enumerate(yaml_file.parse_as(list[BankEntry])):
            if entry.key in self._entry_by_key:
                raise EhrqaError(
                    f"{yaml_file.get_location(entry_index)}: template '{entry.template}' has two "
                    "entries with the same 'model' and 'original'. Merge them."
                )
            self._entry_by_key[entry.key] = entry
            self._accepted_locations_by_key[entry.key] = [
                yaml_file.get_location(entry_index, "accepted", wording_index)
                for wording_index in range(len(entry.accepted))
            ]

    def get_entry(self, template: MaskedTemplate, model: str) -> BankEntry:
        """Return a copy of the entry for `template` and `model`, or a new empty entry.

        An entry for the template's former wording applies unless there is one for its present one.
        Raise `EhrqaError` if a user's edit has changed the slots of an accepted paraphrase.
        """
        empty_entry = BankEntry(template=template.id, model=model, original=template.wordings[0])
        former_entry = self._entry_by_key.get((template.id, model, template.former_wording or ""))
        entry = self._entry_by_key.get(empty_entry.key) or former_entry or empty_entry
        is_former = entry.original != empty_entry.original
        entry = entry.model_copy(deep=True)
        entry.accepted = [" ".join(text.split()) for text in entry.accepted]
        locations = self._accepted_locations_by_key.get(entry.key, ())
        for location, text in zip(locations, entry.accepted, strict=False):
            # A former paraphrase can print a slot in a form that no present wording uses.
            if not has_same_slots(text, template.wordings) and not (
                is_former and has_valid_masks(text, template.wordings[0], template.valid_masks)
            ):
                expected_slots = " ".join(SLOT_PATTERN.findall(entry.original)) or "none"
                raise EhrqaError(
                    f"{location}: this wording of '{template.id}' must have these slots and no "
                    f"others: {expected_slots}. Correct the line, or delete it."
                )
        return entry

    def save_entry(self, entry: BankEntry) -> None:
        """Store `entry` and replace the file atomically, so a killed run leaves a valid bank."""
        with self._save_lock:
            self._entry_by_key[entry.key] = entry.model_copy(deep=True)
            # The file is written after every reply, so only changed entries are serialised again.
            self._yaml_by_key.pop(entry.key, None)
            for key in self._entry_by_key.keys() - self._yaml_by_key.keys():
                self._yaml_by_key[key] = _serialize_entry(self._entry_by_key[key])
            resolved_path = self.path.resolve()
            temporary_path = resolved_path.with_name(f".{resolved_path.name}.partial")
            entry_texts = (self._yaml_by_key[key] for key in sorted(self._yaml_by_key))
            text = "\n".join([BANK_FILE_HEADER, *entry_texts])
            with _convert_write_error(self.path):
                temporary_path.write_text(text, encoding="utf-8")
                temporary_path.replace(resolved_path)


@contextmanager
def open_bank_for_writing(path: Path) -> Iterator[ParaphraseBank]:
    """Lock the bank at `path` against other processes, then load and yield it.

    Raise `EhrqaError` if the bank is already locked, or its directory is not writable.
    """
    resolved_path = path.resolve()
    lock = FileLock(resolved_path.with_name(f".{resolved_path.name}.lock"), timeout=0)
    with ExitStack() as stack:
        with _convert_write_error(path):
            resolved_path.parent.mkdir(parents=True, exist_ok=True)
            stack.enter_context(lock)
        yield ParaphraseBank(path)


@contextmanager
def _convert_write_error(path: Path) -> Iterator[None]:
    try:
        yield
    except Timeout:
        raise EhrqaError(
            f"{path}: the bank is locked by another run. Wait, or pass another path to --bank."
        ) from None
    except OSError as error:
        remedy = (
            "Free some space, and rerun."
            if error.errno in (errno.ENOSPC, errno.EDQUOT)
            else "Pass a writable path to --bank."
        )
        raise EhrqaError(f"{path}: cannot write the bank ({error.strerror}). {remedy}") from None


def _serialize_entry(entry: BankEntry) -> str:
    fields = entry.model_dump(exclude_defaults=True)
    return yaml.dump([fields], Dumper=yaml.CSafeDumper, sort_keys=False, width=YAML_LINE_WIDTH)
