"""Show the requests that the paraphrase stage would send, and estimate their size."""

from stages.common.endpoint import ChatMessages
from stages.paraphrase.bank import BankEntry
from stages.paraphrase.prompts import MaskedTemplate, build_judge_messages
from stages.paraphrase.request_loop import build_entry_messages
from stages.paraphrase.settings import ParaphraseSettings

CHARACTERS_PER_TOKEN = 4  # an estimate for English text


def format_dry_run(
    settings: ParaphraseSettings, unfinished_entries: list[tuple[MaskedTemplate, BankEntry]]
) -> str:
    """Format the first request for each unfinished entry, a judge request, and their totals."""
    if not unfinished_entries:
        return f"Dry run: {settings.bank} has every template, so nothing would be sent."
    templates = [template for template, _ in unfinished_entries]
    requests = [
        build_entry_messages(settings, template, entry) for template, entry in unfinished_entries
    ]
    # Only the last message differs between requests.
    common_prefix = _format_messages(requests[0][:-1])
    template_sections = [
        f"== {template.id}\n{_format_messages(request[-1:])}"
        for template, request in zip(templates, requests, strict=True)
    ]
    judge_example = _format_messages(
        build_judge_messages(templates[0], "<a candidate that passed the checks>")
    )
    character_count = sum(len(message["content"]) for request in requests for message in request)
    token_count = character_count // CHARACTERS_PER_TOKEN
    judge_request_count = len(templates) * settings.per_template
    totals = (
        f"Dry run: nothing was sent. {len(templates):,} templates need {len(requests):,} requests "
        f"of {character_count:,} characters in all (about {token_count:,} tokens), as many again "
        f"at most for those that fall short, and about {judge_request_count:,} requests to the "
        f"judge of about {len(judge_example):,} characters each."
    )
    return "\n\n".join(
        [
            f"== Every request for rewordings starts with\n{common_prefix}",
            *template_sections,
            f"== Each candidate is then judged like this\n{judge_example}",
            totals,
        ]
    )


def _format_messages(messages: ChatMessages) -> str:
    return "\n".join(f"[{message['role']}] {message['content']}" for message in messages)
