"""Complete the bank's entries: request candidates, check them, and send the rest to the judge."""

import logging
import time
from collections.abc import Sequence
from typing import Any

from stages.common.endpoint import ChatMessages, Endpoint
from stages.common.endpoint_errors import ContentFilterError, EndpointError, PromptError
from stages.paraphrase.bank import (
    BankEntry,
    ParaphraseBank,
    RejectedParaphrase,
    open_bank_for_writing,
)
from stages.paraphrase.checks import find_rejection_reason, is_near_copy
from stages.paraphrase.prompts import (
    MaskedTemplate,
    build_judge_messages,
    build_paraphrase_messages,
    parse_candidates,
    parse_judge_rejection_reason,
)
from stages.paraphrase.settings import ParaphraseSettings

logger = logging.getLogger(f"ehrqa.{__name__}")

MAX_PARAPHRASE_REQUESTS = 2  # per template, not counting requests to the judge
OVERSAMPLING_FACTOR = 2  # candidates requested per missing paraphrase, since many are rejected
MAX_PARAPHRASE_LENGTH = 400  # characters


def find_unfinished_entries(
    settings: ParaphraseSettings, bank: ParaphraseBank, templates: Sequence[MaskedTemplate]
) -> list[tuple[MaskedTemplate, BankEntry]]:
    """Return each template, with its entry, that is not finished for `settings.per_template`."""
    entries = ((template, bank.get_entry(template, settings.model)) for template in templates)
    return [
        (template, entry)
        for template, entry in entries
        if entry.finished_for < settings.per_template
    ]


def fill_bank(
    settings: ParaphraseSettings, base_url: str, templates: Sequence[MaskedTemplate]
) -> None:
    """Lock the bank, and complete the unfinished entries of `templates` concurrently.

    Raise `EndpointError` if an entry stays unfinished. A failure of one prompt, such as a truncated
    reply, does not stop the other entries. Every finished reply is saved.
    """

    def open_endpoint(model: str) -> Endpoint:
        limits = settings.model_dump(include={"concurrency", "timeout", "retries"})
        return Endpoint(model, base_url, patient_data=False, **limits)

    start_time = time.perf_counter()
    with (
        open_endpoint(settings.model) as paraphrase_endpoint,
        open_endpoint(settings.judge or settings.model) as judge_endpoint,
        open_bank_for_writing(settings.bank) as bank,
    ):
        # Another run may have changed the bank before the lock was acquired.
        unfinished_entries = find_unfinished_entries(settings, bank, templates)

        def complete_entry(template_and_entry: tuple[MaskedTemplate, BankEntry]) -> str | None:
            template, entry = template_and_entry
            try:
                _complete_entry(
                    settings, paraphrase_endpoint, judge_endpoint, bank, template, entry
                )
            except PromptError as error:
                return f"'{template.id}': {error}"
            return None

        try:
            results = paraphrase_endpoint.map_concurrently(
                complete_entry, unfinished_entries, "paraphrase"
            )
            if failures := list(filter(None, results)):
                raise EndpointError(
                    f"The paraphrases of {len(failures):,} template(s) are unfinished, such as "
                    f"{failures[0]}"
                )
        except EndpointError as error:
            if not settings.bank.exists():
                raise
            raise EndpointError(f"{error}\nA rerun resumes from {settings.bank}.") from None
    elapsed_seconds = time.perf_counter() - start_time
    logger.info("Paraphrased %d templates in %.1f s", len(unfinished_entries), elapsed_seconds)


def build_entry_messages(
    settings: ParaphraseSettings, template: MaskedTemplate, entry: BankEntry
) -> ChatMessages:
    """Build the request for the paraphrases that `entry` still lacks."""
    missing_count = settings.per_template - len(entry.accepted)
    return build_paraphrase_messages(template, OVERSAMPLING_FACTOR * missing_count, entry.accepted)


def _complete_entry(
    settings: ParaphraseSettings,
    paraphrase_endpoint: Endpoint,
    judge_endpoint: Endpoint,
    bank: ParaphraseBank,
    template: MaskedTemplate,
    entry: BankEntry,
) -> None:
    """Make requests until `entry` has enough paraphrases or reaches the request limit.

    Each reply is saved before the next request, so a rerun repeats no request.
    """
    sampling_options = settings.model_dump(include={"temperature"}, exclude_none=True)
    while len(entry.accepted) < settings.per_template:
        if entry.unjudged:
            candidate = entry.unjudged.pop(0)
            messages = build_judge_messages(template, candidate)
            reply = _request_reply(judge_endpoint, messages, max_tokens=settings.max_tokens)
            if reason := parse_judge_rejection_reason(reply):
                entry.rejected.append(RejectedParaphrase(reason=reason, text=candidate))
            else:
                entry.accepted.append(candidate)
        elif entry.requests < MAX_PARAPHRASE_REQUESTS:
            messages = build_entry_messages(settings, template, entry)
            reply = _request_reply(
                paraphrase_endpoint, messages, max_tokens=settings.max_tokens, **sampling_options
            )
            entry.requests += 1
            _filter_candidates(settings, template, entry, parse_candidates(reply))
        else:
            break
        bank.save_entry(entry)
    entry.requests = 0
    entry.finished_for = settings.per_template
    bank.save_entry(entry)
    logger.debug(
        "Template %s: %d paraphrases accepted, %d rejected",
        template.id,
        len(entry.accepted),
        len(entry.rejected),
    )


def _request_reply(endpoint: Endpoint, messages: ChatMessages, **options: Any) -> str:
    """Return the reply. A filtered prompt gives an empty one, since a rerun cannot change that."""
    try:
        return endpoint.request_completion(messages, **options)
    except ContentFilterError:
        return ""


def _filter_candidates(
    settings: ParaphraseSettings, template: MaskedTemplate, entry: BankEntry, candidates: list[str]
) -> None:
    """Append each candidate to `entry.unjudged` if it passes the checks, or else reject it."""
    if not candidates:
        entry.rejected.append(RejectedParaphrase(reason="empty_reply"))
    # These count as existing wordings, so that a near copy of one is not judged again.
    rejected_by_judge = [
        rejection.text for rejection in entry.rejected if rejection.reason.startswith("judge")
    ]
    # A small model can return far more lines than were requested.
    max_candidate_count = 2 * OVERSAMPLING_FACTOR * settings.per_template
    for candidate in candidates[:max_candidate_count]:
        existing = [*template.wordings, *entry.accepted, *entry.unjudged, *rejected_by_judge]
        reason: str | None
        if len(candidate) > MAX_PARAPHRASE_LENGTH:
            reason = "too_long"
        else:
            reason = find_rejection_reason(candidate, template.wordings[0], settings.new_words)
        if not reason and is_near_copy(candidate, existing):
            reason = "near_copy"
        if reason:
            text = candidate[:MAX_PARAPHRASE_LENGTH]
            entry.rejected.append(RejectedParaphrase(reason=reason, text=text))
        else:
            entry.unjudged.append(candidate)
