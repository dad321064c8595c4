-- Chest X-ray studies, their ground-truth findings and boxes, and the mentions in their reports.
CREATE TABLE study AS
WITH orders AS (
    SELECT *, unnest(random_range(derive_key(episode_key, 'films'), films)) AS order_number
    FROM episode
), timed AS (
    SELECT DISTINCT visit_key, patient_key, subject_id, hadm_id, episode_end,
        if(order_number = 1,
            add_hours(episode_start,
                random_between(derive_key(visit_key, episode_start), 'first film', 0.5, 2.5)),
            random_next_morning(visit_key, interpolate_time(
                episode_start, episode_end, 0.85 * random_unit(episode_key, order_number)
            ), 'film')
        ) AS scheduled_time
    FROM orders
), distinct_times AS (
    SELECT DISTINCT * EXCLUDE (episode_end), derive_key(visit_key, scheduled_time) AS study_key
    FROM timed WHERE scheduled_time < episode_end
)
SELECT study_key, patient_key, subject_id,
    scheduled_time + to_milliseconds(random_between(study_key, 'second', 0, 59999)::INT)
        AS study_time,
    scramble_id(5, row_number() OVER (ORDER BY subject_id, scheduled_time)) AS study_id,
    CASE
        WHEN hadm_id IS NULL OR random_unit(study_key, 'stands') < 0.25 THEN ['PA', 'LATERAL']
        WHEN random_unit(study_key, 'repeated') < 0.06 THEN ['AP', 'AP']
        ELSE ['AP']
    END AS views,
    random_unit(patient_key, 'gold') < 0.1
        AND scheduled_time = min(scheduled_time) OVER (PARTITION BY patient_key) AS is_gold
FROM distinct_times;

CREATE TABLE image AS
WITH numbered AS (
    SELECT study_key, unnest(views) AS view, unnest(range(len(views))) AS image_index FROM study
)
SELECT study_key, subject_id, study_id, view, image_index,
    study_time + to_seconds(40 * image_index) AS image_time,
    array_to_string(regexp_extract_all(sha1(study_key || '/' || image_index), '.{8}'), '-')
        AS dicom_id
FROM numbered JOIN study USING (study_key);

-- An acute finding appears at or soon after the start of its episode, and resolves before
-- discharge or some time after it. The findings of one episode prefer the same sites.
CREATE TABLE study_finding AS
WITH episode_findings AS (
    SELECT *, derive_key(course_key, finding) AS finding_key,
        if(random_unit(course_key, 'bilateral') < 0.15, side,
            random_choice(['right', 'left'], course_key, 'side')) AS affected_side
    FROM episode JOIN condition_finding USING (condition)
    WHERE random_unit(finding_key, 'shows') < chance AND (side IS NULL OR side = affected_side)
    -- Keep a random subset of the finding's sites, with at least one member.
    QUALIFY random_unit(course_key, site) < 0.55
        OR random_unit(course_key, site)
            = min(random_unit(course_key, site)) OVER (PARTITION BY episode_key, finding)
), finding_intervals AS (
    SELECT patient_key, region, finding,
        interpolate_time(episode_start, episode_end, if(
            condition_type = 'chronic', 0,
            greatest(0, random_between(finding_key, 'lag', -1.2, 0.3))
        )) AS finding_start,
        CASE
            WHEN is_permanent OR condition_type = 'chronic' THEN 'infinity'::TIMESTAMP
            ELSE interpolate_time(episode_start, episode_end,
                random_between(finding_key, 'clears', 0.35, if(category = 'tubesandlines', 1, 1.6)))
        END AS finding_end
    FROM episode_findings JOIN finding USING (finding)
)
SELECT DISTINCT study_key, region, finding
FROM study JOIN finding_intervals USING (patient_key)
WHERE study_time >= finding_start AND study_time < finding_end;

-- The bounding box of each region in each study. The widths of the heart and the mediastinum are
-- sampled as fractions of the thorax width. An AP view magnifies the mediastinum.
CREATE TABLE study_box AS
WITH width_ratios AS (
    SELECT study_key,
        if(bool_or(finding = 'enlarged cardiac silhouette'),
            random_between(patient_key, 'heart', 0.53, 0.64),
            random_between(patient_key, 'heart', 0.39, 0.48)
        ) + random_between(study_key, 'heart', -0.01, 0.01) AS heart_ratio,
        if(bool_or(finding IN ('mediastinal widening', 'superior mediastinal mass/enlargement')),
            random_between(study_key, 'wide', 0.36, 0.44),
            random_between(patient_key, 'wide', 0.23, 0.32) + if(views[1] = 'AP', 0.03, 0)
        ) AS mediastinum_ratio
    FROM study LEFT JOIN study_finding USING (study_key)
    GROUP BY study_key, patient_key, views
), thorax AS (
    SELECT max(x2) - min(x1) AS width FROM region_box WHERE region IN ('right lung', 'left lung')
), resized AS (
    SELECT study_key, region_box.*, (thorax.width / 2 * CASE region
        WHEN 'cardiac silhouette' THEN heart_ratio WHEN 'upper mediastinum' THEN mediastinum_ratio
    END)::INT AS half_width
    FROM width_ratios, region_box, thorax
)
SELECT study_key, region, y1, y2,
    coalesce((resized.x1 + resized.x2) // 2 - half_width, resized.x1) AS x1,
    coalesce((resized.x1 + resized.x2) // 2 + half_width, resized.x2) AS x2
FROM resized;

-- A report affirms its true findings in sentences 2 to 7, and negates some absent findings in
-- sentence 11. Some reports first suspect pneumonia in sentence 1, which the negation retracts.
CREATE TABLE report_mention AS
WITH routine_findings AS (
    SELECT study_key, region, finding
    FROM study, unnest(['right lung', 'left lung']) AS lungs(region),
        unnest(['pneumothorax', 'pleural effusion', 'consolidation', 'pneumonia'])
            AS findings(finding)
    WHERE random_unit(study_key, finding) < 0.5
), negated_findings AS (
    FROM routine_findings ANTI JOIN (
        SELECT study_key, unnest(implied_findings) AS finding
        FROM study_finding JOIN finding USING (finding)
    ) USING (study_key, finding)
)
SELECT *, 'yes' AS relation,
    random_between(derive_key(study_key, finding), 'sentence', 2, 7)::INT AS sentence_number
FROM study_finding
UNION ALL
SELECT *, 'no', 11 FROM negated_findings
UNION ALL
SELECT *, 'yes', 1 FROM negated_findings
WHERE finding = 'pneumonia' AND random_unit(study_key, 'suspected') < 0.2;
