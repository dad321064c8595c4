"""Assign each patient a split, and the number of days by which their times are shifted."""

from collections.abc import Callable, Iterator
from datetime import date, datetime
from heapq import merge
from itertools import count, repeat
from operator import attrgetter
from statistics import median_low
from typing import NamedTuple

from generator.build.patient_histories import InpatientNight, PatientHistory, read_patient_histories
from generator.sources.common.build_context import TEST_FRACTION, BuildContext
from generator.sources.common.layout import SourceLayout
from stages.common.splits import Split

SHIFTED_NOW = datetime(2105, 12, 31, 23, 59)
VALID_FRACTION = 0.1
IN_HOSPITAL_FRACTION = 0.1
IN_ICU_FRACTION = 0.4  # of the patients who are in hospital
MIN_INPATIENTS_PER_SPLIT = 2


class HistoryEndPeriod(NamedTuple):
    """An inclusive range of days before "now", and the fraction of histories that end in it."""

    min_days_ago: int
    max_days_ago: int
    fraction: float


# These apply to the patients who are not in hospital at "now". A split uses each period once, in
# this order, before it uses any period twice.
HISTORY_END_PERIODS = (
    HistoryEndPeriod(31, 60, 0.13),  # last month
    HistoryEndPeriod(365, 730, 0.25),  # last year
    HistoryEndPeriod(2, 30, 0.14),  # this month
    HistoryEndPeriod(61, 364, 0.25),  # earlier this year
    HistoryEndPeriod(731, 2190, 0.20),  # 2100 to 2103
    HistoryEndPeriod(0, 1, 0.03),  # today and yesterday
)


def assign_splits_and_shifts(
    context: BuildContext, layout: SourceLayout
) -> tuple[dict[Split, list[str]], datetime]:
    """Create the table `_patient_assignment(patient, id_rank, split, shift_days)`.

    Return the sorted patient ids of each split, and "now".
    """
    cohort, latest_time = read_patient_histories(context, layout)
    has_stays = any(patient.hospital_night for patient in cohort)
    patients_by_split = _split_patients(cohort)
    shift_days_by_id: dict[str, int] = {}
    for split, patients in patients_by_split.items():
        if not patients:
            context.notices.append(f"There are too few patients for a {split} split.")
        elif layout.should_shift_times:
            # The split starts with ICU patients, so reorder it by the low 32 bits of the key.
            shuffled_patients = sorted(patients, key=lambda patient: patient.random_key % 2**32)
            today_by_inpatient = _select_current_inpatients(shuffled_patients)
            shift_days_by_id |= _compute_shift_days(shuffled_patients, today_by_inpatient)
            if has_stays and len(today_by_inpatient) < MIN_INPATIENTS_PER_SPLIT:
                context.notices.append(f"Fewer than two {split} patients can be in hospital now.")
    _create_assignment_table(context, patients_by_split, shift_days_by_id)
    ids_by_split = {
        split: [patient.id for patient in sorted(patients, key=attrgetter("id_rank"))]
        for split, patients in patients_by_split.items()
    }
    if layout.should_shift_times:
        return ids_by_split, SHIFTED_NOW
    if layout.now or latest_time is None:
        return ids_by_split, layout.now or SHIFTED_NOW
    return ids_by_split, max(latest_time, datetime.combine(latest_time, SHIFTED_NOW.time()))


def _create_assignment_table(
    context: BuildContext,
    patients_by_split: dict[Split, list[PatientHistory]],
    shift_days_by_id: dict[str, int],
) -> None:
    # A patient who has only a birth date has no history to align, and gets the median shift.
    default_shift_days = median_low(shift_days_by_id.values() or [0])
    rows = [
        (patient.id, patient.id_rank, split, shift_days_by_id.get(patient.id, default_shift_days))
        for split, patients in patients_by_split.items()
        for patient in patients
    ]
    context.db.execute(
        """
        CREATE TABLE _patient_assignment AS
        SELECT unnest(CAST($1 AS VARCHAR[])) AS patient, unnest($2) AS id_rank,
            unnest($3)::ENUM('train', 'valid', 'test') AS split, unnest($4) AS shift_days
        """,
        [list(column) for column in zip(*rows, strict=True)],
    )


