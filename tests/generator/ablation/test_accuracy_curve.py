"""The accuracies and confidence intervals of an ablation."""

import polars as pl

from generator.ablation.accuracy_curve import compute_accuracy_curve


def test_compute_accuracy_curve_interval_covers_variation_between_seeds():
    correct_counts = pl.DataFrame(
        {"axis": "templates", "count": 5, "seed": seed, "train": 9, "test": "seen"}
        | {"template": template_id, "correct": 10 * seed, "asked": 10}
        for seed in (0, 1)
        for template_id in "abc"
    )
    assert compute_accuracy_curve(correct_counts).row(0) == ("templates", 5, "all", 9, 50, 0, 100)
