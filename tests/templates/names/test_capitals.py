"""Names get their usual capitals, and nothing else about them changes."""

import pytest

from templates.names.capitals import restore_capitals

EXPECTED_NAMES_BY_KIND = {
    "lab": [
        *("PTT", "pH", "pCO2", "INR(PT)", "NTproBNP", "sodium", "WBC (urine)", "troponin T"),
        *("% hemoglobin A1c", "C-reactive protein", "D-dimer (ng/mL)", "CD4/CD8 ratio", "CD11c"),
        *("vitamin B12", "influenza A by PCR", "24 h urine protein", "WBC's in urine", "factor V"),
    ],
    "drug": [
        *("vitamin D", "hydromorphone (Dilaudid)", "D5 1/2NS", "KCl 20mEq", "vancomycin HCl"),
        *("donepezil 5 mg or placebo", "acetaminophen 325 mg oral tablet [Tylenol]", "fish oil"),
    ],
    "intake": ["NaCl 0.9%", "OR crystalloid intake", "lactated Ringers", "TPN w/lipids"],
    "output": ["OR urine", "Foley", "Jackson Pratt #1", "R pleural #1", "urine or stool"],
    "diagnosis": [
        *("type 2 diabetes mellitus", "Crohn's disease", "non-Hodgkin lymphoma", "ALL", "AIDS"),
        *("injury of all toes", "hit by a ball", "non-ST elevation (NSTEMI)", "1st degree burn"),
        *("chronic kidney disease, stage III", "Escherichia coli [E. coli]", "ménière"),
    ],
    "organism": ["Escherichia coli", "beta Streptococcus group B", "Enterococcus sp.", "yeast"],
    "care_unit": ["MICU", "med/surg", "medical intensive care unit (MICU)"],
    "route": ["IV", "PO/NG", "IN", "both eyes"],
    None: ["x", "alpha", "", "straße", "µg", "naïve"],
}


@pytest.mark.parametrize("kind", EXPECTED_NAMES_BY_KIND)
def test_restore_capitals_gives_usual_spelling(kind):
    expected_names = EXPECTED_NAMES_BY_KIND[kind]
    assert [restore_capitals(name.lower(), kind) for name in expected_names] == expected_names


def test_restore_capitals_keeps_name_that_has_a_capital():
    assert restore_capitals("Ptt", "lab") == "Ptt"
