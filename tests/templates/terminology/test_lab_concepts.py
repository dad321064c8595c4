from collections import Counter

import pytest

from templates.terminology.library import load_concept_library
from templates.terminology.matching import Membership
from templates.terminology.tokens import normalize_name

CORE, BORDERLINE, UNCLASSIFIED = Membership.CORE, Membership.BORDERLINE, Membership.UNCLASSIFIED


def list_matchers(kind):
    return [m for m in load_concept_library().matchers.values() if m.concept.kind == kind]


@pytest.mark.parametrize(
    ("kind", "name", "unit", "expected"),
    [
        ("lab", "Creatinine, Serum", "mg/dL", {"creatinine": CORE}),
        ("lab", "Creatinine [Mass/volume] in Serum or Plasma", "mg/dL", {"creatinine": CORE}),
        ("lab", "Creatinine, Whole Blood", "mg/dL", {"creatinine": BORDERLINE}),
        ("lab", "Creatinine", "µmol/L", {"creatinine": UNCLASSIFIED}),
        ("lab", "Creatinine (enzymatic)", "mg/dL", {"creatinine": UNCLASSIFIED}),
        ("lab", "Creatinine, Urine", "mg/dL", {}),
        ("lab", "BUN/Creatinine Ratio", "", {}),
        ("lab", "BUN", "MG/DL", {"urea nitrogen": CORE}),
        ("lab", "K+", "mmol/L", {"potassium": CORE}),
        ("lab", "Vitamin K", "ng/mL", {}),
        ("lab", "bedside glucose", "mg/dL", {"glucose": BORDERLINE}),
        ("lab", "Glucose - CSF", "mg/dL", {}),
        ("lab", "Lactic Acid", "mmol/L", {"lactate": CORE}),
        ("lab", "Lactate Dehydrogenase (LD)", "IU/L", {"LDH": CORE}),
        ("lab", "% Hemoglobin A1c", "%", {"hemoglobin A1c": CORE}),
        ("lab", "Free Calcium", "mmol/L", {"ionized calcium": CORE}),
        ("lab", "Bilirubin, Direct", "mg/dL", {"direct bilirubin": CORE}),
        ("lab", "Alk Phos", "U/L", {"alkaline phosphatase": CORE}),
        ("lab", "troponin - I", "ng/mL", {"troponin I": CORE}),
        ("lab", "Troponin T", "ng/L", {"troponin T": UNCLASSIFIED}),
        ("lab", "NT-proBNP", "pg/mL", {"NT-proBNP": CORE}),
        ("lab", "WBC", "10*3/uL", {"white blood cell count": CORE}),
        ("lab", "Platelets", "x10^9/L", {"platelet count": CORE}),
        ("lab", "Mean Platelet Volume", "fL", {}),
        ("lab", "PT - INR", "ratio", {"INR": CORE}),
        ("vital", "Pulse", "/min", {"heart rate": CORE}),
        ("vital", "Pulse Ox", "%", {"oxygen saturation": CORE}),
        ("vital", "Body temperature", "Cel", {"temperature": CORE}),
        ("vital", "Temperature", "°F", {"temperature": UNCLASSIFIED}),
        ("vital", "BP Systolic", "mm[Hg]", {"systolic blood pressure": CORE}),
        ("vital", "Pulmonary Artery Pressure systolic", "mmHg", {}),
        ("vital", "Heart Rate Alarm - High", "bpm", {}),
        ("output", "Foley", "mL", {"urine output": CORE}),
        ("output", "GU Irrigant/Urine Volume Out", "mL", {"urine output": BORDERLINE}),
        ("output", "Urine Count", "", {}),
        ("specimen", "Blood, Venipuncture", "", {"blood culture": CORE}),
        ("specimen", "Fluid Received in Blood Culture Bottles", "", {}),
        ("specimen", "SEROLOGY/BLOOD", "", {}),
        ("procedure", "Respiratory Ventilation, 24-96 Hours", "", {"mechanical ventilation": CORE}),
        ("procedure", "Non-invasive mechanical ventilation", "", {"noninvasive ventilation": CORE}),
        ("procedure", "Performance of Urinary Filtration, Single", "", {"dialysis": CORE}),
        ("procedure", "Venous catheterization for renal dialysis", "", {}),
        ("procedure", "Transfusion of packed cells", "", {"blood transfusion": CORE}),
        ("procedure", "Transfusion of platelets", "", {"blood transfusion": BORDERLINE}),
        ("procedure", "Removal of tracheostomy tube", "", {}),
    ],
)
def test_item_belongs_to_expected_concepts_only(kind, name, unit, expected):
    levels = {m.name: m.classify_item(name, unit) for m in list_matchers(kind)}
    assert {concept: level for concept, level in levels.items() if level} == expected


@pytest.mark.parametrize("kind", ["lab", "vital"])
def test_name_or_alias_identifies_one_concept(kind):
    concept_counts = Counter(
        key
        for matcher in list_matchers(kind)
        for key in set(map(normalize_name, [*matcher.concept.names, *matcher.concept.aliases]))
    )
    assert [key for key, count in concept_counts.items() if count > 1] == []
