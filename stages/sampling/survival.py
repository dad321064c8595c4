"""Count how often each kind of mutant survives: it returns the answer of the right query."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from stages.common.mutant_survival import MutantSurvival
lazy from templates.compiler.compiled_template import CompiledTemplate
lazy from templates.compiler.mutants import QueryVariant


class SurvivalCounter:
    """Sums the `mutant_mask` and `survivor_mask` of questions by kind of mutant."""

    def __init__(self) -> None:
        self._counts_by_kind: dict[str, Counter[str]] = defaultdict(Counter)

    def add_questions(
        self, template: CompiledTemplate, mutant_mask: int, survivor_mask: int, count: int
    ) -> None:
        """Count `count` questions of `template` that have these masks."""
        prefix = "yes_no" if template.answer_type == "boolean" else "open"
        for noun, mask in (("mutants", mutant_mask), ("survivors", survivor_mask)):
            for variant in iter_masked_variants(template, mask):
                self._counts_by_kind[variant.kind][f"{prefix}_{noun}"] += count

    def build_survival(self) -> dict[str, MutantSurvival]:
        """Return the counts by kind, in alphabetical order."""
        return {
            kind: MutantSurvival(**counts) for kind, counts in sorted(self._counts_by_kind.items())
        }


def iter_masked_variants(template: CompiledTemplate, mask: int) -> Iterator[QueryVariant]:
    """Yield the variants of `template` whose bits are set in `mask`."""
    return (variant for index, variant in enumerate(template.variants) if mask >> index & 1)


def list_mutant_kinds(template: CompiledTemplate, mask: int) -> list[str]:
    """Return the distinct kinds of the mutants in `mask`, in alphabetical order."""
    return sorted({variant.kind for variant in iter_masked_variants(template, mask)})


def format_survival(survival_by_kind: dict[str, MutantSurvival]) -> list[str]:
    """Return a line for each kind, such as "no stay filter: 0 of 31 open, 5 of 10 yes/no"."""
    return [
        f"{kind}: "
        + ", ".join(f"{part:,} of {total:,} {label}" for label, part, total in counts.list_counts())
        for kind, counts in survival_by_kind.items()
    ]
