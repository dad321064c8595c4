# SIRS, suspected infection and the timing of antibiotics.
# docs/reference/clinical-questions.md defines the terms.
macros: |
  {% extends "clinical/scores.j2" %}
  {# A kind, a concept, its criterion, and the test of an abnormal value. #}
  {% set sirs_tests = [
    ["vital", "temperature", "temperature", "e.value > 38 OR e.value < 36"],
    ["vital", "heart rate", "heart rate", "e.value > 90"],
    ["vital", "respiratory rate", "respiration", "e.value > 20"],
    ["lab", "pCO2", "respiration", "e.value < 32"],
    ["lab", "white blood cell count", "white cells", "e.value > 12 OR e.value < 4"],
    ["lab", "band neutrophils", "white cells", "e.value > 10"],
  ] %}
  {# The CTE `readings` has a row for each measurement in the first 24 hours of the ICU stay. A database
     may lack the two alternative tests. #}
  {% macro sirs_readings() -%}
    {{ require_times(["icu_stay", "vital", "lab"]) }}{{ require_role("vital", "unit") }}{{ require_role("lab", "unit") }}
    WITH first_day AS (
      SELECT s.patient, s.time AS start_time, s.time + INTERVAL 24 HOUR AS end_time
      FROM kind.icu_stay AS s WHERE s.stay = {{ stay }}
    ), readings AS (
      {% for each, name, criterion, test in sirs_tests if name not in ["pCO2", "band neutrophils"] or has_concept(name) %}
        {{ "UNION ALL" if not loop.first }}
        SELECT '{{ criterion }}' AS criterion, ({{ test }}) AS is_met
        FROM first_day JOIN kind.{{ each }} AS e ON e.patient = first_day.patient
          AND e.time BETWEEN first_day.start_time AND first_day.end_time
        WHERE {{ concept(name, "e") }}
      {% endfor %}
    )
  {%- endmacro %}
  {% macro sirs_count() %}COUNT(DISTINCT CASE WHEN is_met THEN criterion END){% endmacro %}
  {% macro sirs_guard() %}COUNT(DISTINCT criterion) = 4 AS require_all_criteria_measured{% endmacro %}
  {% macro sirs_hint() -%}
    The four SIRS criteria are: temperature above 38 or below 36 °C; heart rate above 90; respiratory rate
    above 20{{ " or pCO2 below 32 mmHg" if has_concept("pCO2") }}; and white blood cell count above 12 or below 4
    thousand/µL{{ ", or band neutrophils above 10%" if has_concept("band neutrophils") }}. One value meets a
    criterion, and the criteria need not be met at the same time. Use all the patient's measurements from ICU
    admission to 24 hours later, both limits included.
  {%- endmacro %}

  {# Columns: visit, hours. An admission has a row if a blood culture precedes its first antibiotic. #}
  {% macro antibiotic_delays(condition) -%}
    {{ require_times(["drug", "specimen"]) }}
    SELECT first_abx.visit, (EPOCH(first_abx.time) - EPOCH(MAX(culture.time))) / 3600.0 AS hours
    FROM ({{ first_antibiotics(condition) }}) AS first_abx
    JOIN kind.specimen AS culture ON culture.patient = first_abx.patient
      AND culture.time <= first_abx.time AND culture.time >= first_abx.time - INTERVAL 72 HOUR
    WHERE {{ concept("blood culture", "culture") }}
    GROUP BY first_abx.visit, first_abx.time
  {%- endmacro %}
  {% macro first_antibiotics(condition) -%}
    SELECT v.patient, v.visit, MIN(abx.time) AS time
    FROM kind.admission AS v JOIN kind.drug AS abx ON {{ in_admission("abx") }}
    WHERE {{ condition }} AND {{ concept("antibiotic", "abx") }}
    GROUP BY v.patient, v.visit
  {%- endmacro %}
  {% macro prior_culture_hint() -%}
    The first antibiotic is the earliest start of an antibiotic prescription with the admission's id. A blood
    culture counts if it was taken from the patient in the 72 hours up to then, both limits included,
    whichever admission it belongs to, if any.
  {%- endmacro %}

shared:
  admission: &admission
    witness: {v: admission}
    slots: {visit: v.visit}
  cohort: &cohort
    witness: {v: admission}
    slots: {window: {window: v, filters: "{{ reporting_periods() }}"}}
  stay: &stay
    witness: {s: icu_stay}
    slots: {stay: s.stay}
    require:
      full_day: >-
        EXISTS (SELECT 1 FROM kind.icu_stay AS s
        WHERE s.stay = {{ stay }} AND COALESCE(s.end_time, {{ now }}) >= s.time + INTERVAL 24 HOUR)
  # 1: values at the thresholds, or outside the 24 hours. 2: two tests of one criterion. 3: pCO2, bands and
  # hypothermia. 4: no white cell count. 5: a stay of under 24 hours.
  sirs_rows: &sirs_rows
    icu_stay: |
      patient | stay | time             | end_time
      1       | 1    | 2105-03-01 08:00 | 2105-03-04
      2       | 2    | 2105-03-01 08:00 | 2105-03-04
      3       | 3    | 2105-03-01 08:00 | 2105-03-04
      4       | 4    | 2105-03-01 08:00 | 2105-03-04
      1       | 5    | 2105-03-01 08:00 | 2105-03-02
    vital: |
      patient | time             | item             | value | unit
      1       | 2105-03-01 09:00 | temperature      | 38    | °C
      1       | 2105-03-01 10:00 | temperature      | 36    | °C
      1       | 2105-03-01 09:00 | heart rate       | 90    | bpm
      1       | 2105-03-02 08:01 | heart rate       | 120   | bpm
      1       | 2105-03-01 09:00 | respiratory rate | 21    | insp/min
      2       | 2105-03-01 09:00 | temperature      | 37    | °C
      2       | 2105-03-02 08:00 | heart rate       | 91    | bpm
      2       | 2105-03-01 09:00 | respiratory rate | 20    | insp/min
      3       | 2105-03-01 09:00 | temperature      | 35.9  | °C
      3       | 2105-03-01 09:00 | heart rate       | 70    | bpm
      3       | 2105-03-01 09:00 | respiratory rate | 12    | insp/min
      4       | 2105-03-01 09:00 | temperature      | 39    | °C
      4       | 2105-03-01 09:00 | heart rate       | 70    | bpm
      4       | 2105-03-01 09:00 | respiratory rate | 12    | insp/min
    lab: |
      patient | time             | item              | value | unit
      1       | 2105-03-01 07:59 | white blood cells | 20    | k/ul
      1       | 2105-03-01 09:00 | white blood cells | 12    | k/ul
      1       | 2105-03-01 10:00 | white blood cells | 4     | k/ul
      1       | 2105-03-01 09:00 | bands             | 10    | %
      1       | 2105-03-01 09:00 | pco2              | 30    | mm hg
      2       | 2105-03-01 08:00 | white blood cells | 3.9   | k/ul
      2       | 2105-03-01 09:00 | pco2              | 32    | mm hg
      3       | 2105-03-01 09:00 | white blood cells | 8     | k/ul
      3       | 2105-03-01 09:00 | bands             | 11    | %
      3       | 2105-03-01 09:00 | pco2              | 31    | mm hg
  # 10: an antibiotic exactly 72 hours after a culture that belongs to no admission. 20: a minute later.
  # 30: a culture exactly 24 hours after the antibiotic. 40: a minute later. 50: several of each.
  # 60: no antibiotic.
  rows: &rows
    admission: |
      patient | visit | time
      1       | 10    | 2104-12-31 12:00
      2       | 20    | 2105-03-01 06:00
      3       | 30    | 2105-03-01 06:00
      4       | 40    | 2105-03-01 06:00
      5       | 50    | 2105-03-01 06:00
      6       | 60    | 2105-03-01 06:00
    drug: |
      patient | visit | time             | item       | route
      1       | 10    | 2105-01-03 08:00 | vancomycin | iv
      2       | 20    | 2105-03-04 08:01 | cefepime   | iv
      3       | 30    | 2105-03-01 08:00 | cefepime   | iv
      4       | 40    | 2105-03-01 08:00 | cefepime   | iv
      5       | 50    | 2105-03-01 10:30 | cefepime   | iv
      5       | 50    | 2105-03-02 10:00 | vancomycin | iv
      6       | 60    | 2105-03-01 10:00 | heparin    | iv
    specimen: |
      patient | visit | time             | item
      1       |       | 2104-12-31 08:00 | blood culture
      2       | 20    | 2105-03-01 08:00 | blood culture
      3       | 30    | 2105-03-02 08:00 | blood culture
      4       | 40    | 2105-03-02 08:01 | urine
      5       | 50    | 2105-03-01 07:00 | urine
      5       | 50    | 2105-03-01 08:00 | blood culture
      5       | 50    | 2105-03-01 09:00 | blood culture
      5       | 50    | 2105-03-01 10:00 | sputum
      5       | 50    | 2105-03-02 09:00 | blood culture
      6       | 60    | 2105-03-01 08:00 | blood culture

families:
  - <<: *stay
    id: clinical.sirs_criteria_count
    question:
      - How many SIRS criteria were met in the first 24 hours of ICU stay {{ stay }}?
      - What was the SIRS score for the first 24 hours of ICU stay {{ stay }}?
      - Count the SIRS criteria that the patient met within 24 hours of the start of ICU stay {{ stay }}.
      - "ICU stay {{ stay }}: number of SIRS criteria in the first 24h?"
      - In ICU stay {{ stay }}, how many of the four SIRS criteria were positive in the first 24 hours?
      - Calculate the first-day SIRS score for ICU stay {{ stay }}.
    hint: ["{{ sirs_hint() }}", Give the number of criteria met.]
    answer: number
    sql: "{{ sirs_readings() }} SELECT {{ sirs_count() }}, {{ sirs_guard() }} FROM readings"
    examples:
      - rows: *sirs_rows
        ask:
          - {stay: 1, answer: [1]}
          - {stay: 2, answer: [2]}
          - {stay: 3, answer: [3]}
          - {stay: 4, answer: dropped}
          - {stay: 5, answer: dropped}

  - <<: *stay
    id: clinical.sirs
    near_miss: []
    question:
      - Did the patient meet SIRS criteria in the first 24 hours of ICU stay {{ stay }}?
      - Were at least two SIRS criteria met within 24 hours of the start of ICU stay {{ stay }}?
      - Check whether ICU stay {{ stay }} was SIRS-positive in its first 24 hours.
      - "ICU stay {{ stay }}: SIRS in the first 24h?"
      - In ICU stay {{ stay }}, did the patient have SIRS during the first 24 hours?
      - Do the vitals and labs from the first 24 hours of ICU stay {{ stay }} qualify as SIRS?
    hint: ["{{ sirs_hint() }}", SIRS is two or more criteria.]
    answer: boolean
    sql: "{{ sirs_readings() }} SELECT {{ sirs_count() }} >= 2, {{ sirs_guard() }} FROM readings"
    examples:
      - rows: *sirs_rows
        ask: [{stay: 1, answer: [no]}, {stay: 2, answer: [yes]}, {stay: 4, answer: dropped}]

  - <<: *admission
    id: clinical.suspected_infection
    near_miss: []
    question:
      - Was there a suspected infection by Sepsis-3 criteria during admission {{ visit }}?
      - Does admission {{ visit }} meet the Sepsis-3 definition of suspected infection?
      - Check admission {{ visit }} for suspected infection, based on cultures and antibiotics.
      - "Admission {{ visit }}: suspected infection per Sepsis-3?"
      - Going by cultures and antibiotic orders, was infection suspected in admission {{ visit }}?
      - In admission {{ visit }}, did the timing of cultures and antibiotics qualify as suspected infection?
    hint: "{{ suspected_infection_hint() }}"
    answer: boolean
    sql: SELECT COUNT(*) > 0 FROM ({{ suspected_infections(this_admission()) }}) AS suspicion
    examples:
      - rows: *rows
        ask:
          - {visit: 10, answer: [yes]}
          - {visit: 20, answer: [no]}
          - {visit: 30, answer: [yes]}
          - {visit: 40, answer: [no]}
          - {visit: 60, answer: [no]}

  - <<: *admission
    id: clinical.suspected_infection_time
    question:
      - When was infection first suspected in admission {{ visit }}, by Sepsis-3 criteria?
      - What's the Sepsis-3 time of suspected infection for admission {{ visit }}?
      - Find the onset of suspected infection in admission {{ visit }} from cultures and antibiotics.
      - "Admission {{ visit }}: time of first suspected infection?"
      - Going by cultures and antibiotic orders, when did suspicion of infection begin for admission {{ visit }}?
      - Give me the date and time of the first suspected infection for admission {{ visit }}.
    hint: ["{{ suspected_infection_hint() }}", Give the earliest such date and time.]
    answer: time
    sql: SELECT MIN(suspicion.time) FROM ({{ suspected_infections(this_admission()) }}) AS suspicion
    examples:
      - rows: *rows
        ask:
          - {visit: 10, answer: [2104-12-31 08:00]}
          - {visit: 30, answer: [2105-03-01 08:00]}
          - {visit: 50, answer: [2105-03-01 07:00]}
          - {visit: 20, answer: dropped}

  - <<: *cohort
    id: clinical.suspected_infection_count
    question:
      - How many admissions {{ window }} had a suspected infection by Sepsis-3 criteria?
      - In how many admissions {{ window }} was infection suspected, going by cultures and antibiotics?
      - Count the admissions {{ window }} that meet the Sepsis-3 definition of suspected infection.
      - Number of admissions {{ window }} with suspected infection per Sepsis-3?
      - Based on cultures and antibiotic orders, how many admissions {{ window }} involved a suspected infection?
      - Give me the number of hospital admissions {{ window }} with Sepsis-3 suspicion of infection.
    hint: ["{{ suspected_infection_hint() }}", "{{ admissions_hint() }}"]
    answer: count
    sql: SELECT COUNT(DISTINCT suspicion.visit) FROM ({{ suspected_infections(in_window()) }}) AS suspicion
    examples:
      - rows: *rows
        ask: [{answer: [3]}, {window: abs-year-in 2105, answer: [2]}]

  - <<: *admission
    id: clinical.culture_before_antibiotic
    near_miss: []
    question:
      - Were blood cultures drawn before the first antibiotic in admission {{ visit }}?
      - In admission {{ visit }}, did the patient have a blood culture before antibiotics were started?
      - Check whether a blood culture preceded the first antibiotic of admission {{ visit }}.
      - "Admission {{ visit }}: blood cx before first abx?"
      - Did we get blood cultures before starting antibiotics in admission {{ visit }}?
      - Had a blood culture been taken by the time antibiotics began in admission {{ visit }}?
    hint: "{{ prior_culture_hint() }}"
    answer: boolean
    sql: SELECT COUNT(*) > 0 FROM ({{ antibiotic_delays(this_admission()) }}) AS delays
    require:
      antibiotic: EXISTS ({{ first_antibiotics(this_admission()) }})
      # The wordings have no time limit, so an older culture of the same admission would make "no" misleading.
      no_older_culture: >-
        EXISTS ({{ antibiotic_delays(this_admission()) }}) OR NOT EXISTS (
          SELECT 1 FROM ({{ first_antibiotics(this_admission()) }}) AS first_abx
          JOIN kind.specimen AS culture ON culture.visit = first_abx.visit AND culture.time < first_abx.time
          WHERE {{ concept("blood culture", "culture") }})
    examples:
      - rows: *rows
        ask:
          - {visit: 10, answer: [yes]}
          - {visit: 30, answer: [no]}
          - {visit: 20, answer: dropped}
          - {visit: 60, answer: dropped}

  - <<: *admission
    id: clinical.hours_to_antibiotic
    question:
      - How many hours after blood cultures was the first antibiotic started in admission {{ visit }}?
      - For admission {{ visit }}, what was the time from blood culture to first antibiotic, in hours?
      - Calculate the hours between the first antibiotic of admission {{ visit }} and the blood culture before it.
      - "Admission {{ visit }}: hours from blood cx to first abx?"
      - In admission {{ visit }}, how many hours did it take to start antibiotics once blood cultures were drawn?
      - How many hours before the first antibiotic of admission {{ visit }} were blood cultures last drawn?
    hint: ["{{ prior_culture_hint() }}", Measure from the latest such culture.]
    answer: number
    sql: SELECT delays.hours FROM ({{ antibiotic_delays(this_admission()) }}) AS delays
    examples:
      - rows: *rows
        ask:
          - {visit: 10, answer: [72]}
          - {visit: 50, answer: [1.5]}
          - {visit: 20, answer: dropped}
          - {visit: 30, answer: dropped}
