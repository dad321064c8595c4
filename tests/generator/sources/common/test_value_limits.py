import pytest

from generator.sources.common.value_limits import load_value_limits


def is_possible(kind, item, unit, value):
    limits = load_value_limits().find_limits(kind, item, unit)
    return limits.low <= value <= limits.high and not limits.gap[0] < value < limits.gap[1]


@pytest.mark.parametrize(
    ("kind", "item", "unit", "possible", "impossible"),
    [
        ("vital", "Heart Rate", "/min", 300, 9999),
        ("vital", "pulse", None, 0, 720),
        ("vital", "Body temperature", "Cel", 13.7, 98.6),
        ("vital", "Temperature (F)", None, 98.6, 37),
        ("vital", "temp", "\N{DEGREE CELSIUS}", 37, 98.6),
        ("vital", "temp", None, 98.6, 370),
        ("vital", "Oxygen saturation in Arterial blood by Pulse oximetry", "%", 30, 0),
        ("vital", "Systolic blood pressure", "mm[Hg]", 300, 1200),
        ("weight", None, "lbs", 900, 2000),
        ("weight", None, "g", 450, 70),
        ("height", None, "m", 1.8, 180),
        ("lab", "FiO2", "%", 0.4, 4000),
        ("lab", "FiO2", "%", 21, 4),
        ("lab", "Sodium [Moles/volume] in Serum or Plasma", "mmol/L", 99, 14),
        ("lab", "potassium, whole blood", "mEq/L", 11, 45),
        ("lab", "glucose", "mg/dL", 2656, 9999),
        ("lab", "glucose", "mmol/L", 120, 400),
        ("lab", "creatinine", "µmol/L", 1500, 20000),
        ("lab", "pH", None, 6.4, 74),
        ("lab", "pH (gastric fluid)", "units", 1.5, 15),
        ("lab", "base excess", "mEq/L", -35, -350),
        ("lab", "lymphocytes", "%", 100, 130),
        ("lab", "ferritin", "ng/mL", 400000, -5),
        ("drug", "heparin", "units", 25000, -5000),
        ("drug", "aspirin", "g", 1, 81000),
        ("output", "urine", "L", 12, 400),
    ],
)
def test_limits_admit_extremes_and_reject_errors(kind, item, unit, possible, impossible):
    assert is_possible(kind, item, unit, possible)
    assert not is_possible(kind, item, unit, impossible)


@pytest.mark.parametrize(
    ("kind", "item", "unit", "value"),
    [
        ("lab", "sodium (urine)", "mEq/L", 10),
        ("lab", "sodium", "mg/dL", 320),
        ("lab", "hemoglobin a1c", None, 53),
        ("lab", "factor viii", "%", 450),
        ("lab", "base excess, cord", "mmol/L", -12),
        ("lab", "bone density t-score", None, -3),
        ("vital", "temperature", "K", 310),
        ("output", "net ultrafiltrate", "mL", -300),
    ],
)
def test_value_is_not_judged_by_the_limits_of_another_unit_or_test(kind, item, unit, value):
    assert is_possible(kind, item, unit, value)


def test_no_name_belongs_to_two_measures():
    value_limits = load_value_limits()
    for measure_name, measure in value_limits.measures.items():
        unit = next(iter(value_limits.units[next(iter(measure.limits))]))
        for name in (measure_name, *measure.names):
            assert value_limits.find_limits("lab", name, unit).measure == measure_name
