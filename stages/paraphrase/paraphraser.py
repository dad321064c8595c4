"""The entry point of the paraphrase stage: complete the bank, then collect its paraphrases."""

import logging
import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from stages.common.endpoint_errors import EndpointError
from stages.common.endpoint_url import EXAMPLE_BASE_URL
from stages.paraphrase.bank import BankEntry, ParaphraseBank
from stages.paraphrase.dry_run import format_dry_run
from stages.paraphrase.prompts import MaskedTemplate
from stages.paraphrase.request_loop import fill_bank, find_unfinished_entries
from stages.paraphrase.settings import ParaphraseSettings

logger = logging.getLogger(f"ehrqa.{__name__}")


@dataclass(frozen=True)
class ParaphrasedWording:
    """An accepted paraphrase, and the name of the model that wrote it."""

    text: str
    model: str


@dataclass(frozen=True)
class ParaphraseResult:
    """The output of the paraphrase stage.

    Attributes:
        wordings_by_template_id: The accepted paraphrases of every template, which may be none.
        manifest_section: The value of the manifest's key `paraphrase`.
        summary: The text to show to the user. In a dry run, it lists the requests.
    """

    wordings_by_template_id: dict[str, list[ParaphrasedWording]]
    manifest_section: dict[str, Any]
    summary: str


def generate_paraphrases(
    settings: ParaphraseSettings, templates: Sequence[MaskedTemplate]
) -> ParaphraseResult:
    """Return the accepted paraphrases of `templates`, requesting those that the bank lacks.

    A complete bank needs no endpoint. Raise `EhrqaError` if the bank is invalid or locked, or if a
    request is needed and cannot be made.
    """
    bank = ParaphraseBank(settings.bank)
    unfinished_entries = find_unfinished_entries(settings, bank, templates)
    logger.info(
        "The paraphrase bank %s is complete for %d of %d templates",
        settings.bank,
        len(templates) - len(unfinished_entries),
        len(templates),
    )
    if settings.dry_run:
        summary = format_dry_run(settings, unfinished_entries)
        return ParaphraseResult({template.id: [] for template in templates}, {}, summary)
    if unfinished_entries:
        if not (base_url := settings.base_url or os.environ.get("OPENAI_BASE_URL")):
            first_template, _ = unfinished_entries[0]
            raise EndpointError(
                f"{settings.bank} lacks paraphrases by model '{settings.model}' for "
                f"{len(unfinished_entries):,} template(s), such as '{first_template.id}'. "
                f"Pass the model's endpoint, as in --base-url {EXAMPLE_BASE_URL}."
            )
        fill_bank(settings, base_url, templates)
        bank = ParaphraseBank(settings.bank)
    entries = [(template, bank.get_entry(template, settings.model)) for template in templates]
    return _build_result(settings, entries)


def _build_result(
    settings: ParaphraseSettings, entries: list[tuple[MaskedTemplate, BankEntry]]
) -> ParaphraseResult:
    wordings_by_template_id = {
        template.id: _select_wordings(template, entry, settings.per_template)
        for template, entry in entries
    }
    template_count = len(wordings_by_template_id)
    accepted_count = sum(map(len, wordings_by_template_id.values()))
    rejection_counts = Counter(
        rejection.reason for _, entry in entries for rejection in entry.rejected
    )
    ids_without_paraphrase = sorted(
        template_id for template_id, wordings in wordings_by_template_id.items() if not wordings
    )
    manifest_section = {
        "model": settings.model,
        "templates": template_count,
        "accepted": accepted_count,
        "rejected": dict(sorted(rejection_counts.items())),
        "without_paraphrase": ids_without_paraphrase,
    }
    summary = f"Paraphrases: {accepted_count:,} accepted, {rejection_counts.total():,} rejected"
    if rejection_counts:
        counts = (f"{reason} {count:,}" for reason, count in rejection_counts.most_common())
        summary += f" ({', '.join(counts)})"
    summary += f". See {settings.bank}."
    if ids_without_paraphrase:
        summary += (
            f"\n{len(ids_without_paraphrase):,} of {template_count:,} templates got no acceptable "
            "paraphrase and keep their own wordings."
        )
    return ParaphraseResult(wordings_by_template_id, manifest_section, summary)


def _select_wordings(
    template: MaskedTemplate, entry: BankEntry, per_template: int
) -> list[ParaphrasedWording]:
    texts = [text for text in dict.fromkeys(entry.accepted) if text not in template.wordings]
    # Truncate only if an earlier run requested more. Otherwise a user added the extra lines.
    if per_template < entry.finished_for:
        texts = texts[:per_template]
    return [ParaphrasedWording(text, entry.model) for text in texts]
