-- The contents of the MIMIC-CXR-JPG and Chest ImaGenome files.
CREATE VIEW cxr_metadata AS
SELECT dicom_id, subject_id, study_id,
    if(view = 'AP', 'CHEST (PORTABLE AP)', 'CHEST (PA AND LAT)')
        AS "PerformedProcedureStepDescription",
    view AS "ViewPosition", strftime(image_time, '%Y%m%d')::INT AS "StudyDate",
    strftime(image_time, '%H%M%S.%g')::DOUBLE AS "StudyTime"
FROM image;

-- The images that have a scene graph: one per study.
CREATE VIEW labeled_image AS
SELECT study_key, is_gold, image.subject_id, image.study_id, dicom_id, view
FROM image JOIN study USING (study_key) WHERE image_index = 0;

-- The scene graphs of one batch of studies. Batching bounds memory use. The graphs of gold studies
-- omit some findings, and a few graphs omit the heart's box.
CREATE MACRO scene_graphs(batch_index, batch_count) AS TABLE
WITH batch AS (
    FROM labeled_image WHERE study_id % batch_count = batch_index
), objects AS (
    SELECT study_key, list({
        'bbox_name': region, 'x1': x1, 'y1': y1, 'x2': x2, 'y2': y2
    } ORDER BY region) AS objects
    FROM study_box SEMI JOIN batch USING (study_key)
    WHERE region <> 'cardiac silhouette' OR random_unit(study_key, 'no box') > 0.02
    GROUP BY study_key
), sentences AS (
    SELECT study_key, region, sentence_number, study_id || '|' || sentence_number AS phrase_id,
        string_agg(if(relation = 'no', 'No ', 'There is ') || finding || '.', ' ' ORDER BY finding)
            AS phrase,
        list(concat_ws('|', category, relation, finding) ORDER BY finding)
            || if(bool_or(relation = 'yes'), ['nlp|yes|abnormal'], []) AS sentence_attributes
    FROM report_mention JOIN batch USING (study_key) JOIN finding USING (finding)
    WHERE NOT is_gold OR random_unit(study_key, finding) < 0.8
    GROUP BY study_key, study_id, region, sentence_number
), regions AS (
    SELECT study_key, {
        'bbox_name': region,
        'attributes': list(sentence_attributes ORDER BY sentence_number),
        'phrases': list(phrase ORDER BY sentence_number),
        'phrase_IDs': list(phrase_id ORDER BY sentence_number)
    } AS region_attributes
    FROM sentences GROUP BY study_key, region
), attributes AS (
    SELECT study_key, list_sort(list(region_attributes)) AS attributes
    FROM regions GROUP BY study_key
)
SELECT dicom_id, to_json({
    'image_id': dicom_id, 'viewpoint': view, 'patient_id': subject_id, 'study_id': study_id,
    'objects': objects, 'relationships': []::INT[],
    'attributes': coalesce(attributes, [{
        'bbox_name': 'trachea', 'attributes': [['nlp|yes|normal']], 'phrases': ['Normal study.'],
        'phrase_IDs': [study_id || '|0']
    }])
}) AS scene_graph
FROM batch JOIN objects USING (study_key) LEFT JOIN attributes USING (study_key);

CREATE VIEW gold_attributes AS
SELECT subject_id AS patient_id, study_id, dicom_id || '.dcm' AS image_id,
    study_id || '|' || sentence_number AS row_id, region AS bbox,
    (relation = 'yes')::INT AS relation, finding AS label_name, category AS "categoryID"
FROM report_mention JOIN labeled_image USING (study_key) JOIN finding USING (finding) WHERE is_gold
UNION ALL
SELECT subject_id, study_id, dicom_id || '.dcm', study_id || '|0', 'trachea', 1, 'normal', 'nlp'
FROM labeled_image WHERE is_gold;

CREATE VIEW gold_boxes AS
SELECT dicom_id || '.dcm' AS image_id, region AS bbox_name, [x1, y1, x2, y2]::VARCHAR AS coord224
FROM study_box JOIN labeled_image USING (study_key) WHERE is_gold;

-- The input of images.py. Each element of `region_findings` is [region, finding].
CREATE VIEW image_spec AS
WITH widths AS (
    SELECT study_key, max(x2 - x1) FILTER (region = 'cardiac silhouette') AS heart_width,
        max(x2 - x1) FILTER (region = 'upper mediastinum') AS mediastinum_width
    FROM study_box GROUP BY study_key
), findings AS (
    SELECT study_key, list([region, finding]) AS region_findings
    FROM study_finding GROUP BY study_key
)
SELECT subject_id, study_id, dicom_id, heart_width, mediastinum_width,
    coalesce(region_findings, []) AS region_findings
FROM labeled_image JOIN widths USING (study_key) LEFT JOIN findings USING (study_key);
