"""Tests of the interpretation of microbiology results."""

import pytest

from generator.sources.mimic_iv.culture_reports import interpret_report


@pytest.mark.parametrize(
    ("comments", "expected_outcome"),
    [
        (None, "blank"),
        ("NO GROWTH.  ", "negative"),
        ("No MRSA isolated", "negative"),
        ("NO OVA AND PARASITES SEEN.", "negative"),
        ("Negative for C. difficile by PCR.   (Reference Range-Negative).", "negative"),
        ("2+ (1-5 per FIELD):  POLYMORPHONUCLEAR LEUKOCYTES.  NO MICROORGANISMS SEEN.", "negative"),
        ("GRAM NEGATIVE ROD(S).", "unnamed"),
        ("POSITIVE BY EIA.  (Reference Range-Negative).", "unnamed"),
        ("NEGATIVE FOR VAGINOSIS.  BUDDING YEAST.", "unnamed"),
        ("No MRSA isolated. Escherichia coli.", "unnamed"),
        ("Negative for influenza A, positive for influenza B.", "unnamed"),
        ("NO POLYMORPHONUCLEAR LEUKOCYTES SEEN.", "unnamed"),
        ("No other organisms isolated.", "unnamed"),
        ("No significant growth.", "unnamed"),
        ("No growth to date.", "unnamed"),
        ("<10,000 organisms/ml.", "unnamed"),
        ("___", "unnamed"),
        ("TEST CANCELLED, PATIENT CREDITED.", "cancelled"),
        ("Test not performed.  Contact the laboratory.", "cancelled"),
        ("YEAST SEEN.  Sensitivities not performed.", "possibly cancelled"),
    ],
)
def test_interpret_report_classifies_comments(comments, expected_outcome):
    assert interpret_report(None, comments) == (expected_outcome, None)


@pytest.mark.parametrize(
    ("org_name", "comments", "expected"),
    [
        ("NEGATIVE", None, ("negative", None)),
        ("NOT DETECTED", "___", ("negative", None)),
        ("NEGATIVE", "GRAM POSITIVE COCCI.", ("unnamed", None)),
        ("POSITIVE", None, ("unnamed", None)),
        ("INDETERMINATE", None, ("unnamed", None)),
        ("2ND ISOLATE", None, ("unnamed", None)),
        ("CANCELLED", None, ("cancelled", None)),
        ("POSITIVE FOR GROUP B STREP", None, ("named", "group b strep")),
        ("GRAM NEGATIVE ROD #2", None, ("named", "gram negative rod(s)")),
        ("NOCARDIA SPECIES", "NO GROWTH.", ("named", "nocardia species")),
        ("NON-FERMENTER, NOT PSEUDOMONAS", None, ("named", "non-fermenter, not pseudomonas")),
    ],
)
def test_interpret_report_separates_flags_from_organisms(org_name, comments, expected):
    assert interpret_report(org_name, comments) == expected
