"""The wordings of a template, with masks for their slots, and the user's wordings file."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from templates.common.errors import EhrqaError
from templates.common.placeholders import MASK_PATTERN, find_masked_slots
from templates.common.suggestions import format_suggestion
from templates.common.yaml_file import read_yaml
from templates.language.jinja_rendering import locate_errors
from templates.language.model import StringList

ParaphraseType = Literal["template", "variant", "machine", "human"]

# In a wordings file, a slot can be written as `{item}` or as `{{ item }}`.
_USER_MASK_PATTERN = re.compile(r"\{\{? *([\w.]+) *\}?\}")


@dataclass(frozen=True)
class Wording:
    """One way to phrase a template's question, and its origin."""

    text: str  # such as "What was the {order} {item} value of patient {patient} {window}?"
    para_type: ParaphraseType
    model: str | None = None  # the language model that wrote a "machine" wording


class WordingRules(NamedTuple):
    """What a further wording of one template must match."""

    primary_text: str
    valid_masks: Collection[str]
    absent_slots: Collection[str]  # those that the family has, but not on this database


def check_wording(text: str, primary_text: str) -> None:
    """Raise `EhrqaError` unless `text` has the same slots as `primary_text` and no stray brace."""
    slots, expected_slots = find_masked_slots(text), find_masked_slots(primary_text)
    if missing_slots := expected_slots - slots:
        raise EhrqaError(
            f"this wording lacks the slot '{min(missing_slots)}'. Every wording needs every slot."
        )
    if extra_slots := slots - expected_slots:
        name = min(extra_slots)
        hint = format_suggestion(name, expected_slots)
        raise EhrqaError(f"the first wording has no slot '{name}'. {hint}")
    if re.search(r"[{}\x00-\x08]", MASK_PATTERN.sub("", text)):
        raise EhrqaError("this wording has a brace that is not part of a slot. Remove it.")


def has_valid_masks(text: str, primary_text: str, valid_masks: Collection[str]) -> bool:
    """Return whether `text` passes `check_wording`, and has only masks among `valid_masks`."""
    try:
        check_wording(text, primary_text)
    except EhrqaError:
        return False
    return set(MASK_PATTERN.findall(text)) <= set(valid_masks)


def read_user_wordings(
    path: Path, templates: Mapping[str, WordingRules], known_ids: Collection[str]
) -> tuple[dict[str, list[Wording]], list[str]]:
    """Read and validate a wordings file. Return its wordings by template id, and any notices.

    `templates` has the id of each selected template. Wordings for any other id in `known_ids` are
    ignored. An unknown id raises `EhrqaError`.
    """
    file = read_yaml(path)
    wordings_by_id: dict[str, list[Wording]] = {}
    notices = []
    for template_id, raw_texts in file.parse_as(dict[str, StringList]).items():
        if template_id not in known_ids:
            hint = format_suggestion(template_id, known_ids)
            raise EhrqaError(
                f"{file.get_location(template_id)}: no template '{template_id}' exists. {hint}"
            )
        if template_id not in templates:
            continue
        primary_text, valid_masks, absent_slots = templates[template_id]
        for index, raw_text in enumerate(raw_texts):
            text = _USER_MASK_PATTERN.sub(r"{\1}", " ".join(raw_text.split()))
            location = file.get_location(template_id, index)
            if names := find_masked_slots(text).intersection(absent_slots):
                notices.append(
                    f"Left out the wording at {path.name}:{location.rpartition(':')[2]}: on this "
                    f"database, '{template_id}' has no slot '{min(names)}'."
                )
                continue
            with locate_errors(location):
                check_wording(text, primary_text)
                if invalid_masks := set(MASK_PATTERN.findall(text)) - set(valid_masks):
                    mask = min(invalid_masks)
                    hint = format_suggestion(mask, valid_masks)
                    raise EhrqaError(f"no slot has the form '{mask}'. {hint}")
            wordings_by_id.setdefault(template_id, []).append(Wording(text, "human"))
    return wordings_by_id, notices
