"""Checks that only some modalities need. A checker is imported only when a record needs it."""

from collections.abc import Callable, Iterable
from pathlib import Path

from generator.storage.records import Record
from templates.common.modalities import NOTE_MODALITIES
lazy from generator.notes import checks as note_checks

type ModalityChecker = Callable[[Record], Iterable[str]]  # yields one message per failure

# A factory takes the data set directory. Each lambda defers its lazy import.
CHECKER_FACTORY_BY_MODALITY: dict[str, Callable[[Path], ModalityChecker]] = dict.fromkeys(
    NOTE_MODALITIES, lambda directory: note_checks.create_note_checker(directory)
)
