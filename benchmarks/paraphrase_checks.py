"""Count the labelled rewordings that the paraphrase checks reject without a judge model."""

from collections import Counter
from pathlib import Path

import click

from stages.paraphrase.checks import find_rejection_reason
from templates.common.yaml_file import read_yaml

REWORDINGS_PATH = Path(__file__).with_name("rewordings.yaml")


def check_rewordings(half: str, label: str, new_words: int = 0) -> dict[str, str | None]:
    """Return each rewording's rejection reason, or None if it passes."""
    return {
        text: find_rejection_reason(text, group["original"], new_words)
        for group in read_yaml(REWORDINGS_PATH).data[half]
        for text in group[label]
    }


@click.command(help=__doc__)
@click.option("--new-words", default=0, help="Unknown words that may be added or removed.")
@click.option("--mistakes", type=click.Choice(["development", "held_out"]), help="List its errors.")
def main(new_words: int, mistakes: str | None) -> None:
    for half in [mistakes] if mistakes else ["development", "held_out"]:
        for label in ("changed", "faithful"):
            reason_by_text = check_rewordings(half, label, new_words)
            reasons = Counter(filter(None, reason_by_text.values()))
            rejected = f"{reasons.total()} of {len(reason_by_text)} rejected"
            print(f"{half}, {label}: {rejected} {dict(reasons)}")
            for text, reason in reason_by_text.items():
                if mistakes and bool(reason) == (label == "faithful"):
                    print(f"    {reason or 'passed'}: {text}")


if __name__ == "__main__":
    main()
