"""`ehrqa templates gallery`: a Markdown page with one question from each template."""

import hashlib
import json
import logging
import re
import textwrap
import time
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

from generator.authoring.listing import TemplateSummary, load_template_summaries
from generator.authoring.sample_database import open_database_or_sample
from generator.authoring.template_sampler import TemplateSampler
from generator.storage.records import Record
from stages.common.progress import ProgressBar
from templates.common.errors import UnsupportedTemplateError
from templates.common.paths import BUILTIN_PACKS_DIRECTORY
from templates.compiler.compile import compile_template
from templates.composition.selection import sample_structures
from templates.language.loader import Template, load_templates
from templates.terminology.library import load_concept_library

logger = logging.getLogger(f"ehrqa.{__name__}")

MAX_ANSWER_WIDTH = 60
_TABLE_HEADER = ("| Template | Question | Answer |", "| --- | --- | --- |")


def format_checksum_comment(summaries: list[TemplateSummary]) -> str:
    """Return an HTML comment with a digest of `summaries`, by which a test detects a stale page.

    Unlike the sampled questions, the digest does not depend on library versions.
    """
    digest = hashlib.sha256(json.dumps(summaries).encode()).hexdigest()
    return f"<!-- templates {digest[:16]} -->"


def render_gallery(
    selectors: list[str], db: Path | None, progress: bool, concepts: Sequence[Path] = ()
) -> str:
    """Render one table per pack, with questions sampled from `db` or the sample database."""
    start_time = time.perf_counter()
    summaries = load_template_summaries(selectors, concepts)
    masked_question_by_id = {summary["id"]: summary["question"] or "" for summary in summaries}
    composed = (structure.build_template() for structure in sample_structures(selectors))
    templates = sorted(
        (*load_templates(selectors), *composed),
        key=lambda template: (template.file.path, template.key_path),
    )
    database_name = "the given database" if db else "the sample hospital"
    lines = [
        "# Gallery",
        "",
        f"One question of each of {len(templates)} templates, with its answer on {database_name}.",
        "`ehrqa templates preview ID` shows more, with their SQL and other wordings.",
        "`ehrqa templates gallery` writes this page.",
        "",
        format_checksum_comment(summaries),
    ]
    library = load_concept_library(concepts)
    with TemplateSampler(open_database_or_sample(db), library=library) as sampler:
        progress_bar = ProgressBar(
            templates, "Sampling", disable=None if progress else True, delay=2, leave=False
        )
        for pack_name, pack_templates in groupby(progress_bar, _get_pack_name):
            lines += ["", f"## {pack_name}", "", *_TABLE_HEADER]
            for template in pack_templates:
                logger.debug("Sampling template %s", template.id)
                question, answer = _sample_question_and_answer(template, sampler)
                question = _escape_markdown(question or masked_question_by_id[template.id])
                lines.append(f"| `{template.id}` | {question} | {_escape_markdown(answer)} |")
    logger.info("Sampled %d templates in %.1f s", len(templates), time.perf_counter() - start_time)
    return "\n".join(lines) + "\n"


def _get_pack_name(template: Template) -> str:
    path = template.file.path
    if template.is_builtin:
        return path.relative_to(BUILTIN_PACKS_DIRECTORY).as_posix()
    return path.name


def _sample_question_and_answer(
    template: Template, sampler: TemplateSampler
) -> tuple[str | None, str]:
    """Return a question and its answer, or None and the reason why there is no question."""
    try:
        sample = sampler.sample_questions(compile_template(template, sampler.target), 2)
    except UnsupportedTemplateError as error:
        return None, f"(not asked here: {error})"
    if not sample:
        return None, "(these data give no such question)"
    # A yes/no stream starts with a yes and then a no. Vary the index so that the page has both.
    index = len(template.id) % len(sample)
    record = json.loads(sampler.render_json_lines(sample, "first")[index])
    return record["question"], _format_answer(record)


def _format_answer(record: Record) -> str:
    if record["is_impossible"]:
        return f"(unanswerable: {record['reason'].replace('_', ' ')})"
    if record["answer_type"] == "boolean":
        return "yes" if record["answer"] == [1] else "no"
    rows = (row if isinstance(row, list) else [row] for row in record["answer"])
    text = "; ".join(", ".join(map(str, row)) for row in rows)
    return textwrap.shorten(text, MAX_ANSWER_WIDTH, placeholder=" ...")


def _escape_markdown(text: str) -> str:
    return re.sub(r"[\\|<>*`\[\]&]", r"\\\g<0>", text)
