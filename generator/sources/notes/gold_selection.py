"""Select the gold annotation files among system outputs and individual annotators' files.

All of these have the same format, so only their paths distinguish them.
"""

import re
from collections.abc import Callable, Hashable
from enum import IntEnum
from functools import lru_cache
from pathlib import Path


class Provenance(IntEnum):
    """What a path says of its annotations. A lower value takes precedence."""

    OFFICIAL = 0  # the names of the gold files in the i2b2 2009 release
    GOLD = 1
    UNMARKED = 2
    UNADJUDICATED = 3
    SYSTEM_OUTPUT = 4


# Each pattern matches the words of one file or directory name. The first match applies.
WORD_PATTERN_BY_PROVENANCE = {
    Provenance.SYSTEM_OUTPUT: r"submissions?|predict(ed|ions?)|preds?|(system|model) outputs?",
    Provenance.UNADJUDICATED: r"annotators?|raters?|pool|teams?|systems?|outputs?|baselines?",
    Provenance.OFFICIAL: r"converted noduplicates sorted|training ground truth|^gold entries",
    Provenance.GOLD: r"gold|ground ?truth|reference standard|adjudicated|consensus",
}
NAME_WORD_PATTERN = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")


class GoldSelector:
    """Selects the gold files under `directory`, and collects the others in `rejected_paths`."""

    def __init__(self, directory: Path) -> None:
        self.directory = directory
        self.rejected_paths: list[Path] = []
        self._provenance_by_directory = {directory: Provenance.UNMARKED}

    def select_paths(
        self,
        paths: list[Path],
        get_key: Callable[[Path], Hashable],
        get_name_marker: Callable[[Path], str] = lambda _: "",
    ) -> list[Path]:
        """Return the gold files among `paths`, which must all have one format.

        Args:
            paths: The annotation files.
            get_key: Returns equal keys for files that are alternatives to each other.
            get_name_marker: Returns the part of a file's name that may state its provenance.
        """
        provenance_by_path = {
            path: self._get_provenance(path.parent, get_name_marker(path)) for path in paths
        }
        best_by_key: dict[Hashable, Provenance] = {}
        for path in sorted(paths, key=provenance_by_path.__getitem__):
            best_by_key.setdefault(get_key(path), provenance_by_path[path])
        # If one file has a better alternative, the similar files in its directory are not gold
        # either: systems annotate more notes than the gold standard covers.
        superseded_groups = {
            (path.parent, provenance)
            for path, provenance in provenance_by_path.items()
            if provenance > best_by_key[get_key(path)]
        }
        worst_accepted = _get_worst_accepted(min(best_by_key.values(), default=Provenance.GOLD))
        selected_paths: list[Path] = []
        for path, provenance in provenance_by_path.items():
            is_gold = (
                provenance <= worst_accepted and (path.parent, provenance) not in superseded_groups
            )
            (selected_paths if is_gold else self.rejected_paths).append(path)
        return selected_paths

    def is_official(self, path: Path, name_marker: str) -> bool:
        """Return whether `path` is named like a gold file of the i2b2 2009 release."""
        return self._get_provenance(path.parent, name_marker) == Provenance.OFFICIAL

    def _get_provenance(self, parent: Path, name: str) -> Provenance:
        """Return the provenance of `parent`/`name`. The innermost name that states one decides."""
        if parent not in self._provenance_by_directory:
            self._provenance_by_directory[parent] = self._get_provenance(parent.parent, parent.name)
        inherited, stated = self._provenance_by_directory[parent], _classify_name(name)
        if stated == Provenance.UNMARKED or inherited == Provenance.SYSTEM_OUTPUT:
            return inherited
        return stated


def _get_worst_accepted(best_provenance: Provenance) -> Provenance:
    if best_provenance == Provenance.OFFICIAL:
        return Provenance.GOLD
    if best_provenance == Provenance.UNADJUDICATED:
        return best_provenance  # the annotators may have divided the notes among themselves
    return Provenance.UNMARKED


@lru_cache(maxsize=1000)
def _classify_name(name: str) -> Provenance:
    words = " ".join(NAME_WORD_PATTERN.findall(name)).lower()
    for provenance, pattern in WORD_PATTERN_BY_PROVENANCE.items():
        if re.search(rf"\b({pattern})\b", words):
            return provenance
    return Provenance.UNMARKED
