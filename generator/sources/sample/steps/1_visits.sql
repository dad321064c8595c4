-- Patients, their chronic conditions, admissions, care units and clinic visits.
CREATE TABLE patient AS
SELECT
    derive_key(getvariable('seed'), patient_index) AS patient_key,
    10000000 + patient_index * 67 + floor(random_unit(patient_key, 'id') * 67)::BIGINT
        AS subject_id,
    random_choice(['F', 'M'], patient_key, 'sex') AS gender,
    (19 + 72 * random_unit(patient_key, 'age') ** 0.8)::INT AS anchor_age,
    random_between(patient_key, 'year', 2110, 2190)::INT AS anchor_year,
    if(random_unit(patient_key, 'era') < 0.15, 9, 10) AS icd_era
FROM range(getvariable('patient_count')) AS indices(patient_index);

CREATE TABLE chronic_condition AS
SELECT patient_key, condition, death, derive_key(patient_key, condition) AS key,
    if(random_unit(key, 'late') < 0.25, random_choice([2, 2, 3, 4], key, 'onset'), 1)
        AS onset_admission_number
FROM patient, condition
WHERE condition_type = 'chronic'
    AND random_unit(key, 'has') < chance * (anchor_age / 60) ** age_trend;

-- From 1 to 10 admissions per patient, each with one condition as its reason.
CREATE TABLE undated_admission AS
WITH condition_counts AS (
    SELECT patient_key, count(condition) AS condition_count
    FROM patient LEFT JOIN chronic_condition USING (patient_key)
    GROUP BY patient_key
), numbered AS (
    SELECT patient_key, unnest(range(1, least(11,
        2 + floor(-ln(random_unit(patient_key, 'admissions')) * (1.2 + 0.4 * condition_count))::INT
    ))) AS admission_number
    FROM condition_counts
), patient_risks AS (
    SELECT patient_key, onset_admission_number, condition_risk.condition, chance
    FROM chronic_condition JOIN condition_risk ON risk_factor = chronic_condition.condition
), weighted_reasons AS (
    SELECT numbered.patient_key, admission_number,
        derive_key(numbered.patient_key, admission_number) AS visit_key, reason.condition,
        greatest(reason.chance, max(risk.chance)) AS weight
    FROM numbered
    JOIN condition AS reason ON reason.condition_type = 'reasons'
    LEFT JOIN patient_risks AS risk ON risk.patient_key = numbered.patient_key
        AND risk.condition = reason.condition AND risk.onset_admission_number <= admission_number
    GROUP BY numbered.patient_key, admission_number, reason.condition, reason.chance
), sampled_reasons AS (
    -- Weighted sampling: take the minimum of exponential variates whose rates are the weights.
    SELECT patient_key, admission_number, visit_key,
        arg_min(condition, -ln(random_unit(visit_key, condition)) / weight) AS condition
    FROM weighted_reasons WHERE weight > 0 GROUP BY ALL
)
SELECT patient_key, admission_number, visit_key, condition, stay.ward, stay.icu_unit,
    greatest(1.2, stay.days * exp(0.45 * random_normal(visit_key, 'days'))) AS stay_days,
    random_unit(visit_key, 'planned') < stay.planned AS is_planned,
    random_unit(visit_key, 'dies') < death AS is_fatal,
    random_unit(visit_key, 'icu') < if(is_fatal, 0.9, stay.icu) AS has_icu_stay,
    if(random_unit(visit_key, 'soon') < 0.28, random_between(visit_key, 'gap', 2, 30),
        30 + 110 * exp(0.8 * random_normal(visit_key, 'gap')))::INT AS days_since_discharge
FROM sampled_reasons JOIN condition USING (condition);

