"""The selection of templates for an ablation's runs."""

from collections import Counter
from types import SimpleNamespace

from generator.ablation.design import shuffle_templates_stratified


def test_shuffle_templates_stratified_keeps_strata_proportional_in_prefix():
    size_by_stratum = {("table", "single"): 60, ("table", "group"): 30, ("image", "single"): 10}
    templates = {
        (modality, scope, i): SimpleNamespace(modality=modality, scope=scope)
        for (modality, scope), size in size_by_stratum.items()
        for i in range(size)
    }
    orders = [shuffle_templates_stratified(templates, seed) for seed in range(5)]
    assert len(set(map(tuple, orders))) == 5
    expected = {stratum: size / 5 for stratum, size in size_by_stratum.items()}
    for order in orders:
        assert Counter((modality, scope) for modality, scope, _ in order[:20]) == expected
