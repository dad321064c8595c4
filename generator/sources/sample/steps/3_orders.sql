-- Diagnoses, procedures, drugs, cultures and fluids.
CREATE TABLE assigned_code AS
SELECT kind, subject_id, hadm_id, icd_code, icd_version,
    min(interpolate_time(
        episode_start, episode_end, if(rate >= 0.85, 0.2, 0.8) * random_unit(key, 'day') ** 2
    ))::DATE AS chartdate,
    row_number() OVER (
        PARTITION BY kind, hadm_id ORDER BY max((condition_type = 'reasons', rate)) DESC, icd_code
    ) AS seq_num
FROM episode_item JOIN icd USING (kind, item, icd_era)
WHERE hadm_id IS NOT NULL AND random_unit(key, 'coded') < rate
GROUP BY kind, subject_id, hadm_id, icd_code, icd_version;

-- Orders start on the hour, so the first drugs of a stay are usually tied.
CREATE TABLE prescription AS
WITH orders AS (
    SELECT *,
        unnest(range(1, 2 + floor(-0.8 * ln(random_unit(key, 'changes')))::INT)) AS order_number
    FROM episode_item
    WHERE kind = 'drugs' AND hadm_id IS NOT NULL AND random_unit(key, 'given') < rate
), timed AS (
    SELECT subject_id, hadm_id, episode_end, item AS drug,
        derive_key(key, order_number) AS order_key,
        ceil_to_hour(if(order_number = 1 AND random_unit(order_key, 'at once') < 0.5,
            add_hours(episode_start, random_choice([1, 1, 2, 3, 5, 9], order_key, 'wait')),
            interpolate_time(episode_start, episode_end, 0.9 * random_unit(order_key, 'start'))
        )) AS starttime,
        skewed_choice(order_specs, order_key, 'way') AS order_spec
    FROM orders JOIN formulary USING (item)
)
SELECT subject_id, hadm_id, starttime,
    least(
        ceil_to_hour(add_hours(starttime, random_between(order_key, 'hours', 6, 120))), episode_end
    ) AS stoptime,
    'MAIN' AS drug_type, drug, order_spec.strength AS prod_strength,
    random_choice(order_spec.doses, order_key, 'dose') AS dose_val_rx,
    order_spec.unit AS dose_unit_rx, '1' AS form_val_disp, order_spec.form AS form_unit_disp,
    order_spec.doses_per_day AS doses_per_24_hrs, order_spec.route
FROM timed WHERE starttime < episode_end
QUALIFY row_number() OVER (PARTITION BY hadm_id, drug, starttime ORDER BY order_key) = 1;

-- Only a specimen's first test can grow organisms.
CREATE TABLE culture AS
WITH specimens AS (
    SELECT *, unnest(random_range(key, rate)) AS specimen_number
    FROM episode_item WHERE kind = 'cultures'
), timed AS (
    SELECT *, derive_key(key, specimen_number) AS specimen_key,
        interpolate_time(episode_start, episode_end,
            if(specimen_number = 1, 0.3, 0.9) * random_unit(specimen_key, 'time')) AS charttime,
        scramble_id(0, row_number() OVER (ORDER BY subject_id, specimen_key)) AS micro_specimen_id
    FROM specimens JOIN specimen_type USING (item)
), specimen_tests AS (
    SELECT *, unnest(tests) AS test_name, unnest(range(1, len(tests) + 1)) AS test_seq FROM timed
)
SELECT subject_id, hadm_id, micro_specimen_id, charttime::DATE::TIMESTAMP AS chartdate, charttime,
    item AS spec_type_desc, test_seq, test_name,
    unnest(CASE
        WHEN test_seq > 1 OR random_unit(specimen_key, 'grows') >= infected THEN [NULL]
        WHEN random_unit(specimen_key, 'mixed') < 0.8
            THEN [skewed_choice(organisms, episode_key, 'organism')]
        ELSE list_distinct([
            skewed_choice(organisms, episode_key, 'organism'),
            random_choice(organisms, specimen_key, 'other')
        ])
    END) AS org_name
FROM specimen_tests WHERE test_seq = 1 OR random_unit(specimen_key, test_name) < 0.55;

-- Intakes and outputs occur where an episode overlaps an ICU stay by more than two hours.
CREATE TABLE fluid_event AS
WITH events AS (
    SELECT kind, item, episode_item.subject_id, episode_item.hadm_id, stay_id, outtime,
        greatest(episode_start, intime) AS overlap_start,
        least(episode_end, outtime) AS overlap_end,
        derive_key(episode_item.key, unit_stay.key) AS overlap_key,
        unnest(random_range(overlap_key, rate)) AS event_number
    FROM episode_item JOIN unit_stay USING (visit_key)
    WHERE is_icu AND kind IN ('intakes', 'outputs')
        AND overlap_start < overlap_end - INTERVAL 2 HOUR
), keyed_events AS (
    SELECT *, derive_key(overlap_key, event_number) AS event_key FROM events
)
SELECT kind, subject_id, hadm_id, stay_id, itemid,
    ceil_to_hour(interpolate_time(overlap_start, overlap_end, random_unit(event_key, 'time')))
        AS charttime,
    5 * ceil(typical_ml * exp(0.45 * random_normal(event_key, 'volume')) / 5) AS volume_ml,
    least(add_hours(charttime, random_choice([0.02, 1, 2, 4], event_key, 'runs')), outtime)
        AS endtime
FROM keyed_events JOIN fluid USING (kind, item)
WHERE charttime < overlap_end
QUALIFY row_number() OVER (
    PARTITION BY stay_id, itemid, charttime ORDER BY overlap_key, event_number
) = 1;