CREATE TABLE admission AS
WITH dated AS (
    SELECT *,
        make_date(anchor_year, 1, 1) + to_days((
            random_unit(patient_key, 'first day') * 364
            - first(days_since_discharge) OVER history
            + sum(days_since_discharge + ceil(stay_days) + 1) OVER history - ceil(stay_days) - 1
        )::INT) AS admission_date
    FROM undated_admission JOIN patient USING (patient_key)
    WINDOW history AS (PARTITION BY patient_key ORDER BY admission_number)
    -- Drop the admissions that follow a fatal one.
    QUALIFY count_if(is_fatal) OVER history = is_fatal::INT
)
SELECT *,
    scramble_id(2, row_number() OVER (ORDER BY subject_id, admission_number)) AS hadm_id,
    add_hours(admission_date, if(is_planned, 7.25, random_between(visit_key, 'hour', 0, 23.9)))
        AS admittime,
    if(is_fatal, add_hours(admittime, stay_days * 24), add_hours(
        add_hours(admittime, stay_days * 24)::DATE, random_between(visit_key, 'leaves', 11, 19)
    )) AS dischtime,
    NOT is_planned AND random_unit(visit_key, 'ed') < 0.75 AS is_via_ed,
    if(is_via_ed, add_hours(admittime, -random_between(visit_key, 'waits', 2, 8)), NULL)
        AS edregtime,
    add_hours(admittime, if(is_via_ed, random_between(visit_key, 'boards', 0.3, 2), 0))
        + to_seconds(random_between(visit_key, 'second', 1, 59)::INT) AS first_unit_intime
FROM dated;

-- An admission passes through up to six care units, which divide its length by weight.
CREATE TABLE unit_stay AS
WITH candidate_units AS (
    SELECT visit_key, subject_id, hadm_id, first_unit_intime, dischtime, unnest([
        {'unit_order': 1, 'is_icu': false, 'base_weight': 0.1,
            'careunit': if(is_planned, 'PACU', 'Emergency Department Observation'),
            'is_visited': random_unit(visit_key, 'holding') < 0.2},
        {'unit_order': 2, 'is_icu': false, 'base_weight': 0.5, 'careunit': ward,
            'is_visited': has_icu_stay AND random_unit(visit_key, 'ward first') < 0.3},
        {'unit_order': 3, 'is_icu': true, 'base_weight': 0.8, 'careunit': icu_unit,
            'is_visited': has_icu_stay},
        {'unit_order': 4, 'is_icu': false, 'base_weight': 1.0, 'careunit': ward,
            'is_visited':
                NOT (is_fatal AND has_icu_stay) OR random_unit(visit_key, 'relapse') < 0.16},
        {'unit_order': 5, 'is_icu': true, 'base_weight': 0.6,
            'careunit':
                random_choice([icu_unit, 'Medical Intensive Care Unit (MICU)'], visit_key, 'unit'),
            'is_visited': has_icu_stay AND random_unit(visit_key, 'relapse') < 0.16},
        {'unit_order': 6, 'is_icu': false, 'base_weight': 0.5,
            'careunit':
                random_choice(['Medicine', 'Med/Surg', 'Discharge Lounge'], visit_key, 'last unit'),
            'is_visited':
                NOT is_fatal AND random_unit(visit_key, 'relapse') < 0.16 AND has_icu_stay}
    ], recursive := true)
    FROM admission
), weighted AS (
    SELECT *, derive_key(visit_key, unit_order) AS key,
        (1000 * base_weight * random_between(key, 'share', 0.5, 1.5))::INT AS weight
    FROM candidate_units WHERE is_visited
), timed AS (
    SELECT *, interpolate_time(first_unit_intime, dischtime,
        (sum(weight) OVER (PARTITION BY visit_key ORDER BY unit_order) - weight)
            / sum(weight) OVER (PARTITION BY visit_key)
    ) AS intime
    FROM weighted
)
SELECT key, visit_key, subject_id, hadm_id, careunit, is_icu, intime,
    lead(intime, 1, dischtime) OVER (PARTITION BY visit_key ORDER BY unit_order) AS outtime,
    if(intime = first_unit_intime, 'admit', 'transfer') AS eventtype,
    scramble_id(3, row_number() OVER (ORDER BY subject_id, intime)) AS stay_id
FROM timed;

-- Admissions, and the clinic visits between them. A clinic visit has no hadm_id.
CREATE TABLE visit AS
SELECT visit_key, patient_key, subject_id, hadm_id, admission_number, icd_era, is_fatal,
    admittime AS visit_start, dischtime AS visit_end
FROM admission
UNION ALL
SELECT derive_key(visit_key, 'clinic'), patient_key, subject_id, NULL, admission_number, icd_era,
    false,
    add_hours(admission_date - to_days(days_since_discharge // 2),
        random_between(visit_key, 'clinic hour', 8, 15)) AS visit_start,
    add_hours(visit_start, 3)
FROM admission WHERE days_since_discharge > 10 AND random_unit(visit_key, 'clinic') < 0.6;
