"""Render the first sections of an export's README."""

import re
from collections import Counter, defaultdict

from generator.storage.manifest import Manifest
from stages.common.splits import SPLITS


def render_dataset_card(manifest: Manifest, conventions: str) -> str:
    """Return a Markdown summary of `manifest`, with no patient id or path, and `conventions`."""
    template_count = sum(bool(template.kept) for template in manifest.templates.values())
    lines = [
        "# Questions about health records",
        "",
        f"ehrqa {manifest.versions.get('ehrqa', '')} generated these {manifest.kept:,} questions "
        f"from {template_count:,} templates, with seed {manifest.seed}.",
        f"Queries are in the {manifest.dialect} dialect, and the present is {manifest.now}.",
        "One database answers the train and valid questions; another, of other patients, the test.",
        "",
        f"| Questions | {' | '.join(SPLITS)} |",
        "| --- | ---: | ---: | ---: |",
        *_render_count_rows(manifest),
        "",
        f"The fingerprint of the data is `{manifest.fingerprints.get('data')}`.",
    ]
    if manifest.edited_files:
        lines.append(f"These files were edited afterwards: {', '.join(manifest.edited_files)}.")
    lines += ["", re.sub(r"(?m)^#", "##", conventions.strip())]
    return "\n".join(lines) + "\n"


def _render_count_rows(manifest: Manifest) -> list[str]:
    """Return one table row of counts by split per modality, and one for unanswerable questions."""
    split_counts_by_category: dict[str, Counter[str]] = defaultdict(Counter)
    for template in manifest.templates.values():
        category = "unanswerable" if template.answer_type == "unanswerable" else template.modality
        for split, count in template.splits.items():
            split_counts_by_category[category][split] += count
    return [
        f"| {category} | {' | '.join(f'{split_counts[split]:,}' for split in SPLITS)} |"
        for category, split_counts in sorted(split_counts_by_category.items())
        if split_counts.total()
    ]
