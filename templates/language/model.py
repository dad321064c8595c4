"""The data model of a template file. docs/reference/template-language.md explains every key.

The docstrings of the models are also the descriptions in template.schema.json.
"""

import re
from collections.abc import Callable
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Discriminator,
    Field,
    Tag,
    WithJsonSchema,
    model_validator,
)

from templates.common.modalities import Modality
from templates.common.yaml_file import StrictModel
from templates.language.schema_map import Precision

Scope = Literal["none", "single", "group"]
AnswerType = Literal["boolean", "count", "number", "text", "time", "list", "ranking", "table"]

MIN_CRITERIA, MAX_CRITERIA = 2, 5  # of a composed template
# These words have another meaning in a composed template's id, or in a record's `value`.
_RESERVED_CRITERION_IDS = ("no", "repeated", "early", "late", "after", "patient", "patient_id")

# The standard fields of a record, including optional ones. `fields` cannot reuse these names.
RESERVED_FIELD_NAMES = [
    "db_id",
    "split",
    "id",
    "question",
    "template",
    "query",
    "value",
    "q_tag",
    "t_tag",
    "o_tag",
    "v_tag",
    "tag",
    "para_type",
    "is_impossible",
    "answer",
    "template_id",
    "modality",
    "scope",
    "answer_type",
    "reason",
    "para_model",
]


def _validate_name(name: str) -> str:
    if not re.fullmatch(r"[a-z][a-z0-9]*(_[a-z0-9]+)*", name):
        raise ValueError("invalid name. Use lower-case letters, digits and single underscores")
    return name


def _validate_field_name(name: str) -> str:
    if name in RESERVED_FIELD_NAMES:
        raise ValueError("every record has a field of this name. Choose another name")
    return _validate_name(name)


def _create_shorthand_validator(expand: Callable[[Any], Any], input_type: Any) -> BeforeValidator:
    """Return a validator that applies `expand`, and declares `input_type` in the JSON Schema."""
    return BeforeValidator(expand, json_schema_input_type=input_type)


def _create_default_form_validator(value_type: Any) -> BeforeValidator:
    """Return a validator that reads a bare value as `{"default": value}`."""
    return _create_shorthand_validator(
        lambda value: value if isinstance(value, dict) else {"default": value},
        value_type | dict[str, value_type],
    )


def _build_enum_or_jinja_schema(literal_type: Any) -> Any:
    """Return a JSON Schema that accepts the values of `literal_type`, or a string with Jinja."""
    schemas = [{"enum": list(get_args(literal_type))}, {"type": "string", "pattern": r"\{[{%]"}]
    return WithJsonSchema({"anyOf": schemas})


SnakeCaseName = Annotated[str, AfterValidator(_validate_name)]
StringList = Annotated[
    list[str],
    _create_shorthand_validator(
        lambda value: [value] if isinstance(value, str) else value, str | list[str]
    ),
]


class Choice(StrictModel):
    """One choice of an operation: its phrases and its SQL, each by the name of the form."""

    words: Annotated[dict[str, StringList], _create_default_form_validator(str | list[str])]
    sql: Annotated[dict[str, str], _create_default_form_validator(str)] = {}
    tag: str = ""
    # The choices that must give another answer. By default, they are the next three.
    mutants: list[str] | None = None
    readings: list[str] = []  # other SQL for the default form, which must give the same answer
    hint: str = ""  # added to the hint of each record that has this choice


class Operation(StrictModel):
    """A fixed list of choices that change the computation, such as minimum or maximum."""

    choices: dict[str, Choice] = Field(min_length=1)
    # By form: SQL that covers all choices in a batch, and is faster than a CASE over them.
    batch: dict[str, str] = {}

    @model_validator(mode="after")
    def _check_mutants(self) -> Self:
        for name, choice in self.choices.items():
            for mutant in choice.mutants or ():
                if mutant == name or mutant not in self.choices:
                    raise ValueError(f"the mutant '{mutant}' of '{name}' is not another choice")
        return self


class Witness(StrictModel):
    """The rows to sample slot values from, and their relation to an earlier witness."""

    kind: str | None = None
    where: str | None = None
    sql: str | None = None
    same: StringList | None = None
    of: str | None = None
    after: str | None = None
    before: str | None = None


WitnessSpec = Annotated[
    Witness,
    _create_shorthand_validator(
        lambda value: {"kind": value} if isinstance(value, str) else value, str | Witness
    ),
]


class OperationSpec(StrictModel):
    """A slot for a built-in operation. `only` restricts its choices."""

    operation: str
    only: StringList | None = None


class WindowSpec(StrictModel):
    """A slot that selects a period or a stay for the events of one witness."""

    window: str
    filters: StringList | None = None
    without: StringList = []


class WithinSpec(StrictModel):
    """A slot that limits the time between an earlier and a later witness."""

    within: tuple[str, str]
    filters: StringList | None = None
    without: StringList = []


