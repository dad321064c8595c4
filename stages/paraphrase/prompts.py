"""Build every message that the paraphrase stage sends, and parse the replies."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from stages.common.endpoint import ChatMessages
from stages.common.replies import parse_reply
from stages.paraphrase.wording_parser import SLOT_PATTERN

PARAPHRASE_SYSTEM_PROMPT = """\
You reword questions that clinicians put to a hospital database.
- Each rewording asks for exactly the same thing: add no condition and drop none.
- Copy every {placeholder} exactly, once, in the same role. Never fill one in.
- {window} and {within} bring their own prepositions: put none before them.
- Keep negations, numbers, units, and words of order and direction, such as first and after.
- Change the structure: use questions and requests, and move clauses.
- Reply with one sentence a line, and nothing else."""

# Small models follow the output format better with a one-shot example than with rules alone.
EXAMPLE_QUESTION = "Which nurse saw patient {patient} in {room} {window}?"
EXAMPLE_SLOT_DESCRIPTIONS = {
    "patient": "an id",
    "room": "a room",
    "window": "a time phrase, or nothing",
}
EXAMPLE_PARAPHRASES = """\
Name the nurse who saw patient {patient} in {room} {window}.
By which nurse was patient {patient} seen in {room} {window}?
For patient {patient}, can you tell me which nurse saw them in {room} {window}?"""

JUDGE_SYSTEM_PROMPT = """\
You compare two questions about a hospital database. Each {placeholder} stands for the same text \
in both. Reply "yes" only if B is correct English and has the same answer as A, whatever the data \
and the placeholders are. Reply "no" if B adds, drops or changes a condition, asks for something \
else, or swaps the order of events or the roles of placeholders. Reply with that one word."""

LIST_MARKER_PATTERN = re.compile(r"^(?:[-*•]|\(?\d+[.):])\s+")
# A window includes its preposition, but models add another despite the instructions.
REDUNDANT_PREPOSITION_PATTERN = re.compile(
    r"\b(?:in|on|at|during|within|over) (?=\{window)", re.IGNORECASE
)
ASCII_QUOTE_TRANSLATION = str.maketrans("\u2018\u2019\u201c\u201d", "''\"\"")
HEDGING_WORDS = frozenset({"no", "not", "but", "however", "except"})


@dataclass(frozen=True)
class MaskedTemplate:
    """A template without patient data. Of its wordings, only the first is sent.

    Attributes:
        id: The template's id.
        wordings: Its masked wordings, which have `{slot}` in place of each value.
        slot_descriptions: What each slot stands for, by `name` or `name.form`.
        hint: Its masked hint, which the judge reads.
        former_wording: Its first wording in release 0.2.0, if that has the same meaning and slots.
        valid_masks: Every `slot` and `slot.form` that a wording may use.
    """

    id: str
    wordings: Sequence[str]
    slot_descriptions: Mapping[str, str]
    hint: str = ""
    former_wording: str | None = None
    valid_masks: Collection[str] = ()


def build_paraphrase_messages(
    template: MaskedTemplate, count: int, existing_paraphrases: Sequence[str] = ()
) -> ChatMessages:
    """Build a request for `count` paraphrases that differ from `existing_paraphrases`."""
    example_count = len(EXAMPLE_PARAPHRASES.splitlines())
    example = _format_paraphrase_task(EXAMPLE_QUESTION, EXAMPLE_SLOT_DESCRIPTIONS, example_count)
    task = _format_paraphrase_task(template.wordings[0], template.slot_descriptions, count)
    if existing_paraphrases:
        task += "\nMake them unlike these:\n" + "\n".join(existing_paraphrases)
    return [
        {"role": "system", "content": PARAPHRASE_SYSTEM_PROMPT},
        {"role": "user", "content": example},
        {"role": "assistant", "content": EXAMPLE_PARAPHRASES},
        {"role": "user", "content": task},
    ]


def build_judge_messages(template: MaskedTemplate, candidate: str) -> ChatMessages:
    """Build a request that asks whether `candidate` means the same as the first wording."""
    original = template.wordings[0]
    descriptions = _format_slot_descriptions(original, template.slot_descriptions)
    if template.hint:
        descriptions += f"Both questions come with this hint: {template.hint}\n"
    task = f"{descriptions}A: {original}\nB: {candidate}\nDoes B ask exactly what A asks?"
    return [
        {"role": "system", "content": JUDGE_SYSTEM_PROMPT},
        {"role": "user", "content": task},
    ]


def parse_candidates(reply: str) -> list[str]:
    """Return the non-empty lines of `reply`, without reasoning blocks, list markers or quotes."""
    text = parse_reply(reply)
    text = REDUNDANT_PREPOSITION_PATTERN.sub("", text).translate(ASCII_QUOTE_TRANSLATION)
    candidates = []
    for line in text.splitlines():
        printable_line = "".join(filter(str.isprintable, " ".join(line.split())))
        if candidate := LIST_MARKER_PATTERN.sub("", printable_line).strip('"`* '):
            candidates.append(candidate)
    return candidates


def parse_judge_rejection_reason(reply: str) -> str | None:
    """Return None for an unqualified yes, "judge" for a no, and otherwise "judge_unclear"."""
    words = re.findall(r"[a-z]+", parse_reply(reply).lower())
    if words[:1] == ["yes"] and HEDGING_WORDS.isdisjoint(words):
        return None
    return "judge" if words[:1] == ["no"] else "judge_unclear"


def _format_paraphrase_task(question: str, slot_descriptions: Mapping[str, str], count: int) -> str:
    descriptions = _format_slot_descriptions(question, slot_descriptions)
    return f"{descriptions}Question: {question}\nWrite {count} rewordings."


def _format_slot_descriptions(question: str, slot_descriptions: Mapping[str, str]) -> str:
    """Format one line for each distinct slot of `question` that has a description."""
    lines = []
    for slot in dict.fromkeys(SLOT_PATTERN.findall(question)):
        name = slot.strip("{}")
        base_name = name.partition(".")[0]
        if description := slot_descriptions.get(name) or slot_descriptions.get(base_name):
            lines.append(f"{slot}: {description}\n")
    return "".join(lines)
