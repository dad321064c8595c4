import pytest

from generator.sources.word_forms import compute_root, compute_stem

PLURAL_PAIRS = """
    mass/masses abscess/Abscesses virus/viruses eye/eyes toe/toes kidney/kidneys biopsy/biopsies
    node/nodes rash/rashes metastasis/metastases CT/CTs MRI/MRIs thrombus/thrombi bulla/bullae
    diverticulum/diverticula varix/varices foot/feet lens/lenses gas/gases leg/legs
"""
DERIVED_PAIRS = """
    dyspnoea/dyspneic anaemia/anemic oedema/edematous fever/febrile vomiting/vomited mass/masses
    resection/resected biopsy/biopsied jaundice/jaundiced tumour/tumors cyanosis/cyanotic
    thrombosis/thrombus wheeze/wheezing hypertension/hypertensive intubation/intubated
"""


@pytest.mark.parametrize("pair", PLURAL_PAIRS.split())
def test_compute_stem_equates_singular_and_plural(pair):
    singular, plural = pair.split("/")
    assert compute_stem(singular) == compute_stem(plural)


@pytest.mark.parametrize("pair", ["ileum/ileus", "colon/coli", "MS/M", "anemia/anemic"])
def test_compute_stem_separates_different_words(pair):
    first, second = pair.split("/")
    assert compute_stem(first) != compute_stem(second)


@pytest.mark.parametrize("pair", DERIVED_PAIRS.split())
def test_compute_root_equates_derived_words(pair):
    first, second = pair.split("/")
    assert compute_root(first) == compute_root(second)


@pytest.mark.parametrize("pair", ["febrile/afebrile", "hypertension/hypotension", "mass/massage"])
def test_compute_root_separates_unrelated_words(pair):
    first, second = pair.split("/")
    assert compute_root(first) != compute_root(second)