class MomentSpec(StrictModel):
    """A slot for the exact time of a witness."""

    at: str


def _get_slot_spec_tag(spec: Any) -> str | None:
    """Return the tag of the `SlotSpec` member that `spec` is, or None if it is none of them."""
    if isinstance(spec, str):
        return "name"
    keys = spec if isinstance(spec, dict) else getattr(type(spec), "model_fields", ())
    tags = ("operation", "window", "within", "at", "choices")
    return next((tag for tag in tags if tag in keys), None)


SlotSpec = Annotated[
    Annotated[str, Tag("name")]
    | Annotated[OperationSpec, Tag("operation")]
    | Annotated[WindowSpec, Tag("window")]
    | Annotated[WithinSpec, Tag("within")]
    | Annotated[MomentSpec, Tag("at")]
    | Annotated[Operation, Tag("choices")],
    Discriminator(
        _get_slot_spec_tag,
        custom_error_type="slot",
        custom_error_message="expected witness.role, an operation name, or a mapping with "
        "one of the keys operation, window, within, at or choices. Fixed values go under for_each",
    ),
]


class Swap(StrictModel):
    """A near miss that takes the `swap` slots from another row with equal `same` roles."""

    swap: StringList
    same: StringList = []


class Cap(StrictModel):
    """A limit of `at_most` questions for each combination of values of the `per` slots."""

    per: StringList
    at_most: int = Field(gt=0)


class QuotaLimit(StrictModel):
    """The templates of one `group` together get at most `max_fraction` of their modality."""

    group: str = Field(min_length=1)
    max_fraction: float = Field(gt=0, lt=1)


class ExtraField(StrictModel):
    """An additional record field: a slot's value, a text with slots, or a query's result."""

    slot: str | None = None
    text: str | None = None
    sql: str | None = None
    one: bool = False
    in_value: bool = False  # whether a slot's value goes into the field `value`, under this name
    order_by: StringList = []

    @model_validator(mode="after")
    def _check_single_source(self) -> ExtraField:
        if sum(source is not None for source in (self.slot, self.text, self.sql)) != 1:
            raise ValueError("give exactly one of slot, text and sql")
        if self.in_value and not self.slot:
            raise ValueError("'in_value' needs 'slot'")
        return self


class Unanswerable(StrictModel):
    """Why a question has no answer, and the kinds or roles that the schema map must lack."""

    reason: Literal["missing_data", "outside_knowledge", "future", "not_sql", "ambiguous"]
    lacks: StringList = []


class Example(StrictModel):
    """A test of a template: small tables, and questions with their expected answers."""

    when: str | None = None
    now: str = "2105-12-31 23:59:00"
    precision: dict[str, Precision] = {}
    min_support: int = Field(1, gt=0)
    rows: dict[str, str] = {}
    tables: dict[str, str] = {}
    ask: list[dict[str, Any]] = Field(min_length=1)


def _expand_concept_slots(value: Any) -> Any:
    names = [value] if isinstance(value, str) else value
    is_name_list = isinstance(names, list) and all(isinstance(name, str) for name in names)
    return dict.fromkeys(names, "*") if is_name_list else value


# The item slots that take concepts, each with globs of their categories, or their names.
ConceptSlots = Annotated[
    dict[str, StringList],
    _create_shorthand_validator(
        _expand_concept_slots, str | list[str] | dict[str, str | list[str]]
    ),
]


class Family(StrictModel):
    """One or more templates that differ only in their `for_each` values."""

    id: str
    for_each: dict[str, Annotated[list[str | dict[str, Any]], Field(min_length=1)]] = {}
    unless: str | None = None
    modality: Annotated[str, _build_enum_or_jinja_schema(Modality)] = "table"
    scope: Annotated[str, _build_enum_or_jinja_schema(Scope)] | None = None
    needs: StringList = []
    ignores_visit_order: bool = False
    witness: dict[SnakeCaseName, WitnessSpec] = {}
    slots: dict[SnakeCaseName, SlotSpec] = {}
    concepts: ConceptSlots = {}
    distinct: list[list[str]] = []
    question: StringList = []
    hint: StringList = []
    answer: Annotated[str, _build_enum_or_jinja_schema(AnswerType)] | None = None
    sql: str | None = None
    require: dict[SnakeCaseName, str] = {}
    support: str | None = None
    unanswerable: Unanswerable | None = None
    like: StringList = []
    unlike: StringList = []
    edit: dict[str, Annotated[StringList, Field(min_length=1)]] = {}
    near_miss: list[Literal["window", "within", "patient", "item", "image"] | Swap] | None = None
    balance_by: StringList = []
    cap: Cap | None = None
    quota: QuotaLimit | None = None
    max_rows: int = Field(100, gt=0)
    fields: dict[Annotated[str, AfterValidator(_validate_field_name)], ExtraField] = {}
    examples: list[Example] = []

    @property
    def is_concept_counterpart(self) -> bool:
        """Whether the family repeats the templates under `like`, with concepts for their items."""
        return bool(self.like and self.concepts and not self.unanswerable and not self.edit)

    @model_validator(mode="after")
    def _check_answer_or_unanswerable(self) -> Family:
        if self.unanswerable and (self.sql or self.answer):
            raise ValueError("an unanswerable template cannot have 'sql' or 'answer'. Remove them")
        if not (self.unanswerable or self.is_concept_counterpart or (self.sql and self.answer)):
            raise ValueError("a template needs both 'sql' and 'answer'")
        return self

    @model_validator(mode="after")
    def _check_question_or_edit(self) -> Family:
        if self.is_concept_counterpart:
            return self
        differs_from_original = self.edit or (self.unanswerable and self.unanswerable.lacks)
        if not self.question and not (self.like and differs_from_original):
            raise ValueError("'question' is missing. Add it, or else 'like' and 'edit'")
        if (self.like or self.edit) and not self.unanswerable:
            raise ValueError("'like' and 'edit' make unanswerable templates; add 'unanswerable'")
        for pattern in self.edit:
            try:
                re.compile(pattern)
            except re.error as error:
                raise ValueError(
                    f"the edit '{pattern}' is not a valid regular expression: {error}"
                ) from None
        return self


