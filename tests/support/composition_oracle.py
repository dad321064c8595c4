"""Answer a composed question about the random hospital with plain loops over its rows.

The definitions are those that the questions' hints state. Nothing here uses the product's code.
"""

import operator
import re
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from statistics import mean, median

from tests.support.random_hospital import DAY, HOUR, NOW

_BETA_BLOCKERS = {"metoprolol", "atenolol"}
MEMBERS_BY_CONCEPT = {
    "beta blocker": _BETA_BLOCKERS,
    "opioid": {"morphine"},
    "antibiotic": {"cefepime"},
    "diuretic": {"furosemide"},
    "laxative": {"senna"},
    "antiarrhythmic": {"sotalol"},
    "heart failure": {"heart failure"},
    "hypertension": {"essential hypertension"},
    "COPD": {"copd"},
    "dialysis": {"hemodialysis"},
    "blood culture": {"blood culture"},
    "urine culture": {"urine culture"},
}
BORDERLINE_MEMBERS_BY_CONCEPT = {"beta blocker": {"sotalol"}}
_KIND_BY_CRITERION = {
    "disease": "diagnosis",
    "drug_class": "drug",
    "procedure": "procedure",
    "culture": "specimen",
    "lab_threshold": "lab",
    "vital_threshold": "vital",
}
_NUMBER_WORDS = ("zero", "one", "two", "three", "four", "five")
_TOP_PATTERN = re.compile(r"(?:the|Which) (\w+) (?:most|drugs)")
_CLAUSE_PATTERN = re.compile(r"(?:(no|repeated)-)?(\w+)(?:-(early|late|after))?(?:-(\w+))?")


@dataclass(frozen=True)
class Condition:
    """One clause of a question, with its values."""

    criterion: str
    option: str
    is_negated: bool = False
    min_count: int = 1
    timing: str | None = None
    hours: int = 0
    anchor: Condition | None = None

    def list_weaker_forms(self):
        """Return what remains without the clause, without its timing, and without its count."""
        forms = [[]]
        if self.timing:
            untimed = replace(self, timing=None, hours=0, anchor=None)
            forms.append([untimed, self.anchor] if self.anchor else [untimed])
        if self.min_count > 1:
            forms.append([replace(self, min_count=1)])
        return forms


def get_measure_id(record):
    return record["template_id"].split(".")[1]


def parse_conditions(record):
    """Return the conditions that a record's `template_id` and `value` state."""
    clauses = record["template_id"].split(".")[2]
    conditions, use_counts = [], Counter()
    for clause in clauses.split("+"):
        quantifier, criterion, timing, anchor = _CLAUSE_PATTERN.fullmatch(clause).groups()
        use_counts[criterion] += 1
        suffix = use_counts[criterion] if use_counts[criterion] > 1 else ""
        parts = iter(record["value"][f"{criterion}{suffix}"].split("; "))
        option = next(parts)
        min_count = int(next(parts).removeprefix("at least ")) if quantifier == "repeated" else 1
        hours = int(next(parts).removesuffix(" hours")) if timing else 0
        anchor = anchor and Condition(anchor, next(parts))
        conditions.append(
            Condition(criterion, option, quantifier == "no", min_count, timing, hours, anchor)
        )
    return conditions


