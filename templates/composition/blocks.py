"""Load the building blocks of composed templates, which are in template files."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any

from templates.common.errors import EhrqaError
from templates.common.paths import BUILTIN_BLOCKS_DIRECTORY
from templates.common.suggestions import format_suggestion
from templates.common.yaml_file import read_yaml
from templates.language.loader import Template, find_template_files
from templates.language.model import Criterion, Family, Measure, PackPreamble, Witness
from templates.terminology.library import ConceptLibrary
from templates.terminology.tokens import remove_article

MAX_OPTIONS_PER_CRITERION = 1_000
ADMISSION_WITNESS = "v"
_BLOCK_KEYS = ("criteria", "measures", "topics")
# What a measure is checked with on its own: every admission but number 99 meets the criteria.
_STANDALONE_BINDINGS = {
    "in_cohort": "CAST({0}.visit AS VARCHAR) <> '99'",
    "admissions": "admissions",
    "intro": "Consider all admissions.",
    "patients_had": "patients had an admission",
}


@dataclass(frozen=True, eq=False)
class CriterionBlock:
    """A criterion, and a template that has its file, its macros and its SQL."""

    spec: Criterion
    template: Template

    def list_bindings(self, library: ConceptLibrary) -> list[dict[str, Any]]:
        """Return the `for_each` and `concepts` values of each option."""
        values_by_name: dict[str, list[Any]] = dict(self.spec.for_each)
        for name, labels in self.spec.concepts.items():
            values_by_name[name] = [
                _bind_concept(matcher.name, next(iter(matcher.concept.aliases), matcher.name))
                for matcher in library.matchers.values()
                if matcher.name in labels
                or (matcher.concept.asked and matcher.concept.category in labels)
            ]
            known_labels = {
                *library.matchers,
                *(m.concept.category for m in library.matchers.values()),
            }
            if unknown_labels := set(labels) - known_labels:
                label = min(unknown_labels)
                raise EhrqaError(
                    f"{self.template.get_location('concepts', name)}: '{label}' is not a concept "
                    f"or a category. {format_suggestion(label, known_labels)}"
                )
        bindings = []
        for values in product(*values_by_name.values()):
            bindings.append(dict(zip(values_by_name, values, strict=True)))
            if len(bindings) > MAX_OPTIONS_PER_CRITERION:
                raise EhrqaError(
                    f"{self.template.get_location()}: the criterion has over "
                    f"{MAX_OPTIONS_PER_CRITERION:,} options. Split it into several."
                )
        return bindings

    def iter_standalone_templates(self, library: ConceptLibrary) -> Iterator[Template]:
        """Yield a template for each option that an example asks about, or else for the first.

        It lists the admissions that meet the criterion, so `lint` can check it like any other.
        """
        bindings_by_key = {get_option_key(b): b for b in self.list_bindings(library)}
        option_names = [*self.spec.for_each, *self.spec.concepts]
        examples_by_key: dict[str, list[Any]] = {}
        for example_index, example in enumerate(self.spec.examples):
            asks_by_key: dict[str, list[dict[str, Any]]] = {}
            for ask in example.ask:
                key = get_option_key({name: ask.get(name) for name in option_names})
                if key not in bindings_by_key:
                    raise EhrqaError(
                        f"{self.template.get_location('examples', example_index, 'ask')}: "
                        f"'{key}' is not an option. {format_suggestion(key, bindings_by_key)}"
                    )
                own_keys = ask.keys() - option_names
                asks_by_key.setdefault(key, []).append({name: ask[name] for name in own_keys})
            for key, asks in asks_by_key.items():
                examples_by_key.setdefault(key, []).append(example.model_copy(update={"ask": asks}))
        for key in examples_by_key or list(bindings_by_key)[:1]:
            suffix = "." + re.sub(r"\W+", "_", key) if key else ""
            family = self.template.family.model_copy(
                update={"examples": examples_by_key.get(key, [])}
            )
            yield replace(
                self.template,
                id=self.template.id + suffix,
                family=family,
                bindings=bindings_by_key[key],
            )


@dataclass(frozen=True, eq=False)
class MeasureBlock:
    """A measure, and a template that asks it about all admissions."""

    spec: Measure
    template: Template


@dataclass(frozen=True)
class Blocks:
    """The criteria and measures of a run, by id, and its topics.

    `topics` maps each topic's option names to the locations that list them.
    """

    criteria: Mapping[str, CriterionBlock]
    measures: Mapping[str, MeasureBlock]
    topics: Mapping[str, Mapping[str, str]]

    def check_topics(self, library: ConceptLibrary) -> None:
        """Raise `EhrqaError` if a topic lists a name that is not an option of a criterion."""
        keys = {
            get_option_key(bindings) or criterion_id
            for criterion_id, block in self.criteria.items()
            for bindings in block.list_bindings(library)
        }
        for location_by_key in self.topics.values():
            for key, location in location_by_key.items():
                if key not in keys and key not in library.matchers:
                    raise EhrqaError(
                        f"{location}: '{key}' is not an option of a criterion. "
                        f"{format_suggestion(key, keys)}"
                    )

    def list_standalone_templates(self, library: ConceptLibrary) -> list[Template]:
        """Return the templates with which `lint` checks each block on its own."""
        criteria = (t for b in self.criteria.values() for t in b.iter_standalone_templates(library))
        return [*criteria, *(block.template for block in self.measures.values())]


def get_option_key(bindings: Mapping[str, Any]) -> str:
    """Return the text that identifies one option of a criterion."""
    values = bindings.values()
    return ", ".join(str(v.get("name", "") if isinstance(v, Mapping) else v) for v in values)


def load_blocks(paths: Iterable[Path] = ()) -> Blocks:
    """Return the built-in blocks, and those in the template files `paths`."""
    criteria: dict[str, CriterionBlock] = {}
    measures: dict[str, MeasureBlock] = {}
    topics: dict[str, dict[str, str]] = {}
    builtin_paths = find_template_files(BUILTIN_BLOCKS_DIRECTORY)
    for path in {path.resolve(): path for path in (*paths, *builtin_paths)}.values():
        blocks = _read_builtin_file(path) if path in builtin_paths else read_block_file(path)
        _add_blocks(criteria, blocks.criteria.values())
        _add_blocks(measures, blocks.measures.values())
        for topic, location_by_key in blocks.topics.items():
            topics.setdefault(topic, {}).update(location_by_key)
    all_blocks: list[CriterionBlock | MeasureBlock] = [*criteria.values(), *measures.values()]
    for block in all_blocks:
        for name in sorted(set(block.spec.without) - criteria.keys()):
            raise EhrqaError(
                f"{block.template.get_location('without')}: unknown criterion '{name}'. "
                f"{format_suggestion(name, criteria)}"
            )
    return Blocks(dict(sorted(criteria.items())), dict(sorted(measures.items())), topics)


def read_block_file(path: Path) -> Blocks:
    """Return the blocks of one template file. Raises `EhrqaError` if one is invalid."""
    file = read_yaml(path)
    criteria: dict[str, CriterionBlock] = {}
    measures: dict[str, MeasureBlock] = {}
    if not (isinstance(file.data, dict) and file.data.keys() & _BLOCK_KEYS):
        return Blocks(criteria, measures, {})
    pack = file.parse_as(PackPreamble)
    for index in range(len(pack.criteria)):
        criterion = file.parse_as(Criterion, "criteria", index)
        family = Family(
            id=f"criterion.{criterion.id}",
            needs=criterion.needs,
            question=[
                f"Which admissions meet the criterion {criterion.id}: {criterion.words.noun}?"
            ],
            hint=criterion.hint,
            answer="list",
            sql=f"SELECT DISTINCT matches.visit FROM ({criterion.sql}\n) AS matches "
            "WHERE matches.visit IS NOT NULL",
            support="none",
            max_rows=1_000_000,
        )
        template = Template(family.id, "table", family, {}, pack, file, ("criteria", index))
        _add_blocks(criteria, [CriterionBlock(criterion, template)])
    for index in range(len(pack.measures)):
        measure = file.parse_as(Measure, "measures", index)
        witnesses = {ADMISSION_WITNESS: Witness(kind="admission"), **measure.witness}
        update = {"id": f"measure.{measure.id}", "witness": witnesses, "near_miss": []}
        family = measure.model_copy(update=update)
        template = Template(
            family.id, "table", family, dict(_STANDALONE_BINDINGS), pack, file, ("measures", index)
        )
        _add_blocks(measures, [MeasureBlock(measure, template)])
    topics = {
        topic: dict.fromkeys(keys, file.get_location("topics", topic))
        for topic, keys in pack.topics.items()
    }
    return Blocks(criteria, measures, topics)


_read_builtin_file = cache(read_block_file)


def _add_blocks[T: (CriterionBlock, MeasureBlock)](
    block_by_id: dict[str, T], blocks: Iterable[T]
) -> None:
    for block in blocks:
        if (existing := block_by_id.setdefault(block.spec.id, block)) is not block:
            raise EhrqaError(
                f"{existing.template.get_location('id')}: the id '{block.spec.id}' is also used at "
                f"{block.template.get_location('id')}. Give each block a unique id."
            )


def _bind_concept(name: str, phrase: str) -> dict[str, str]:
    return {"name": name, "phrase": phrase, "bare": remove_article(phrase)}
