"""A seeded random hospital with text ids, whose events lie on and around the time boundaries."""

import csv
import random
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

import ehrqa

NOW = datetime(2024, 12, 31, 23, 59)
HOUR, DAY, SECOND = timedelta(hours=1), timedelta(days=1), timedelta(seconds=1)
_EVENT_ROLES = "patient: patient, visit: visit, time: time, some_dates_only: false"
_NUMBER_ROLES = "item: item, value: TRY_CAST(value AS DOUBLE), unit: unit"
ROLES_BY_KIND = {
    "patient": "patient: patient, sex: sex",
    "admission": f"{_EVENT_ROLES}, end_time: end_time, type: type, age: age, died: died",
    "icu_stay": f"{_EVENT_ROLES}, end_time: end_time",
    "diagnosis": f"{_EVENT_ROLES}, item: item, icd_code: code",
    "drug": f"{_EVENT_ROLES}, item: item",
    "procedure": f"{_EVENT_ROLES}, item: item",
    "specimen": f"{_EVENT_ROLES}, item: item",
    "lab": f"{_EVENT_ROLES}, {_NUMBER_ROLES}",
    "vital": f"{_EVENT_ROLES}, {_NUMBER_ROLES}",
}
CODE_BY_DIAGNOSIS = {
    "heart failure": "I50.9",
    "essential hypertension": "I10",
    "copd": "J44.9",
    "rash": "R21",
    "cough": "R05",
    "hiccough": "R06.6",
}
_DRUGS = ("metoprolol", "atenolol", "morphine", "cefepime", "furosemide", "senna")
# Each has its unit and its values, which include the thresholds of the criteria.
_RESULTS_BY_KIND = {
    "lab": {
        "creatinine": ("mg/dL", (0.9, 0.9, 1.0, 1.0, 1.2, 1.5, 2.0, 2.1)),
        "sodium": ("mEq/L", (130, 134, 135, 140, 145, 146)),
    },
    "vital": {"heart rate": ("bpm", (59, 60, 80, 100, 101, 120, 121))},
}
READING_COUNT = 3


@dataclass(frozen=True)
class Row:
    """A row of any kind. `alternatives` has the true cells in each reading but the stored one."""

    patient: str
    visit: str | None = None
    time: datetime | None = None
    end_time: datetime | None = None
    item: str | None = None
    code: str | None = None
    value: float | None = None
    unit: str | None = None
    sex: str | None = None
    type: str | None = None
    age: int | None = None
    died: int | None = None
    alternatives: tuple[dict, ...] = field(default=(), compare=False)

    def get_reading(self, reading):
        is_changed = reading and self.alternatives
        return replace(self, **self.alternatives[reading - 1]) if is_changed else self


def create_tables(seed, patient_count):
    """Return the rows of each kind."""
    generator = random.Random(seed)
    tables = {kind: [] for kind in ROLES_BY_KIND}
    for index in range(patient_count):
        patient = f"P-{index:03}"
        tables["patient"].append(Row(patient, sex=generator.choice("fm")))
        for admission in _create_admissions(generator, patient):
            tables["admission"].append(admission)
            _add_events(generator, tables, admission)
    for index, admission in enumerate(generator.sample(tables["admission"], 8)):
        options = _list_uncertain_events(admission)
        kind, row = options[index % len(options)]
        tables[kind].append(row)
    return {kind: list(dict.fromkeys(rows)) for kind, rows in tables.items()}


def build_database(tables, directory):
    """Write `tables` and their map in `directory`, and return the built database's directory."""
    (directory / "data").mkdir()
    names = [name for name in Row.__annotations__ if name != "alternatives"]
    lines = ["deidentified: true", f"now: {NOW}", "kinds:"]
    for kind, rows in tables.items():
        lines.append(f"  {kind}: {{table: {kind}_rows, {ROLES_BY_KIND[kind]}}}")
        with (directory / f"data/{kind}_rows.csv").open("w", newline="") as file:
            writer = csv.DictWriter(file, names, extrasaction="ignore")
            writer.writeheader()
            for row in rows:
                has_text_result = row.unit and row.value is None
                writer.writerow(vars(row) | ({"value": "hemolyzed"} if has_text_result else {}))
    (directory / "map.yaml").write_text("\n".join(lines))
    ehrqa.build(str(directory / "map.yaml"), directory / "data", directory / "db", progress=False)
    return directory / "db"