class Oracle:
    """One reading of some patients' rows. Reading 0 is as stored, and 1 has borderline members."""

    def __init__(self, tables, patients, reading):
        self._has_borderline_members = reading == 1
        self._rows_by_patient = defaultdict(list)
        for kind, rows in tables.items():
            for row in rows:
                self._rows_by_patient[kind, row.patient].append(row.get_reading(reading))
        self._admissions = [row for row in tables["admission"] if row.patient in patients]
        self._find_visits = cache(self._find_visits)
        self._list_event_times = cache(self._list_event_times)

    def compute_answer(self, record, conditions):
        """Return the rows of the answer. A row with one column is a plain value."""
        value = record["value"]
        visit_sets = list(map(self._find_visits, conditions))
        cohort = [
            admission
            for admission in self._admissions
            if value.get("patient_id") in (None, admission.patient)
            and all(admission.visit in visits for visits in visit_sets)
        ]
        return self._compute_measure(record, cohort)

    def _list_events(self, kind, admission):
        rows = self._rows_by_patient[kind, admission.patient]
        return [row for row in rows if row.visit == admission.visit]

    def _list_members(self, kind, admission, concept):
        names = MEMBERS_BY_CONCEPT[concept]
        if self._has_borderline_members:
            names = names | BORDERLINE_MEMBERS_BY_CONCEPT.get(concept, set())
        return [row for row in self._list_events(kind, admission) if row.item in names]

    def _list_results(self, kind, admission, item):
        rows = self._list_events(kind, admission)
        return [row for row in rows if row.item == item and row.value is not None]

    def _get_sex(self, admission):
        return self._rows_by_patient["patient", admission.patient][0].sex

    def _find_visits(self, condition):
        return {row.visit for row in self._admissions if self._is_match(row, condition)}

    def _is_match(self, admission, condition):
        times = self._list_event_times(admission, condition.criterion, condition.option)
        if condition.timing:
            times = [t for t in times if t and self._is_in_period(t, admission, condition)]
        return (len(times) >= condition.min_count) != condition.is_negated

    def _is_in_period(self, time, admission, condition):
        period = condition.hours * HOUR
        if condition.timing == "early":
            return time - admission.time <= period
        if condition.timing == "late":
            return admission.end_time and 0 * HOUR <= admission.end_time - time <= period
        anchor = condition.anchor
        anchor_times = self._list_event_times(admission, anchor.criterion, anchor.option)
        return any(earlier and 0 * HOUR < time - earlier <= period for earlier in anchor_times)

    def _list_event_times(self, admission, criterion, option):
        """Return a time for each matching event. A property of the admission is one event."""
        match criterion:
            case "icu_stay":
                rows = self._list_events("icu_stay", admission)
            case "disease" | "drug_class" | "procedure" | "culture":
                rows = self._list_members(_KIND_BY_CRITERION[criterion], admission, option)
            case "lab_threshold" | "vital_threshold":
                item, relation, limit = option.rsplit(" ", 2)
                compare = {"above": operator.gt, "below": operator.lt}[relation]
                results = self._list_results(_KIND_BY_CRITERION[criterion], admission, item)
                rows = [row for row in results if compare(row.value, float(limit))]
            case "aki":
                rows = filter(self._is_aki, self._list_results("lab", admission, "creatinine"))
            case "suspected_infection":
                return [
                    min(order.time, culture.time)
                    for order in self._list_members("drug", admission, "antibiotic")
                    for culture in self._rows_by_patient["specimen", admission.patient]
                    if -24 * HOUR <= order.time - culture.time <= 72 * HOUR
                ]
            case _:
                return [None] if self._has_property(admission, criterion, option) else []
        return [row.time for row in rows]

    def _is_aki(self, result):
        for earlier in self._rows_by_patient["lab", result.patient]:
            if earlier.item == "creatinine" and earlier.time < result.time:
                value, baseline = Fraction(str(result.value)), Fraction(str(earlier.value))
                delay = result.time - earlier.time
                if delay <= 48 * HOUR and value - baseline >= Fraction(3, 10):
                    return True
                if delay <= 7 * DAY and value / baseline >= Fraction(3, 2):
                    return True
        return False

    def _has_property(self, admission, criterion, option):
        match criterion, option.split():
            case "age", [low, "or", "older"]:
                return admission.age >= int(low)
            case "age", ["under", high]:
                return admission.age < int(high)
            case "age", [low, "to", high]:
                return int(low) <= admission.age <= int(high)
            case "sex", _:
                return self._get_sex(admission) == option[0]
            case "admission_type", _:
                return {"emergency": "emer"}.get(option, option) in admission.type
            case "period", [first_word, *_]:
                offsets = {"this": [0], "last": [1], "since": [0, 1]}[first_word]
                return NOW.year - admission.time.year in offsets
            case "died", _:  # a user's criterion
                return admission.died == 1
            case "long_stay", _:
                return (admission.end_time or NOW) - admission.time > int(option) * DAY
            case "charlson", _:
                names = {row.item for row in self._list_events("diagnosis", admission)}
                age_points = sum(admission.age >= limit for limit in (50, 60, 70, 80))
                return names and len(names & {"heart failure", "copd"}) + age_points >= int(option)
        raise AssertionError(f"The oracle has no criterion '{criterion}' with option '{option}'.")

    def _compute_measure(self, record, cohort):
        measure, value = get_measure_id(record), record["value"]
        ended = [admission for admission in cohort if admission.end_time]
        match measure:
            case "count" | "patient_admission_count":
                return [len(cohort)]
            case "patient_any":
                return [int(bool(cohort))]
            case "patient_count":
                return [len({admission.patient for admission in cohort})]
            case "patient_list":
                return list({admission.patient for admission in cohort})
            case "admission_list" | "patient_admission_list":
                return [admission.visit for admission in cohort]
            case "mortality":
                return [_compute_percentage(admission.died for admission in ended)]
            case "mortality_by_age":
                groups = ([a for a in ended if a.age < 65], [a for a in ended if a.age >= 65])
                return [[_compute_percentage(a.died for a in group) for group in groups]]
            case "readmission":
                followed = [a for a in ended if not a.died and NOW - a.end_time >= 30 * DAY]
                return [_compute_percentage(map(self._is_readmitted, followed))]
            case "mean_stay" | "median_stay":
                aggregate = mean if measure == "mean_stay" else median
                return [aggregate(map(_get_stay_days, ended))] if ended else []
            case "stay_by_sex":
                groups = {sex: [a for a in ended if self._get_sex(a) == sex] for sex in "fm"}
                return [[sex, mean(map(_get_stay_days, g))] for sex, g in groups.items() if g]
            case "count_by_year":
                return list(map(list, Counter(str(a.time.year) for a in cohort).items()))
            case "mean_peak_lab" | "median_lowest_lab":
                aggregate, extreme = (mean, max) if measure == "mean_peak_lab" else (median, min)
                results = (self._list_results("lab", a, value["item"]) for a in cohort)
                extremes = [extreme(row.value for row in rows) for rows in results if rows]
                return [aggregate(extremes)] if extremes else []
            case "drug_share":
                orders = (self._list_members("drug", a, value["item"]) for a in cohort)
                return [_compute_percentage(orders)]
            case "top_drugs" | "top_diagnoses":
                kind = "drug" if measure == "top_drugs" else "diagnosis"
                counts = Counter(
                    name for a in cohort for name in {e.item for e in self._list_events(kind, a)}
                )
                top = _NUMBER_WORDS.index(_TOP_PATTERN.search(record["template"])[1])
                return [
                    name
                    for name, count in counts.items()
                    if sum(other > count for other in counts.values()) < top
                ]
        raise AssertionError(f"The oracle has no measure '{measure}'.")

    def _is_readmitted(self, admission):
        return any(
            other != admission and 0 * DAY <= other.time - admission.end_time <= 30 * DAY
            for other in self._rows_by_patient["admission", admission.patient]
        )


def _get_stay_days(admission):
    return (admission.end_time - admission.time) / DAY


def _compute_percentage(values):
    flags = list(map(bool, values))
    return 100 * sum(flags) / len(flags) if flags else None
