-- Lab results and bedside signs. A value is the patient's baseline, shifted by active conditions.
CREATE TABLE scheduled_measurement AS
WITH lab_orders AS (
    SELECT *, unnest(random_range(key, rate)) AS order_number FROM episode_item WHERE kind = 'labs'
), lab_times AS (
    SELECT DISTINCT visit_key, patient_key, subject_id, hadm_id, item, episode_end,
        if(order_number = 1,
            add_hours(episode_start,
                random_between(derive_key(visit_key, episode_start), 'first draw', 0.2, 2.5)),
            random_next_morning(visit_key,
                interpolate_time(episode_start, episode_end, 0.8 * random_unit(key, order_number)),
                'draw')
        ) AS charttime
    FROM lab_orders
), icu_rounds AS (
    SELECT visit_key, patient_key, unit_stay.subject_id, unit_stay.hadm_id, stay_id,
        ceil_to_hour(intime) AS first_round_time,
        unnest(range(first_round_time, outtime, INTERVAL 4 HOUR)) AS charttime
    FROM unit_stay JOIN visit USING (visit_key) WHERE is_icu
)
SELECT DISTINCT visit_key, patient_key, subject_id, hadm_id, NULL::BIGINT AS stay_id, charttime,
    measure, typical_value, relative_spread
FROM lab_times JOIN lab_test USING (item) WHERE charttime < episode_end
UNION ALL
SELECT icu_rounds.* EXCLUDE (first_round_time), bedside_sign.*
FROM icu_rounds, bedside_sign
WHERE CASE measure
    WHEN 'height' THEN charttime = first_round_time AND random_unit(stay_id, 'height') < 0.75
    WHEN 'weight' THEN charttime = first_round_time OR hour(charttime) < 4
    ELSE random_unit(derive_key(stay_id, charttime), 'charted')
        < if(measure = 'temperature', 0.6, 0.97)
END;

CREATE TABLE measurement AS
WITH shifts AS (
    -- The effect of an acute condition decreases over its episode, unless the admission is fatal.
    SELECT scheduled.visit_key, charttime, measure,
        ln(rate) * random_between(course_key, 'severity', 0.6, 1.15) * if(
            condition_type = 'chronic' OR is_fatal, 1,
            1 - 0.85 * least(
                1, epoch(charttime - episode_start) / epoch(episode_end - episode_start))
        ) AS log_shift
    FROM scheduled_measurement AS scheduled
    JOIN episode_item ON episode_item.visit_key = scheduled.visit_key AND item = measure
    WHERE kind = 'shifts' AND charttime >= episode_start
), strongest_shifts AS (
    SELECT visit_key, charttime, measure, max((abs(log_shift), log_shift))[2] AS log_shift
    FROM shifts GROUP BY ALL
)
SELECT scheduled_measurement.*, derive_key(derive_key(visit_key, charttime), measure) AS key,
    typical_value * exp(coalesce(log_shift, 0) + relative_spread * if(
        measure IN ('weight', 'height'),
        random_normal(patient_key, measure) + 0.08 * random_normal(key, 'noise'),
        0.6 * random_normal(patient_key, measure) + 0.8 * random_normal(key, 'noise')
    )) AS raw_value
FROM scheduled_measurement LEFT JOIN strongest_shifts USING (visit_key, charttime, measure);

-- A few results are not numeric, and a few have `___` in `value` and the number in `valuenum`.
CREATE TABLE lab_result AS
SELECT subject_id, hadm_id, itemid, charttime,
    if(random_unit(key, 'spoiled') < 0.004, NULL, round(raw_value, decimal_places::INT))
        AS valuenum,
    CASE
        WHEN raw_value IS NULL THEN skewed_choice(['Yellow', 'Straw', 'Amber'], key, 'colour')
        WHEN valuenum IS NULL THEN 'UNABLE TO REPORT'
        WHEN random_unit(key, 'masked') < 0.03 THEN '___'
        ELSE regexp_replace(valuenum::VARCHAR, '\.0$', '')
    END AS value,
    unit AS valueuom, normal_low AS ref_range_lower, normal_high AS ref_range_upper
FROM measurement JOIN lab_test USING (measure);

CREATE TABLE chart_event AS
WITH signs AS (
    -- A diastolic pressure is at most 75% of the systolic pressure at the same time.
    SELECT subject_id, hadm_id, stay_id, charttime, measure, least(raw_value, if(
        measure = 'diastolic',
        0.75 * max(raw_value) FILTER (measure = 'systolic') OVER (PARTITION BY stay_id, charttime),
        NULL
    )) AS raw_value
    FROM measurement WHERE stay_id IS NOT NULL
), with_mean_pressure AS (
    FROM signs
    UNION ALL
    SELECT systolic.* REPLACE (
        'mean' AS measure, (systolic.raw_value + 2 * diastolic.raw_value) / 3 AS raw_value
    )
    FROM signs AS systolic JOIN signs AS diastolic USING (stay_id, charttime)
    WHERE systolic.measure = 'systolic' AND diastolic.measure = 'diastolic'
), labeled AS (
    SELECT *, CASE measure
        WHEN 'heart rate' THEN 'Heart Rate'
        WHEN 'respiration' THEN 'Respiratory Rate'
        WHEN 'oxygen saturation' THEN 'O2 saturation pulseoxymetry'
        WHEN 'height' THEN 'Height (cm)'
        WHEN 'weight' THEN if(charttime = min(charttime) OVER (PARTITION BY stay_id, measure),
            'Admission Weight (Kg)', 'Daily Weight')
        WHEN 'temperature' THEN
            if(random_unit(stay_id, 'scale') < 0.9, 'Temperature Fahrenheit', 'Temperature Celsius')
        ELSE if(random_unit(stay_id, 'line') < 0.3, 'Arterial', 'Non Invasive')
            || ' Blood Pressure ' || measure
    END AS label
    FROM with_mean_pressure
)
SELECT subject_id, hadm_id, stay_id, charttime, itemid,
    CASE
        WHEN unit = '°F' THEN round(raw_value * 1.8 + 32, 1)
        WHEN unit IN ('°C', 'kg') THEN round(raw_value, 1)
        WHEN unit = '%' THEN least(100, round(raw_value))
        ELSE round(raw_value)
    END AS valuenum,
    unit AS valueuom
FROM labeled JOIN chart_item USING (label);