def _split_patients(patients: list[PatientHistory]) -> dict[Split, list[PatientHistory]]:
    """Divide `patients`, which are in random order, among the splits."""
    patient_count = len(patients)
    min_size = min(MIN_INPATIENTS_PER_SPLIT, patient_count // 3)
    # The splits are filled in this order, so train receives the remainder.
    max_size_by_split: dict[Split, int] = {
        "test": max(min_size, round(patient_count * TEST_FRACTION), int(patient_count == 2)),
        "valid": max(min_size, round(patient_count * VALID_FRACTION)),
        "train": patient_count,
    }
    reserved = [patient for patient in patients if patient.is_reserved_for_test]
    unassigned = {patient.id: patient for patient in patients if not patient.is_reserved_for_test}
    splits: dict[Split, list[PatientHistory]] = {"train": [], "valid": [], "test": reserved}

    def fill_splits(target_count: int, predicate: Callable[[PatientHistory], object]) -> None:
        """Add patients until each split has `target_count` who satisfy `predicate`."""
        for split, max_size in max_size_by_split.items():
            current_count = len(list(filter(predicate, splits[split])))
            missing_count = max(0, min(target_count, max_size) - current_count)
            for patient in list(filter(predicate, unassigned.values()))[:missing_count]:
                splits[split].append(unassigned.pop(patient.id))

    # Each split first gets a patient who can be in the ICU at "now", then a second inpatient.
    fill_splits(1, lambda patient: patient.icu_night)
    fill_splits(
        MIN_INPATIENTS_PER_SPLIT, lambda patient: patient.icu_night or patient.hospital_night
    )
    fill_splits(patient_count, lambda _: True)
    return splits


def _select_current_inpatients(patients: list[PatientHistory]) -> dict[str, date]:
    """Choose the patients of a split who are in hospital at "now".

    Return, by patient id, the unshifted date that becomes the date of "now".
    """
    today_by_inpatient = {
        patient.id: patient.last_day
        for patient in patients
        if patient.has_open_stay and patient.last_day
    }

    def add_inpatients(
        max_count: int, get_night: Callable[[PatientHistory], InpatientNight | None]
    ) -> None:
        eligible_nights = [
            (patient.id, night)
            for patient in patients
            if patient.id not in today_by_inpatient and (night := get_night(patient))
        ]
        eligible_nights.sort(key=lambda id_and_night: id_and_night[1].penalty)
        for patient_id, night in eligible_nights[: max(0, max_count)]:
            today_by_inpatient[patient_id] = night.day

    target_count = max(MIN_INPATIENTS_PER_SPLIT, round(len(patients) * IN_HOSPITAL_FRACTION))
    icu_count = max(1, round((target_count - len(today_by_inpatient)) * IN_ICU_FRACTION))
    add_inpatients(icu_count, lambda patient: patient.icu_night)
    add_inpatients(
        target_count - len(today_by_inpatient),
        lambda patient: patient.hospital_night or patient.icu_night,
    )
    return today_by_inpatient


def _compute_shift_days(
    patients: list[PatientHistory], today_by_inpatient: dict[str, date]
) -> dict[str, int]:
    shifted_today = SHIFTED_NOW.date()
    shift_days_by_id = {
        patient_id: (shifted_today - today).days for patient_id, today in today_by_inpatient.items()
    }
    periods = _iter_weighted_periods()
    for patient in patients:
        if patient.id not in today_by_inpatient and patient.last_day:
            period = next(periods)
            day_count = period.max_days_ago - period.min_days_ago + 1
            # The low 32 bits of the key determined the period, so the high bits determine the day.
            days_ago = period.min_days_ago + (patient.random_key >> 32) % day_count
            shift_days_by_id[patient.id] = (shifted_today - patient.last_day).days - days_ago
    return shift_days_by_id


def _iter_weighted_periods() -> Iterator[HistoryEndPeriod]:
    """Yield periods by weighted round robin, so that any prefix approximates the fractions."""
    schedules = (
        zip(count(0, 1 / period.fraction), repeat(index))
        for index, period in enumerate(HISTORY_END_PERIODS)
    )
    return (HISTORY_END_PERIODS[index] for _, index in merge(*schedules))
