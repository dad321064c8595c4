-- An episode is one condition during one visit. Later steps generate their events from episodes.

-- Chronic conditions, routine care, the reason for each admission, and intensive care.
CREATE TABLE condition_interval AS
SELECT visit_key, chronic_condition.condition,
    visit_start AS episode_start, visit_end AS episode_end
FROM visit JOIN chronic_condition USING (patient_key)
WHERE onset_admission_number <= admission_number
UNION ALL
SELECT visit_key, if(hadm_id IS NULL, 'clinic visit', 'hospital stay'), visit_start, visit_end
FROM visit
UNION ALL
SELECT visit_key, condition, admittime, dischtime FROM admission
UNION ALL
SELECT visit_key, 'intensive care', date_trunc('minute', intime), outtime
FROM unit_stay WHERE is_icu;

-- Complications. If intensive care is a risk factor, one occurs within the first ICU stay, if any.
INSERT INTO condition_interval
WITH visit_risks AS (
    SELECT visit_key, condition_risk.condition, max(chance) AS chance,
        min((episode_start, episode_end)) FILTER (risk_factor = 'intensive care') AS icu_interval
    FROM condition_interval JOIN condition_risk ON risk_factor = condition_interval.condition
    GROUP BY ALL
)
SELECT admission.visit_key, complication.condition,
    interpolate_time(
        coalesce(date_trunc('minute', icu_interval[1]), admittime),
        coalesce(icu_interval[2], dischtime),
        0.55 * random_unit(derive_key(admission.visit_key, complication.condition), 'begins')
    ),
    coalesce(icu_interval[2], dischtime)
FROM admission
JOIN condition AS complication ON complication.condition_type = 'complications'
LEFT JOIN visit_risks AS risk
    ON risk.visit_key = admission.visit_key AND risk.condition = complication.condition
WHERE random_unit(derive_key(admission.visit_key, complication.condition), 'happens')
    < greatest(complication.chance, risk.chance);

CREATE TABLE episode AS
SELECT derive_key(derive_key(visit_key, condition), episode_start) AS episode_key,
    condition_interval.*, visit.* EXCLUDE (visit_key, visit_start, visit_end),
    condition_type, infected, films,
    -- The episodes of a chronic condition share this key, so they have the same X-ray findings.
    if(condition_type = 'chronic', derive_key(patient_key, condition), episode_key) AS course_key
FROM condition_interval JOIN visit USING (visit_key) JOIN condition USING (condition);

-- The codes, drugs, tests and fluids that each episode may produce. Later steps apply `rate`.
CREATE TABLE episode_item AS
SELECT *, derive_key(episode_key, item) AS key FROM episode JOIN condition_item USING (condition);
