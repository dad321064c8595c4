"""Describe `func_vqa`, and the questions and names that it accepts, to a language model."""

from collections import defaultdict

import duckdb

from generator.storage.database import Database
from templates.common.sql_quoting import quote_literal
from templates.vqa.grammar import (
    REGION_FORMAT_BY_COMBINATOR,
    SENTENCE_BY_FORM,
    SUBJECT_FORMAT_BY_COMBINATOR,
)
from templates.vqa.phrases import GROUP_PHRASE_BY_CODE

VQA_INSTRUCTION = (
    "No table holds what an X-ray shows. To ask, call func_vqa('QUESTION', study_id) with a "
    "study_id of tb_cxr. A yes/no question gives 1 or 0, and can be a condition. Any other "
    "question goes in a select list, and gives one row for each name in its answer. QUESTION must "
    "have one of these forms, where [] marks an optional part:"
)
# The operands of the forms that have targets, as the prompt shows them.
_TARGETS_BY_FORM = {"findings": "GROUP [and GROUP]", "which_finding": "FINDING and FINDING"}
_WHOLE_IMAGE_FORMS = ("shows", "which_finding", "wide_heart", "wide_mediastinum")
_ATTRIBUTE_FORMS = ("ap", "pa", "view", "f", "m", "sex")
_REGION_FORMS = ("findings", "regions", "which_region")  # these need complete labels


def describe_vqa_function(database: Database) -> str:
    """Return the prompt's section on chest X-rays, with the vocabulary of the image labels."""
    findings_by_category, regions = _read_vocabulary(database)
    forms = (*_WHOLE_IMAGE_FORMS, *(_REGION_FORMS if regions else ()), *_ATTRIBUTE_FORMS)
    lines = ["# Chest X-rays", VQA_INSTRUCTION]
    for form in forms:
        sentence = SENTENCE_BY_FORM[form].format(
            subject="SUBJECT",
            location=" [LOCATION]" if regions else "",
            targets=_TARGETS_BY_FORM.get(form),
            regions="the REGION and the REGION",
        )
        lines.append(f"- {sentence}")
    subjects = (pattern.replace("{}", "TERM") for pattern in SUBJECT_FORMAT_BY_COMBINATOR.values())
    lines.append(f"SUBJECT: {' | '.join(subjects)}")
    lines.append(f"TERM: {'FINDING | any GROUP' if regions else 'FINDING'}")
    if regions:
        locations = (
            pattern.strip().replace("{}", "REGION")
            for pattern in REGION_FORMAT_BY_COMBINATOR.values()
        )
        lines.append(f"LOCATION: {' | '.join(locations)}")
        lines.append(f"REGION: {' | '.join(regions)}")
        lines.append(f"GROUP: {' | '.join(GROUP_PHRASE_BY_CODE.values())}")
    for category, findings in findings_by_category.items():
        group = GROUP_PHRASE_BY_CODE.get(category)
        title = f"FINDING ({group})" if regions and group else "FINDING"
        lines.append(f"{title}: {' | '.join(findings)}")
    return "\n".join(lines)


def _read_vocabulary(database: Database) -> tuple[dict[str, list[str]], list[str]]:
    """Return the findings by category, and the regions. Both are empty if there are no labels."""
    findings_by_category: dict[str, list[str]] = defaultdict(list)
    if not (path := database.get_labels_path("train")):
        return findings_by_category, []
    with duckdb.connect() as connection:
        connection.execute(f"ATTACH {quote_literal(path)} AS labels (READ_ONLY)")
        rows = connection.sql("SELECT category, finding FROM labels.vocabulary ORDER BY ALL")
        for category, finding in rows.fetchall():
            findings_by_category[category].append(finding)
        regions = connection.sql("SELECT DISTINCT region FROM labels.pairs ORDER BY ALL").fetchall()
    return findings_by_category, [region for (region,) in regions]