def _create_admissions(generator, patient):
    choose = generator.choice
    age = choose((30, 49, 50, 64, 65, 74, 75, 80))
    new_years = [datetime(year, 1, 1) - n * SECOND for year in (2023, 2024) for n in (0, 1)]
    time = choose((*new_years, datetime(2022, 10, 5, 9, 30), datetime(2023, 11, 9, 14, 30)))
    count, is_last_ongoing = generator.randint(2, 5), generator.random() < 0.15
    for index in range(count):
        is_last = index == count - 1
        duration = choose((2, 3, 3, 5, 7, 8)) * DAY + choose((0, 0, 1)) * SECOND
        end_time, died = time + duration, int(is_last and generator.random() < 0.6)
        if is_last and is_last_ongoing:
            time, end_time, died = NOW - duration, None, None
        admission_type = choose(("emergency", "ew emer.", "elective", "urgent"))
        visit = f"V{patient[1:]}-{index}"
        yield Row(patient, visit, time, end_time, type=admission_type, age=age, died=died)
        time += duration + choose((30 * DAY, 30 * DAY + SECOND, 20 * DAY, 70 * DAY))


def _add_events(generator, tables, admission):
    choose, end_time = generator.choice, admission.end_time or NOW

    def create_event(**cells):
        if generator.random() < 0.65:
            time = admission.time + choose((-6, 0, 6, 18, 24, 24, 30, 48, 48)) * HOUR
        else:
            time = end_time - choose((0, 6, 24, 48)) * HOUR
        time = min(time + choose((0, 0, 0, 1, -1)) * SECOND, NOW)
        return Row(admission.patient, admission.visit, time, **cells)

    def draw_items(items, max_count):
        return generator.choices(items, k=generator.randint(0, max_count))

    if generator.random() < 0.5:
        time = admission.time + choose((0, 24, 48)) * HOUR + choose((0, 1)) * SECOND
        if time < end_time:
            tables["icu_stay"].append(Row(admission.patient, admission.visit, time, end_time))
    for item in draw_items(list(CODE_BY_DIAGNOSIS), 5):
        tables["diagnosis"].append(create_event(item=item, code=CODE_BY_DIAGNOSIS[item]))
    for kind, items, max_count in (
        ("drug", _DRUGS, 9),
        ("procedure", ["hemodialysis"], 1),
        ("specimen", ["blood culture", "urine culture"], 2),
    ):
        tables[kind] += [create_event(item=item) for item in draw_items(items, max_count)]
    for kind, results in _RESULTS_BY_KIND.items():
        for item, (unit, values) in results.items():
            for value in draw_items(values, 4):
                tables[kind].append(create_event(item=item, value=value, unit=unit))
    if generator.random() < 0.2:  # outpatient events, which have no admission
        event = Row(admission.patient, None, admission.time - choose((3, 6)) * DAY)
        tables["drug"].append(replace(event, item=choose(_DRUGS)))
        tables["specimen"].append(replace(event, item="blood culture"))
        tables["lab"].append(replace(event, item="creatinine", value=0.8, unit="mg/dL"))


def _list_uncertain_events(admission):
    """Return a borderline event and three irregular ones, each with its kind."""
    event = Row(admission.patient, admission.visit, admission.time + HOUR)
    times = ({"time": admission.time + HOUR}, {"time": admission.end_time or NOW})
    values = ({"value": 120}, {"value": 160})
    visits = ({"visit": admission.visit}, {})
    return [
        ("drug", replace(event, item="sotalol")),
        ("drug", replace(event, item="morphine", time=None, alternatives=times)),
        ("lab", replace(event, item="sodium", unit="mEq/L", alternatives=values)),
        ("specimen", replace(event, item="blood culture", visit=None, alternatives=visits)),
    ]
