"""The recipe: the options of `generate`, from a YAML file, from flags, or from both."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

from pydantic import (
    BeforeValidator,
    Field,
    NonNegativeFloat,
    ValidationError,
    field_validator,
    model_validator,
)

from stages.common.splits import SPLITS, Split
from stages.paraphrase.settings import ParaphraseSettings
from stages.rendering.options import WordingSplit
from templates.common.errors import EhrqaError
from templates.common.modalities import Modality
from templates.common.suggestions import format_suggestion
from templates.common.yaml_file import StrictModel, read_yaml
from templates.compiler.dialects import Dialect
from templates.compiler.query import DEFAULT_MIN_SUPPORT
from templates.language.loader import is_path_selector
from templates.language.model import StringList

DEFAULT_QUESTION_COUNT = 10_000
MAX_QUESTION_COUNT = 100_000_000
MAX_COMPOSED_COUNT = 100_000
MAX_MIN_SUPPORT = 1_000_000_000
BUILD_OPTIONS = ("source", "data", "cxr", "imagenome", "notes", "patients", "shuffle_values")
# Keys of `paraphrase` that may also be given at the top level.
_PARAPHRASE_OPTIONS = ("base_url", "max_tokens", "bank", "dry_run")
_PATH_OPTIONS = ("db", "data", "cxr", "imagenome", "notes", "wordings")

QuestionCount = Annotated[int, Field(ge=0, le=MAX_QUESTION_COUNT)]
Fraction = Annotated[float, Field(ge=0, le=1)]
_STRING_TO_LIST_VALIDATOR = BeforeValidator(
    lambda value: [value] if isinstance(value, str | Path) else value
)


class Recipe(StrictModel):
    """The validated options of one run. docs/guides/generate.md explains every key."""

    # The data: a built database, or the options of a build.
    db: Path | None = None
    source: str | None = None
    data: Path | None = None
    cxr: Path | None = None
    imagenome: Path | None = None
    notes: Path | None = None
    patients: int | None = Field(None, gt=0)
    shuffle_values: bool = False

    # The questions.
    n: int | None = Field(None, gt=0, le=MAX_QUESTION_COUNT)
    shares: dict[Split, NonNegativeFloat] = {"train": 0.8, "valid": 0.1, "test": 0.1}
    counts: dict[Split, QuestionCount] | dict[Modality, dict[Split, QuestionCount]] | None = None
    seed: int = 0
    modality: Annotated[list[Modality], _STRING_TO_LIST_VALIDATOR] = []
    templates: StringList = []
    exclude_templates: StringList = []
    concepts: Annotated[list[Path], _STRING_TO_LIST_VALIDATOR] = []
    composed: int = Field(0, ge=0, le=MAX_COMPOSED_COUNT)
    hold_out: StringList = []
    # A fraction of the composed templates, or combinations of the ids of criteria.
    hold_out_combinations: Fraction | list[Annotated[list[str], Field(min_length=2)]] = 0.0
    dialect: Dialect = "sqlite"
    unanswerable: Fraction | dict[Split, Fraction] = 0.0
    min_support: int = Field(DEFAULT_MIN_SUPPORT, gt=0, le=MAX_MIN_SUPPORT)

    # Their wordings.
    wordings: Path | None = None
    wording_split: WordingSplit = "held-out"
    train_wordings: int | None = Field(None, gt=0)
    paraphrase: ParaphraseSettings | None = None

    # Execution. These never affect the output, so the manifest omits them.
    jobs: int | None = Field(None, gt=0, exclude=True)
    scheduler: str | None = Field(None, exclude=True)
    timeout: float = Field(60, gt=0, exclude=True)

    @model_validator(mode="before")
    @classmethod
    def _normalize_paraphrase_options(cls, options: Any) -> Any:
        return _nest_paraphrase_options(options) if isinstance(options, dict) else options

    @field_validator("min_support", mode="before")
    @classmethod
    def _reject_boolean(cls, value: Any) -> Any:
        if isinstance(value, bool):  # True would become 1, which turns the rule off
            raise ValueError(f"expected a number of patients, not {value}")
        return value

    @field_validator("hold_out_combinations", mode="wrap")
    @classmethod
    def _check_combinations(cls, value: Any, validate: Callable[[Any], Any]) -> Any:
        try:
            return validate(value)
        except ValidationError:
            raise ValueError(
                "expected a fraction from 0 to 1, or lists of two or more criteria, such as "
                "[[age, sex]]"
            ) from None

    @model_validator(mode="after")
    def _check_option_consistency(self) -> Recipe:
        for name in BUILD_OPTIONS:
            if self.db and getattr(self, name):
                raise ValueError(
                    f"'db' and '{name}' are mutually exclusive, because '{name}' applies only "
                    "when building a database. Give one of them"
                )
        if self.data and not self.source:
            raise ValueError("'data' requires a 'source', such as mimic-iv")
        if self.hold_out_combinations and not self.composed:
            raise ValueError("'hold_out_combinations' requires 'composed'")
        if not sum(self.shares.values()):
            raise ValueError("all 'shares' are 0; expected a positive value for at least one split")
        return self

    @property
    def is_dry_run(self) -> bool:
        """Whether the run only reports what the paraphrase step would send."""
        return self.paraphrase is not None and self.paraphrase.dry_run

    def get_unanswerable_fraction(self, split: Split) -> float:
        """Return the fraction of the questions of `split` that are unanswerable."""
        if isinstance(self.unanswerable, dict):
            return self.unanswerable.get(split, 0)
        return self.unanswerable

    def get_requested_modalities(self) -> set[str]:
        """Return the modalities that `counts` or else `modality` names. The set may be empty."""
        counted = {modality for modality, _ in self.compute_question_counts() if modality}
        return counted or set(self.modality)

    def compute_question_counts(self) -> dict[tuple[str | None, Split], int]:
        """Return the number of questions by (modality, split), where None means any modality.

        If both `n` and `counts` are set, the counts are scaled to total `n`.
        """
        weights: dict[tuple[str | None, Split], float] = {}
        for key, value in (self.counts or self.shares).items():
            if not isinstance(value, dict):  # `key` is a split
                weights |= {(None, split): value for split in SPLITS if split == key}
            elif not self.modality or key in self.modality:
                weights |= {(key, split): count for split, count in value.items()}
        total_weight = sum(weights.values())
        if not total_weight:
            raise EhrqaError(
                "'counts' totals 0 for the selected modalities. Give one of them a positive count."
            )
        total = self.n or (int(total_weight) if self.counts else DEFAULT_QUESTION_COUNT)
        return dict(zip(weights, apportion_total(total, list(weights.values())), strict=True))


def apportion_total(total: int, weights: list[float]) -> list[int]:
    """Divide `total` into integers in proportion to `weights`, by the largest remainder method."""
    exact_counts = [total * weight / sum(weights) for weight in weights]
    counts = [int(exact_count) for exact_count in exact_counts]
    by_descending_remainder = sorted(range(len(counts)), key=lambda i: counts[i] - exact_counts[i])
    for i in by_descending_remainder[: total - sum(counts)]:
        counts[i] += 1
    return counts


def build_recipe(path: Path | str | None = None, **flags: Any) -> Recipe:
    """Read the recipe file at `path`, if there is one, and override its options with `flags`.

    A flag that is None or an empty tuple counts as not given. Raises `EhrqaError` for an unknown
    or invalid option.
    """
    overrides = _normalize_flags(flags)
    options = _read_recipe_options(Path(path)) if path else {}
    # A flag that names the data replaces the file's data, whichever way the file names them.
    if "db" in overrides:
        options = {key: value for key, value in options.items() if key not in BUILD_OPTIONS}
    elif "source" in overrides:
        options.pop("db", None)
    paraphrase = {**(options.get("paraphrase") or {}), **(overrides["paraphrase"] or {})}
    try:
        return Recipe.model_validate({**options, **overrides, "paraphrase": paraphrase or None})
    except ValidationError as error:
        raise EhrqaError(_format_validation_error(error)) from None


def _normalize_flags(flags: dict[str, Any]) -> dict[str, Any]:
    """Remove the flags that were not given, and convert the others to the recipe's types."""
    options = {key: value for key, value in flags.items() if value is not None and value != ()}
    if "templates" in options:
        selectors = options["templates"]
        selectors = [selectors] if isinstance(selectors, str | Path) else selectors
        options["templates"] = [str(selector) for selector in selectors]
    if "source" in options:
        options["source"] = str(options["source"])
    options |= {key: Path(options[key]) for key in _PATH_OPTIONS if key in options}
    return _nest_paraphrase_options(options)


