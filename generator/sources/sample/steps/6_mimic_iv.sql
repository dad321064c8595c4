-- The tables of MIMIC-IV. Each view in `hosp` and `icu` is written to a file of the same name.
CREATE SCHEMA hosp;
CREATE SCHEMA icu;

CREATE VIEW hosp.patients AS
WITH outcomes AS (
    SELECT patient_key, max(dischtime)::DATE AS last_discharge_date,
        bool_or(is_fatal) AS has_fatal_admission
    FROM admission GROUP BY patient_key
), chronic_risks AS (
    SELECT patient_key, max(death) AS added_death_probability
    FROM chronic_condition GROUP BY patient_key
)
SELECT subject_id, gender, anchor_age, anchor_year,
    if(icd_era = 9, '2011 - 2013', '2017 - 2019') AS anchor_year_group,
    CASE
        WHEN has_fatal_admission THEN last_discharge_date
        WHEN random_unit(patient_key, 'dies at home') < 0.06 + coalesce(added_death_probability, 0)
            THEN last_discharge_date + (2 + 360 * random_unit(patient_key, 'survives') ** 2)::INT
    END AS dod,
    -- MIMIC-IV has no birth dates. With this column, the sample has questions about them.
    make_date(anchor_year - nullif(anchor_age, 91), 1, 1) AS dob
FROM patient JOIN outcomes USING (patient_key) LEFT JOIN chronic_risks USING (patient_key);

CREATE VIEW hosp.admissions AS
SELECT subject_id, hadm_id, admittime, dischtime, if(is_fatal, dischtime, NULL) AS deathtime,
    CASE
        WHEN is_planned THEN
            random_choice(['ELECTIVE', 'SURGICAL SAME DAY ADMISSION'], visit_key, 'type')
        WHEN is_via_ed THEN
            skewed_choice(['EW EMER.', 'OBSERVATION ADMIT', 'EU OBSERVATION'], visit_key, 'type')
        ELSE random_choice(['URGENT', 'DIRECT EMER.'], visit_key, 'type')
    END AS admission_type,
    CASE
        WHEN is_planned THEN
            skewed_choice(['PHYSICIAN REFERRAL', 'PROCEDURE SITE'], visit_key, 'from')
        WHEN is_via_ed THEN skewed_choice(
            ['EMERGENCY ROOM', 'WALK-IN/SELF REFERRAL', 'TRANSFER FROM SKILLED NURSING FACILITY'],
            visit_key, 'from')
        ELSE random_choice(['TRANSFER FROM HOSPITAL', 'CLINIC REFERRAL'], visit_key, 'from')
    END AS admission_location,
    if(is_fatal, 'DIED', skewed_choice([
        'HOME', 'HOME HEALTH CARE', 'SKILLED NURSING FACILITY', 'REHAB',
        'CHRONIC/LONG TERM ACUTE CARE', 'AGAINST ADVICE'
    ], visit_key, 'to')) AS discharge_location,
    if(anchor_age + year(admittime) - anchor_year >= 65, 'Medicare',
        random_choice(['Private', 'Medicaid', 'Other'], patient_key, 'insurance')) AS insurance,
    skewed_choice(['English', 'English', 'Spanish', 'Russian', 'Chinese'], patient_key, 'language')
        AS language,
    skewed_choice(['MARRIED', 'SINGLE', if(anchor_age > 55, 'WIDOWED', 'SINGLE'), 'DIVORCED', NULL],
        patient_key, 'marital') AS marital_status,
    edregtime, if(is_via_ed, date_trunc('minute', first_unit_intime), NULL) AS edouttime,
    is_fatal::INT AS hospital_expire_flag
FROM admission;

CREATE VIEW hosp.transfers AS
WITH transfer_events AS (
    SELECT subject_id, hadm_id, eventtype, careunit, intime, outtime FROM unit_stay
    UNION ALL
    SELECT subject_id, hadm_id, 'ED', 'Emergency Department', edregtime, first_unit_intime
    FROM admission WHERE is_via_ed
    UNION ALL
    SELECT subject_id, hadm_id, 'discharge', NULL, dischtime, NULL FROM admission
)
SELECT subject_id, hadm_id,
    scramble_id(4, row_number() OVER (ORDER BY subject_id, intime)) AS transfer_id,
    eventtype, careunit, intime, outtime
FROM transfer_events;

CREATE VIEW hosp.diagnoses_icd AS
SELECT subject_id, hadm_id, seq_num, icd_code, icd_version
FROM assigned_code WHERE kind = 'diagnoses';

CREATE VIEW hosp.procedures_icd AS
SELECT subject_id, hadm_id, seq_num, chartdate, icd_code, icd_version
FROM assigned_code WHERE kind = 'procedures';

CREATE VIEW hosp.d_icd_diagnoses AS
SELECT DISTINCT icd_code, icd_version, long_title FROM icd WHERE kind = 'diagnoses';

CREATE VIEW hosp.d_icd_procedures AS
SELECT DISTINCT icd_code, icd_version, long_title FROM icd WHERE kind = 'procedures';

CREATE VIEW hosp.prescriptions AS FROM prescription;
CREATE VIEW hosp.microbiologyevents AS FROM culture;
CREATE VIEW hosp.labevents AS FROM lab_result;

CREATE VIEW hosp.d_labitems AS
SELECT itemid, label, fluid, CASE
    WHEN item = 'blood gas' THEN 'Blood Gas'
    WHEN item IN ('blood count', 'coagulation', 'urinalysis') THEN 'Hematology'
    ELSE 'Chemistry'
END AS category
FROM lab_test;

CREATE VIEW icu.icustays AS
SELECT subject_id, hadm_id, stay_id, careunit AS first_careunit, careunit AS last_careunit,
    intime, outtime, epoch(outtime - intime) / 86400 AS los
FROM unit_stay WHERE is_icu;

CREATE VIEW icu.chartevents AS FROM chart_event;

CREATE VIEW icu.inputevents AS
SELECT subject_id, hadm_id, stay_id, charttime AS starttime, endtime, itemid, volume_ml AS amount,
    'ml' AS amountuom, volume_ml AS totalamount, 'ml' AS totalamountuom,
    'FinishedRunning' AS statusdescription
FROM fluid_event WHERE kind = 'intakes';

CREATE VIEW icu.outputevents AS
SELECT subject_id, hadm_id, stay_id, charttime, itemid, volume_ml AS value, 'ml' AS valueuom
FROM fluid_event WHERE kind = 'outputs';

CREATE VIEW icu.d_items AS
SELECT itemid, label, abbreviation, 'chartevents' AS linksto,
    if(unit IN ('kg', 'cm'), 'General', 'Routine Vital Signs') AS category, unit AS unitname
FROM chart_item
UNION ALL
SELECT itemid, item, abbreviation, if(kind = 'intakes', 'inputevents', 'outputevents'),
    if(kind = 'intakes', 'Fluids/Intake', 'Output'), 'mL'
FROM fluid;
