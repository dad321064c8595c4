"""Extract the query or the answer from a language model's reply."""

import re
from itertools import zip_longest

_REASONING_TAG_NAME = (
    r"(?:\w+:)?(?:think|thinking|thoughts?|reasoning|reflection|analysis|scratchpad)"
)
_REASONING_TAG_PATTERN = re.compile(
    rf"(?P<opening><{_REASONING_TAG_NAME}>|\[think\]|◁think▷|<\|begin_of_thought\|>"
    r"|<\|channel\|>analysis)"
    rf"|</{_REASONING_TAG_NAME}>|\[/think\]|◁/think▷|<\|end_of_thought\|>"
    r"|<\|channel\|>final<\|message\|>",
    re.IGNORECASE,
)
_ANSWER_TAG_PATTERN = re.compile(
    r"<(?P<closing>/)?(?:answer|final_answer|solution|sql)>", re.IGNORECASE
)
_SQL_LANGUAGE = r"(?:\w*sql(?:ite3?)?|postgres|duckdb)\b"
# A fence's first word is its language, unless that word starts the query or is the whole content.
_FENCE_PATTERN = re.compile(
    rf"(?<![`~])(?P<fence>`{{3,}}+|~{{3,}}+)[ \t]*+(?:(?P<sql_language>{_SQL_LANGUAGE})"
    r"|(?P<other_language>(?!select\b|with\b)[a-z]++)(?=[ \t]*+\r?\n\s*+[^`~]))?"
    r"(?P<content>.*?)(?:(?P=fence)|\Z)",
    re.IGNORECASE | re.DOTALL,
)
_LABEL_PATTERN = re.compile(
    r"^[ \t#*_]*+(?:final )?"
    r"(?:(?P<query>sql(?:ite)?(?: ?query)?|query)|(?P<answer>answer)|explanation|reasoning)"
    r"[*_]*+:(?!:)(?:[*_]++(?=\s))?",
    re.IGNORECASE | re.MULTILINE,
)
# A line of prose such as "Here is the query:", directly before a query.
_INTRODUCTION_PATTERN = re.compile(r"[A-Z][a-z][^:\n]*+:\s++(?=SELECT\s|WITH\s)")
_BOXED_PATTERN = re.compile(r"\\boxed\{(?:\\text\{(?P<text>[^{}]*+)\}|(?P<value>[^{}]*+))\}")
_QUERY_START_PATTERN = re.compile(r"[\s(]*+(?:(?:select|with)\b|--|/\*)", re.IGNORECASE)
_EMPHASIS_PATTERN = re.compile(
    r"(?P<marker>\*{1,3}|_{1,3}|`)(?P<content>(?![*_`])(?:(?!(?P=marker)).)++)(?P=marker)\.?",
    re.DOTALL,
)
_ONE_WORD_SENTENCE_PATTERN = re.compile(r"(yes|no|true|false|null|none)[.!]", re.IGNORECASE)
# A quote next to a letter is an apostrophe, as in "the patient's".
_LITERAL = r"""(?<![\w'])'(?:[^'{0}]|'')*+'(?!\w)|(?<![\w"])"(?:[^"{0}]|"")*+"(?!\w)"""
_SINGLE_LINE_LITERAL_PATTERN = re.compile(_LITERAL.format(r"\n"))
_LITERAL_OR_COMMENT_PATTERN = re.compile(
    _LITERAL.format("") + r"|/\*(?:[^*/]|\*(?!/)|/(?!\*))*+\*/"
)


def parse_reply(reply: str) -> str:
    """Return the query or the answer in `reply`, without the reasoning and markup around it.

    This removes reasoning blocks. It then selects the last `<answer>` element, the last code fence,
    the text after a label such as `SQL:`, and a LaTeX box. It removes emphasis around the whole
    result, and the full stop of "Yes.". Markup inside a quoted string is data, so a bare query is
    unchanged. The result is empty if `reply` has only reasoning.
    """
    text = reply
    for parse in (
        _remove_reasoning,
        _select_answer_element,
        _select_fence,
        _select_labelled_text,
        _remove_introduction,
        _select_boxed_answer,
    ):
        text = parse(text).strip()
    while emphasis := _EMPHASIS_PATTERN.fullmatch(text):
        text = emphasis["content"].strip()
    sentence = _ONE_WORD_SENTENCE_PATTERN.fullmatch(text)
    return sentence[1] if sentence else text


def _find_markup(pattern: re.Pattern[str], text: str) -> list[re.Match[str]]:
    """Return the matches of `pattern` outside quoted strings. Their groups are masked."""
    if not pattern.search(text):
        return []
    # In prose, an unpaired quote must not mask the following lines.
    is_query = _QUERY_START_PATTERN.match(text)
    literal_pattern = _LITERAL_OR_COMMENT_PATTERN if is_query else _SINGLE_LINE_LITERAL_PATTERN
    return list(pattern.finditer(literal_pattern.sub(lambda match: "'" * len(match[0]), text)))


def _remove_reasoning(text: str) -> str:
    """Remove each block. A missing tag extends it to the start or the end of `text`."""
    kept_parts: list[str] = []
    start: int | None = 0  # the offset of the text after the last block, or None inside a block
    for tag in _find_markup(_REASONING_TAG_PATTERN, text):
        if not tag["opening"]:
            if start is not None:
                kept_parts.clear()
            start = tag.end()
        elif start is not None:
            kept_parts.append(text[start : tag.start()])
            start = None
    return "".join(kept_parts) + ("" if start is None else text[start:])


def _select_answer_element(text: str) -> str:
    tags = _find_markup(_ANSWER_TAG_PATTERN, text)
    start = max((tag.end() for tag in tags if not tag["closing"]), default=0)
    end = min((tag.start() for tag in tags if tag.start() >= start), default=len(text))
    return text[start:end]


def _select_fence(text: str) -> str:
    fences = _find_markup(_FENCE_PATTERN, text)
    filled_fences = [fence for fence in fences if fence["content"].strip()]
    if not filled_fences:
        # A lone fence at the end closes one that the prompt opened.
        is_closing = len(fences) == 1 and fences[0][0] == fences[0]["fence"]
        return text[: fences[0].start()] if is_closing else text
    if any(fence["sql_language"] for fence in filled_fences):
        # A fence in another language shows the query's output or its use.
        filled_fences = [fence for fence in filled_fences if not fence["other_language"]]
    return text[slice(*filled_fences[-1].span("content"))]


def _select_labelled_text(text: str) -> str:
    """Return the section under the last query label, or else under the last answer label."""
    labels = _find_markup(_LABEL_PATTERN, text)
    if not labels:
        return text
    sections = [
        (label, text[label.end() : next_label and next_label.start()])
        for label, next_label in zip_longest(labels, labels[1:])
    ]
    for label_type in ("query", "answer"):
        for label, section in reversed(sections):
            if label[label_type]:
                return section
    return text[: labels[0].start()] or text


def _remove_introduction(text: str) -> str:
    introduction = _INTRODUCTION_PATTERN.match(text)
    if introduction is None or _QUERY_START_PATTERN.match(text):
        return text
    return text[introduction.end() :]


def _select_boxed_answer(text: str) -> str:
    """Return the content of the only LaTeX box. Several boxes may be the parts of one answer."""
    match _find_markup(_BOXED_PATTERN, text):
        case [box]:
            return text[slice(*box.span("text" if box["text"] is not None else "value"))]
    return text
