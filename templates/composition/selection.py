"""Select the composed templates of a run, and the combinations that it holds out of train."""

import hashlib
from collections import Counter
from collections.abc import Callable, Sequence
from fnmatch import fnmatchcase
from itertools import combinations, islice
from pathlib import Path

from templates.common.errors import EhrqaError, UnsupportedTemplateError
from templates.common.suggestions import format_suggestion
from templates.compiler.query import CompileTarget
from templates.composition.binding import compile_measure
from templates.composition.blocks import Blocks, load_blocks
from templates.composition.clause_compiler import compile_clause
from templates.composition.structures import (
    Structure,
    iter_random_structures,
    list_clauses,
    parse_structure,
)
from templates.language.loader import (
    find_template_files,
    is_composed_selector,
    is_glob,
    is_path_selector,
)

# A draw ends once this many attempts in a row give no new structure.
MAX_FAILED_ATTEMPTS = 20_000
MAX_HELD_OUT_FRACTION = 0.75
SAMPLE_SIZE = 20  # the templates that `list` and `gallery` show for a glob


def load_selected_blocks(selectors: Sequence[str]) -> Blocks:
    """Return the built-in blocks, and those in the files that `selectors` name."""
    paths = (Path(selector).expanduser() for selector in selectors if is_path_selector(selector))
    return load_blocks(file for path in paths for file in find_template_files(path))


def select_structures(
    selectors: Sequence[str],
    target: CompileTarget | None,
    count: int,
    seed: int,
    excluded_globs: Sequence[str] = (),
) -> list[Structure]:
    """Return the structures whose ids are among `selectors`, and `count` drawn ones.

    Drawn structures suit `target`, and match one of the `composed` globs in `selectors`, if there
    is any. A larger `count` keeps those of a smaller one. There may be fewer than `count`.
    """
    composed_selectors = list(filter(is_composed_selector, selectors))
    if not (count or composed_selectors):
        return []
    blocks = load_selected_blocks(selectors)
    if target:
        blocks.check_topics(target.concepts.library)
    globs = list(filter(is_glob, composed_selectors)) or ["*"]
    named = (parse_structure(text, blocks) for text in composed_selectors if not is_glob(text))

    def is_allowed(template_id: str) -> bool:
        return not any(fnmatchcase(template_id, glob) for glob in excluded_globs)

    def is_drawn(template_id: str) -> bool:
        return is_allowed(template_id) and any(fnmatchcase(template_id, glob) for glob in globs)

    drawn = _draw_structures(blocks, target, count, seed, is_drawn) if count else []
    for glob in filter(is_glob, composed_selectors):
        if not any(fnmatchcase(structure.id, glob) for structure in drawn):
            raise EhrqaError(
                f"'{glob}' matches none of the drawn templates. A composed id looks like "
                "composed.count.disease+drug_class. Correct the glob, or increase --composed."
            )
    return list({s.id: s for s in (*named, *drawn) if is_allowed(s.id)}.values())


def sample_structures(selectors: Sequence[str]) -> list[Structure]:
    """Return the structures that `selectors` name, and `SAMPLE_SIZE` for each glob among them."""
    files = list(filter(is_path_selector, selectors))
    structures = (
        structure
        for selector in filter(is_composed_selector, selectors)
        for structure in select_structures(
            [selector, *files], None, SAMPLE_SIZE if is_glob(selector) else 0, seed=0
        )
    )
    return list({structure.id: structure for structure in structures}.values())


def _draw_structures(
    blocks: Blocks,
    target: CompileTarget | None,
    count: int,
    seed: int,
    is_allowed: Callable[[str], bool],
) -> list[Structure]:
    reasons = []

    def is_supported(compile_block: Callable[..., object], *arguments: object) -> bool:
        try:
            if target:
                compile_block(*arguments, target)
        except UnsupportedTemplateError as error:
            reasons.append(str(error))
            return False
        return True

    measures = [block for block in blocks.measures.values() if is_supported(compile_measure, block)]
    clauses = [
        clause
        for block in blocks.criteria.values()
        for clause in list_clauses(block, blocks)
        if measures and is_supported(compile_clause, clause, blocks)
    ]
    if not clauses:
        raise EhrqaError(f"This database supports no composed template: {reasons[0]}.")
    structure_by_id: dict[str, Structure] = {}
    draws = iter_random_structures(blocks, measures, clauses, seed)
    while len(structure_by_id) < count:
        attempts = filter(None, islice(draws, MAX_FAILED_ATTEMPTS))
        structure = next(
            (s for s in attempts if s.id not in structure_by_id and is_allowed(s.id)), None
        )
        if not structure:
            break
        structure_by_id[structure.id] = structure
    return list(structure_by_id.values())


def find_held_out_structures(
    structures: Sequence[Structure], held_out: float | Sequence[Sequence[str]], seed: int
) -> tuple[list[str], list[tuple[str, ...]]]:
    """Return the ids of the structures to keep out of train, and the combinations that they have.

    `held_out` lists combinations of criteria. If it is a fraction, pairs of criteria are chosen
    until they cover about that fraction of `structures`, but no criterion loses
    `MAX_HELD_OUT_FRACTION` of its templates. Every criterion stays in train.
    """
    counts_by_id = {structure.id: Counter(structure.criterion_ids) for structure in structures}
    used_criteria = {name for counts in counts_by_id.values() for name in counts}
    ids_by_criterion = {
        name: {template_id for template_id, counts in counts_by_id.items() if name in counts}
        for name in used_criteria
    }

    def find_ids(combination: Sequence[str]) -> set[str]:
        required_counts = Counter(combination)
        return {i for i in ids_by_criterion[combination[0]] if required_counts <= counts_by_id[i]}

    def find_lost_criteria(held_out_ids: set[str], min_fraction: float = 1) -> set[str]:
        return {
            name
            for name, own_ids in ids_by_criterion.items()
            if len(own_ids & held_out_ids) >= min_fraction * len(own_ids)
        }

    ids: set[str] = set()
    chosen = []
    if isinstance(held_out, Sequence):
        for combination in held_out:
            for name in sorted(set(combination) - used_criteria):
                hint = format_suggestion(name, used_criteria)
                raise EhrqaError(f"hold_out_combinations: no template has '{name}'. {hint}")
            if not (matches := find_ids(combination)):
                raise EhrqaError(
                    f"hold_out_combinations: no template combines {' and '.join(combination)}. "
                    "Draw more with --composed."
                )
            ids |= matches
            chosen.append(tuple(combination))
        if lost_criteria := find_lost_criteria(ids):
            raise EhrqaError(
                f"hold_out_combinations: no template with '{min(lost_criteria)}' would remain in "
                "train. Hold out fewer combinations, or draw more with --composed."
            )
        return sorted(ids), chosen
    pairs = combinations(sorted(used_criteria), 2)
    for pair in sorted(pairs, key=lambda pair: hashlib.sha256(f"{seed} {pair}".encode()).digest()):
        new_ids = ids | find_ids(pair)
        if len(ids) < len(new_ids) <= held_out * len(structures) and not find_lost_criteria(
            new_ids, MAX_HELD_OUT_FRACTION
        ):
            ids = new_ids
            chosen.append(pair)
    return sorted(ids), chosen
