"""Plan the patients of a variant: which episodes each has, and when."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime, timedelta
from random import Random

from generator.evaluate.suite.variants.model import (
    Episode,
    History,
    NamedId,
    Patient,
    Placement,
    Target,
)
from generator.evaluate.suite.variants.sample import YEAR, Sample

MAX_ANCHORED_TARGETS = 10
DECOY_PROBABILITY = 0.25
ANNIVERSARY_PROBABILITY = 0.6
MAX_SUCCESSOR_COUNT = 4
MAX_BASE_EPISODES = 3
MAX_ONGOING_SHIFT_DAYS = 3
MAX_PLACEMENT_ATTEMPTS = 12
PATIENTS_PER_COHORT_TARGET = 3
COHORT_PATIENT_RANGE = (8, 24)
MAX_EXACT_AGE = 89  # sources hide greater ages
ADULT_AGE = 18
# The distances between a placed episode and a window or another episode, in days.
_GAP_DAYS = (1, 1, 2, 5, 12, 25, 45, 80, 150, 300, 500)


def plan_histories(
    sample: Sample, targets: Sequence[Target], random: Random, max_targets_per_patient: int
) -> list[History]:
    """Return a history for each patient that `targets` name, and others for cohort targets.

    A patient has room for only a few targets' windows, so earlier targets take precedence.
    """
    targets_by_patient = defaultdict(list)
    cohort_targets = []
    for target in targets:
        patients = _list_named_patients(sample, target)
        for patient in patients:
            targets_by_patient[patient].append(target)
        if not patients:
            cohort_targets.append(target)
    min_count, max_count = COHORT_PATIENT_RANGE
    cohort: list[list[Target]] = [
        [] for _ in range(min(min_count + len(cohort_targets), max_count))
    ]
    for target in cohort_targets:
        random.shuffle(cohort)
        for member_targets in sorted(cohort, key=len)[:PATIENTS_PER_COHORT_TARGET]:
            member_targets.append(target)
    # A decoy has the items of a named patient, and so exposes a query that ignores the patient.
    cohort += (t for t in targets_by_patient.values() if random.random() < DECOY_PROBABILITY)
    planner = _HistoryPlanner(sample, random)
    return [
        planner.plan_history(patient, patient_targets[:max_targets_per_patient])
        for patient, patient_targets in (*targets_by_patient.items(), *((None, t) for t in cohort))
    ]


def compute_age(patient: Patient, time: datetime) -> int | None:
    """Return the age of `patient` at `time` in whole years. A hidden age stays as it is."""
    birth = patient.birth
    if birth is None or (patient.age or 0) > MAX_EXACT_AGE:
        return patient.age
    return time.year - birth.year - ((time.month, time.day) < (birth.month, birth.day))


def _list_named_patients(sample: Sample, target: Target) -> list[Patient]:
    patient_ids = (
        episode.patient if (episode := sample.episode_by_id.get(named_id)) else named_id.value
        for named_id in target.ids
    )
    return [sample.patients[key] for key in dict.fromkeys(patient_ids) if key in sample.patients]


class _HistoryPlanner:
    def __init__(self, sample: Sample, random: Random) -> None:
        self._sample = sample
        self._random = random
        patients = list(sample.patients.values())
        final_patients = [p for p in patients if any(e.is_final for e in p.episodes)]
        living_patients = [p for p in patients if not p.death and p not in final_patients]
        self._inpatients = [p for p in patients if any(e.is_ongoing for e in p.episodes)]
        deceased_patients = [p for p in final_patients if p not in self._inpatients]
        pools = (patients, living_patients, living_patients, self._inpatients, deceased_patients)
        self._base_pools = [pool for pool in pools if pool]

    def plan_history(self, patient: Patient | None, targets: list[Target]) -> History:
        """Combine some episodes of one base patient with episodes from anyone, at other times."""
        random = self._random
        base = self._choose_base(patient, targets)
        shift = self._choose_base_shift(base, targets)
        birth, death = (time and time + shift for time in (base.birth, base.death))
        history = History(patient and patient.id, replace(base, birth=birth, death=death), targets)
        final_episodes = [episode for episode in base.episodes if episode.is_final]
        history.placements += (Placement(e, shift) for e in (base.record, *final_episodes))
        steps = [self._add_base_episodes, self._add_anchored_episodes]
        for step in random.sample(steps, len(steps)):
            step(history)
        for target in targets[:MAX_SUCCESSOR_COUNT]:
            self._add_successor(history, target)
        for target in targets[:MAX_ANCHORED_TARGETS]:
            self._add_anniversary(history, target)
        if len(history.placements) == 1 and base.episodes:
            history.placements.append(Placement(random.choice(base.episodes), shift))
        if patient:
            self._assign_named_ids(history)
        return history

    def _choose_base(self, patient: Patient | None, targets: list[Target]) -> Patient:
        random = self._random
        first_targets = targets[:2]
        needs_source_times = any(target.exact_times for target in first_targets)
        if patient and random.random() < (0.8 if needs_source_times else 0.25):
            return patient
        needs_ongoing_stay = any(
            target.needs_ongoing_stay
            or any(
                first and (self._sample.now.date() - first).days < 3 for first, _ in target.windows
            )
            for target in first_targets
        )
        if needs_ongoing_stay and self._inpatients and random.random() < 0.8:
            return random.choice(self._inpatients)
        return random.choice(random.choice(self._base_pools))

    def _choose_base_shift(self, base: Patient, targets: list[Target]) -> timedelta:
        """Return a shift of the base's whole life, which may put its last stay near a window."""
        random, today = self._random, self._sample.now.date()
        ends = [episode.end for episode in base.episodes if episode.end]
        if not ends or random.random() < 0.4 or any(target.exact_times for target in targets[:2]):
            return timedelta()
        if any(episode.is_ongoing for episode in base.episodes):
            return timedelta(-random.randint(1, MAX_ONGOING_SHIFT_DAYS))
        day = self._choose_anchor_day(targets[0], self._sample.now) if targets else today
        latest = max([*ends, *filter(None, [base.death])])
        day += timedelta(random.choice((0, 1, 3, 10, 40)))
        return min(day - max(ends).date(), today - timedelta(1) - latest.date())

    def _add_base_episodes(self, history: History) -> None:
        """Place a random subset of the base's episodes with the base's shift."""
        times = [time for target in history.targets for time in target.exact_times]
        episodes = [episode for episode in history.base.episodes if not episode.is_final]
        count = self._random.randint(0, min(len(episodes), MAX_BASE_EPISODES))
        stays = [episode for episode in episodes if episode.admission_time]
        chosen = [
            *(
                e
                for e in episodes
                if e.start and e.end and any(e.start <= t <= e.end for t in times)
            ),
            *self._random.sample(stays, min(count, len(stays))),
            *self._random.sample(episodes, count // 2 if stays else count),
        ]
        for episode in dict.fromkeys(chosen):
            placement = Placement(episode, history.placements[0].shift)
            if not _has_overlap(history, placement):
                history.placements.append(placement)

    def _add_anchored_episodes(self, history: History) -> None:
        """Give each of the first targets an episode in or near its window, or at any time."""
        for target in history.targets[:MAX_ANCHORED_TARGETS]:
            for _ in range(2):
                day = self._choose_anchor_day(target, _get_time_limit(history, self._sample.now))
                if placement := self._add_episode(history, target, day):
                    history.placement_by_target[target] = placement
                    break

    def _add_successor(self, history: History, target: Target) -> None:
        """Place an episode after the one of `target`."""
        previous = history.placement_by_target.get(target)
        if previous and previous.episode.end:
            gap_days = self._random.choice(_GAP_DAYS)
            if target.period_days:
                gap_days = round(target.period_days * self._random.choice((0.7, 1.3)))
            day = previous.episode.end + previous.shift + timedelta(gap_days)
            self._add_episode(history, target, day)

    def _add_anniversary(self, history: History, target: Target) -> None:
        """Sometimes place an episode on the dates of the window of `target`, in another year."""
        days = [day for day in target.list_anniversaries() if day <= self._sample.now.date()]
        if days and self._random.random() < ANNIVERSARY_PROBABILITY:
            self._add_episode(history, target, self._random.choice(days))

    def _choose_anchor_day(self, target: Target, time_limit: datetime) -> date:
        random = self._random
        gap, today = timedelta(random.choice(_GAP_DAYS)), self._sample.now.date()
        if not target.windows:
            return (time_limit - gap * random.randint(1, 4)).date()
        first_day, last_day = random.choice(target.windows)
        days = [max(last_day - gap, first_day or date.min), last_day + gap]
        if first_day:
            days += [min(first_day + gap, last_day), first_day - gap]
        if random.random() < 0.6:
            days = [day for day in target.list_edge_days() if day < today] or days
        return random.choice([day for day in days if day <= today])

    def _add_episode(self, history: History, target: Target, day: date) -> Placement | None:
        """Place an episode so that a row of a table of `target` is on `day`, if there is room."""
        random, index = self._random, self._sample.movable_episodes
        tables = [table for table in target.tables if table in index]
        event_tables = [t for t in tables if not self._sample.layout.tables[t].is_structural]
        for attempt in range(MAX_PLACEMENT_ATTEMPTS if tables else 0):
            table = random.choice(event_tables[:1] * 2 + event_tables or tables)
            texts = [text for text in target.texts if text in index]
            key = random.choice(texts) if texts and random.random() < 0.5 else table
            episode = min(random.choices(index[key], k=1 + attempt // 4), key=_get_duration)
            is_complete = all(name in episode.rows_by_table for name in tables)
            if table not in episode.rows_by_table or not (is_complete or attempt > 5):
                continue
            placement = Placement(episode, is_moved=True)
            rows = [row for row in episode.rows_by_table[table] if row.time]
            if episode.start:
                # Close to the time limit, only the last row can be on `day`.
                rows.sort(key=lambda row: row.time or datetime.min)
                anchor = (rows[-1] if attempt % 3 == 2 else random.choice(rows)) if rows else None
                anchor_time = anchor.time if anchor and anchor.time else episode.start
                placement.anchor = anchor
                placement.shift = timedelta(day.toordinal() - anchor_time.toordinal())
            if self._is_within_life(history, placement) and not _has_overlap(history, placement):
                history.placements.append(placement)
                return placement
        return None

    def _is_within_life(self, history: History, placement: Placement) -> bool:
        """Return whether `placement` precedes the time limit, at a possible age of the base."""
        episode, base = placement.episode, history.base
        if not episode.start or not episode.end:
            return True
        if episode.end + placement.shift >= _get_time_limit(history, self._sample.now):
            return False
        if base.birth is None:
            return True
        years = (episode.start + placement.shift - base.birth) / YEAR
        age = ADULT_AGE if base.age is None else base.age
        return years > min(age, ADULT_AGE) and (years < MAX_EXACT_AGE or age > MAX_EXACT_AGE)

    def _assign_named_ids(self, history: History) -> None:
        """Give each visit, stay, note and study that a target names to a placement.

        The ids of one episode stay together. They go to the episode itself, or to a substitute.
        """
        ids_by_episode: dict[Episode, dict[NamedId, Target]] = defaultdict(dict)
        for target in history.targets:
            for named_id in target.ids:
                if episode := self._sample.episode_by_id.get(named_id):
                    ids_by_episode[episode].setdefault(named_id, target)
        tables = self._sample.layout.tables
        needs_notes = any(
            tables[table].list_id_columns("note") for t in history.targets for table in t.tables
        )
        for placement in history.placements:
            placement.has_notes = needs_notes and placement.episode.has_notes
        for episode, target_by_id in ids_by_episode.items():
            preferred = [history.placement_by_target.get(t) for t in target_by_id.values()]
            candidates = [*filter(None, preferred), *history.placements]
            if self._random.random() < 0.3:
                candidates.sort(key=lambda placement: placement.episode is not episode)
            for placement in sorted(candidates, key=lambda candidate: not candidate.has_notes):
                if not placement.named_id_by_source_id and _take_ids(placement, list(target_by_id)):
                    break


def _get_duration(episode: Episode) -> timedelta:
    return episode.end - episode.start if episode.start and episode.end else timedelta()


def _take_ids(placement: Placement, named_ids: list[NamedId]) -> bool:
    """Assign `named_ids` to ids of the same role in `placement`. Return whether it has them."""
    source_ids = [i for i in placement.episode.ids if i.role != "note" or placement.has_notes]
    if not {i.role for i in named_ids} <= {i.role for i in source_ids}:
        return False
    for named_id in named_ids:
        if source_id := next((i for i in source_ids if i.role == named_id.role), None):
            source_ids.remove(source_id)
            placement.named_id_by_source_id[source_id] = named_id.value
    return True


def _get_time_limit(history: History, now: datetime) -> datetime:
    """Return the time before which a moved episode must end: now, death or the final episode."""
    final_starts = (
        placement.episode.start + placement.shift
        for placement in history.placements
        if placement.episode.is_final and placement.episode.start
    )
    return min(filter(None, (now, history.base.death, *final_starts)))


def _has_overlap(history: History, placement: Placement) -> bool:
    """Return whether `placement` overlaps another, unless both are as they are in the source."""
    start, end = placement.episode.start, placement.episode.end
    if not start or not end:
        return any(other.episode is placement.episode for other in history.placements)
    return any(
        start + placement.shift <= other.episode.end + other.shift
        and other.episode.start + other.shift <= end + placement.shift
        for other in history.placements
        if other.episode.start and other.episode.end and (placement.is_moved or other.is_moved)
    )