def _nest_paraphrase_options(options: dict[str, Any]) -> dict[str, Any]:
    """Return `options` with all paraphrase settings in one mapping, or None, under `paraphrase`."""
    paraphrase = options.get("paraphrase")
    settings = {"model": paraphrase} if isinstance(paraphrase, str) else dict(paraphrase or {})
    settings |= {key: options[key] for key in _PARAPHRASE_OPTIONS if options.get(key)}
    other_options = {key: value for key, value in options.items() if key not in _PARAPHRASE_OPTIONS}
    return {**other_options, "paraphrase": settings or None}


def _read_recipe_options(path: Path) -> dict[str, Any]:
    """Return the options that a recipe file sets, with paths resolved against its directory."""
    recipe = read_yaml(path).parse_as(Recipe)
    options = {key: getattr(recipe, key) for key in recipe.model_fields_set}

    def resolve_path(relative_path: Path | str) -> Path:
        return path.parent / Path(relative_path).expanduser()

    options |= {key: resolve_path(options[key]) for key in _PATH_OPTIONS if options.get(key)}
    if recipe.source and recipe.source.lower().endswith((".yaml", ".yml")):
        options["source"] = str(resolve_path(recipe.source))
    options["templates"] = [
        str(resolve_path(selector))
        if is_path_selector(selector) or resolve_path(selector).is_dir()
        else selector
        for selector in recipe.templates
    ]
    options["concepts"] = list(map(resolve_path, recipe.concepts))
    if recipe.paraphrase:
        bank_path = resolve_path(recipe.paraphrase.bank)
        options["paraphrase"] = {**dict(recipe.paraphrase), "bank": bank_path}
    return options


def _format_validation_error(error: ValidationError) -> str:
    details = error.errors()[0]
    name = str(details["loc"][0]) if details["loc"] else "options"
    if details["type"] == "extra_forbidden":
        return f"unknown option '{name}'. {format_suggestion(name, Recipe.model_fields)}"
    if details["loc"] == ("paraphrase", "model"):
        return "--base-url, --max-tokens, --bank and --dry-run need --paraphrase MODEL."
    return f"{name}: {details['msg'].removeprefix('Value error, ')}."