class CriterionWords(StrictModel):
    """The phrases of a criterion. `none` and `repeated` allow it to be negated and counted."""

    noun: str  # after "admissions with": "an ICU stay"
    did: str | None = None  # after "the patient". The default is "had" and the noun
    none: str | None = None  # "no ICU stay"
    did_not: str | None = None
    repeated: str | None = None  # after "at least 2": "ICU stays"
    anchor: str | None = None  # after "within 6 hours after". It lets other events follow this one


class Criterion(StrictModel):
    """A condition on a hospital admission, which composed templates combine with others."""

    id: SnakeCaseName
    for_each: dict[str, Annotated[list[str | dict[str, Any]], Field(min_length=1)]] = {}
    concepts: dict[str, StringList] = {}  # like `for_each`, over categories or names of concepts
    needs: StringList = []
    name: str | None = None  # of its CTE
    sql: str  # selects `visit`, and with `event` also `time`
    event: str | None = None  # the kind whose times it selects
    timings: list[Literal["early", "late", "after"]] = ["early", "late", "after"]
    position: Literal[
        "clause", "before_admissions", "after_admissions", "patients", "after_patients"
    ] = "clause"
    without: StringList = []  # the criteria that it implies or contradicts
    words: CriterionWords
    hint: StringList = []
    weight: float = Field(1, gt=0)
    examples: list[Example] = []

    @model_validator(mode="after")
    def _check_modifiers(self) -> Criterion:
        if self.id in _RESERVED_CRITERION_IDS:
            raise ValueError(f"the id '{self.id}' is reserved. Choose another")
        if self.words.anchor and not self.event:
            raise ValueError("the word 'anchor' needs the key 'event'")
        if self.position != "clause" and (self.event or self.words.none or self.words.repeated):
            raise ValueError("only the position 'clause' can have 'event', 'none' or 'repeated'")
        return self


class Measure(Family):
    """A question about the admissions that meet a composed template's criteria."""

    id: SnakeCaseName
    max_criteria: int = Field(MAX_CRITERIA, ge=MIN_CRITERIA, le=MAX_CRITERIA)
    without: StringList = []  # the criteria that would give the answer away
    weight: float = Field(1, gt=0)

    @property
    def is_about_patient(self) -> bool:
        """Whether the question names a patient."""
        return "patient" in self.slots

    @model_validator(mode="after")
    def _check_single_template(self) -> Measure:
        if self.for_each or self.like or self.unanswerable:
            raise ValueError("a measure cannot have 'for_each', 'like' or 'unanswerable'")
        if any(isinstance(spec, WindowSpec) for spec in self.slots.values()):
            raise ValueError("a measure cannot have a window. Write the period as a criterion")
        if self.answer == "boolean" and not self.is_about_patient:
            raise ValueError("a yes/no measure needs the slot 'patient: v.patient'")
        return self


class PackPreamble(StrictModel):
    """The definitions that the families of one file share."""

    macros: str = ""
    words: dict[str, dict[str, str]] = {}
    shared: Any = None  # ignored; for defining YAML anchors
    families: list[Any] = []  # validated one by one, so that all their errors are reported
    criteria: list[Any] = []
    measures: list[Any] = []
    topics: dict[SnakeCaseName, StringList] = {}  # the options of criteria that belong together


class Pack(PackPreamble):
    """A template file in mapping form: a list of families, and their shared definitions."""

    families: list[Family] = []
    criteria: list[Criterion] = []
    measures: list[Measure] = []
