# The criteria of composed templates. docs/guides/compose.md explains the keys.
macros: |
  {% extends "clinical/definitions.j2" %}
  {# "sodium below 135" becomes "sodium results below 135 mEq/L". #}
  {% macro plural(test, nouns) -%}
    {{ test | replace(" above", " " ~ nouns ~ " above") | replace(" below", " " ~ nouns ~ " below") }} {{ test.unit }}
  {%- endmacro %}
criteria:
  - id: age
    position: after_patients
    for_each:
      ages:
        - {name: 50 or older, sql: ">= 50", phrase: aged 50 or older}
        - {name: 65 or older, sql: ">= 65", phrase: aged 65 or older}
        - {name: 75 or older, sql: ">= 75", phrase: aged 75 or older}
        - {name: under 50, sql: "< 50", phrase: under 50}
        - {name: under 65, sql: "< 65", phrase: under 65}
        - {name: 50 to 74, sql: BETWEEN 50 AND 74, phrase: aged 50 to 74}
    name: aged {{ ages }}
    sql: SELECT v.visit FROM kind.admission AS v WHERE v.age {{ ages.sql }}
    words: {noun: "{{ ages.phrase }}"}
    hint: Age is at admission.
    examples:
      - rows:
          admission: |
            visit | age
            10    | 64
            11    | 65
            12    | 75
        ask:
          - {ages: 65 or older, answer: [11, 12]}
          - {ages: 50 to 74, answer: [10, 11]}

  - id: sex
    position: patients
    for_each:
      sex:
        - {name: female, code: f, phrase: women}
        - {name: male, code: m, phrase: men}
    name: "{{ sex }} admissions"
    sql: |
      SELECT v.visit FROM kind.admission AS v JOIN kind.patient AS p ON p.patient = v.patient
      WHERE LOWER(p.sex) IN ('{{ sex.code }}', '{{ sex }}')
    words: {noun: "{{ sex.phrase }}"}
    examples:
      - rows:
          patient: |
            patient | sex
            1       | f
            2       | male
          admission: |
            patient | visit
            1       | 10
            2       | 20
        ask: [{sex: male, answer: [20]}]

  - id: admission_type
    position: before_admissions
    for_each:
      type:
        - {name: emergency, text: emer}
        - {name: elective, text: elective}
        - {name: urgent, text: urgent}
        - {name: observation, text: observation}
    name: "{{ type }} admissions"
    sql: SELECT v.visit FROM kind.admission AS v WHERE INSTR(LOWER(v.type), '{{ type.text }}') > 0
    words: {noun: "{{ type }}"}
    hint: An admission is {{ type }} if its admission type contains "{{ type.text }}".
    weight: 0.7
    examples:
      - rows:
          admission: |
            visit | type
            10    | ew emer.
            11    | emergency
            12    | urgent
        ask: [{type: emergency, answer: [10, 11]}]

  - id: period
    position: after_admissions
    for_each:
      period:
        - {name: this year, phrase: from this year, first: 0, last: 0}
        - {name: last year, phrase: from last year, first: 1, last: 1}
        - {name: since the start of last year, first: 1, last: 0}
    name: admitted {{ period }}
    sql: |
      {% set year = "DATE_TRUNC('year', " ~ now ~ ")" %}
      SELECT v.visit FROM kind.admission AS v
      WHERE v.time >= {{ year }}{{ " - INTERVAL 1 YEAR" if period.first | int else "" }}
      {{ "AND v.time < " ~ year if period.last | int else "" }}
    words: {noun: "{{ period.phrase | default(period.name) }}"}
    hint: An admission is in a calendar year if it began in that year.
    weight: 0.7
    examples:
      - rows:
          admission: |
            visit | time
            10    | 2103-12-31 23:59
            11    | 2104-01-01 00:00
            12    | 2105-01-01 00:00
        ask:
          - {period: last year, answer: [11]}
          - {period: since the start of last year, answer: [11, 12]}

  - id: icu_stay
    name: icu stays
    event: icu_stay
    timings: [early]
    sql: SELECT e.visit, e.time FROM kind.icu_stay AS e
    words:
      noun: an ICU stay
      did: was admitted to the ICU
      none: no ICU stay
      did_not: was not admitted to the ICU
      anchor: ICU admission
    hint: The time of an ICU stay is its start.
    examples:
      - rows:
          icu_stay: |
            visit | time
            10    | 2105-03-01
            10    | 2105-03-05
        ask: [{answer: [10]}]

  - id: long_stay
    for_each: {days: [3, 5, 7]}
    name: stays over {{ days }} days
    sql: SELECT v.visit FROM kind.admission AS v WHERE COALESCE(v.end_time, {{ now }}) > v.time + INTERVAL {{ days }} DAY
    words:
      noun: a stay of more than {{ days }} days
      did: stayed more than {{ days }} days
    hint: A stay's length is the elapsed time from admission to discharge, or to the current time if it is ongoing.
    weight: 0.6
    examples:
      - rows:
          admission: |
            visit | time             | end_time
            10    | 2105-03-01 12:00 | 2105-03-04 12:00
            11    | 2105-03-01 12:00 | 2105-03-04 12:01
            12    | 2105-12-20 12:00 |
            13    | 2105-12-30 12:00 |
        ask: [{days: 3, answer: [11, 12]}]

  - id: disease
    concepts: {disease: disease}
    name: "{{ disease }} diagnoses"
    sql: SELECT e.visit FROM kind.diagnosis AS e WHERE {{ concept(disease, "e") }}
    words:
      noun: "{{ disease.phrase }}"
      none: no diagnosis of {{ disease.phrase }}
    weight: 2.5
    examples:
      - rows:
          diagnosis: |
            visit | icd_code
            10    | I50.9
            11    | 428.0
            12    | I10
        ask: [{disease: heart failure, answer: [10, 11]}]

  - id: drug_class
    concepts: {drug: drug_class}
    name: "{{ drug }} orders"
    event: drug
    sql: SELECT e.visit, e.time FROM kind.drug AS e WHERE {{ concept(drug, "e") }}
    words:
      noun: &order '{{ "an order for " ~ drug.phrase if drug.phrase == drug.bare else drug.phrase ~ " order" }}'
      did: was prescribed {{ drug.phrase }}
      none: no {{ drug.bare }} order
      did_not: was not prescribed {{ drug.phrase }}
      repeated: "{{ drug.bare }} orders"
      anchor: *order
    hint: An order is a prescription, and its time is its start.
    weight: 2.5
    examples:
      - rows:
          drug: |
            visit | time       | item                | route
            10    | 2105-03-01 | metoprolol tartrate | po
            11    | 2105-03-01 | timolol             | both eyes
            12    | 2105-03-01 | lisinopril          | po
        ask: [{drug: beta blocker, answer: [10]}]

  - id: procedure
    concepts: {procedure: procedure}
    name: "{{ procedure }} procedures"
    sql: SELECT e.visit FROM kind.procedure AS e WHERE {{ concept(procedure, "e") }}
    words:
      noun: "{{ procedure.phrase }}"
      none: no {{ procedure.bare }}
    weight: 0.5
    examples:
      - rows:
          procedure: |
            visit | item
            10    | hemodialysis
            11    | colonoscopy
        ask: [{procedure: dialysis, answer: [10]}]

  - id: culture
    concepts: {specimen: [blood culture, urine culture]}
    name: "{{ specimen }} specimens"
    event: specimen
    timings: [early, after]
    sql: SELECT e.visit, e.time FROM kind.specimen AS e WHERE {{ concept(specimen, "e") }}
    words:
      noun: a {{ specimen }}
      did: had a {{ specimen }} sent
      none: no {{ specimen }}
      anchor: a {{ specimen }}
    hint: A culture counts whatever its result.
    weight: 0.7
    examples:
      - rows:
          specimen: |
            visit | time       | item
            10    | 2105-03-01 | blood culture
            11    | 2105-03-01 | sputum
        ask: [{specimen: blood culture, answer: [10]}]

  - id: lab_threshold
    for_each:
      test:
        - {name: creatinine above 1.5, concept: creatinine, sql: "> 1.5", unit: mg/dL}
        - {name: creatinine above 2, concept: creatinine, sql: "> 2", unit: mg/dL}
        - {name: BUN above 30, concept: urea nitrogen, sql: "> 30", unit: mg/dL}
        - {name: lactate above 2, concept: lactate, sql: "> 2", unit: mmol/L}
        - {name: potassium above 5, concept: potassium, sql: "> 5", unit: mEq/L}
        - {name: potassium below 3.5, concept: potassium, sql: "< 3.5", unit: mEq/L}
        - {name: sodium below 135, concept: sodium, sql: "< 135", unit: mEq/L}
        - {name: sodium above 145, concept: sodium, sql: "> 145", unit: mEq/L}
        - {name: glucose above 180, concept: glucose, sql: "> 180", unit: mg/dL}
        - {name: bicarbonate below 22, concept: bicarbonate, sql: "< 22", unit: mEq/L}
        - {name: magnesium below 1.8, concept: magnesium, sql: "< 1.8", unit: mg/dL}
        - {name: phosphate below 2.5, concept: phosphate, sql: "< 2.5", unit: mg/dL}
        - {name: hemoglobin below 10, concept: hemoglobin, sql: "< 10", unit: g/dL}
        - {name: hemoglobin below 8, concept: hemoglobin, sql: "< 8", unit: g/dL}
        - {name: platelet count below 150, concept: platelet count, sql: "< 150", unit: K/uL}
        - {name: WBC above 12, concept: white blood cell count, sql: "> 12", unit: K/uL}
        - {name: INR above 1.5, concept: INR, sql: "> 1.5", unit: "", article: an}
        - {name: total bilirubin above 2, concept: total bilirubin, sql: "> 2", unit: mg/dL}
        - {name: albumin below 3.5, concept: albumin, sql: "< 3.5", unit: g/dL, article: an}
    needs: lab.unit
    name: "{{ test }}"
    event: lab
    sql: SELECT e.visit, e.time FROM kind.lab AS e WHERE {{ concept(test.concept, "e") }} AND e.value {{ test.sql }}
    words:
      noun: &threshold "{{ test.article | default('a') }} {{ test }} {{ test.unit }}"
      none: no {{ plural(test, "results") }}
      repeated: '{{ plural(test, "results") }}'
      anchor: *threshold
    hint: &strict '"Above" and "below" are strict, and concern any recorded number.'
    weight: 2
    examples:
      - rows:
          lab: |
            visit | time       | item       | value | unit
            10    | 2105-03-01 | creatinine | 2     | mg/dl
            11    | 2105-03-01 | creatinine | 2.1   | mg/dl
            12    | 2105-03-01 | creatinine | 90    | umol/l
            13    | 2105-03-01 | potassium  | 3.4   | meq/l
        ask:
          - {test: creatinine above 2, answer: [11]}
          - {test: potassium below 3.5, answer: [13]}

  - id: vital_threshold
    for_each:
      test:
        - {name: heart rate above 100, concept: heart rate, sql: "> 100", unit: ""}
        - {name: heart rate above 120, concept: heart rate, sql: "> 120", unit: ""}
        - {name: heart rate below 60, concept: heart rate, sql: "< 60", unit: ""}
        - {name: respiratory rate above 24, concept: respiratory rate, sql: "> 24", unit: ""}
        - {name: systolic pressure below 90, concept: systolic blood pressure, sql: "< 90", unit: mmHg}
        - {name: systolic pressure above 160, concept: systolic blood pressure, sql: "> 160", unit: mmHg}
        - {name: MAP below 65, concept: mean arterial pressure, sql: "< 65", unit: mmHg}
        - {name: temperature above 38, concept: temperature, sql: "> 38", unit: °C}
    needs: vital.unit
    without: icu_stay  # most sources have vital signs only in the ICU
    name: "{{ test }}"
    event: vital
    timings: [early, after]
    sql: SELECT e.visit, e.time FROM kind.vital AS e WHERE {{ concept(test.concept, "e") }} AND e.value {{ test.sql }}
    words:
      noun: *threshold
      repeated: '{{ plural(test, "readings") }}'
    hint: *strict
    weight: 0.7
    examples:
      - rows:
          vital: |
            visit | time       | item       | value
            10    | 2105-03-01 | heart rate | 100
            11    | 2105-03-01 | heart rate | 101
        ask: [{test: heart rate above 100, answer: [11]}]

  - id: aki
    name: aki by creatinine
    event: lab
    timings: [early, after]
    sql: "{{ aki_events() }}"
    words:
      noun: AKI by KDIGO creatinine criteria
      did: met KDIGO creatinine criteria for AKI
      none: no AKI by KDIGO creatinine criteria
    hint: "{{ aki_hint() }} Each result that meets the definition is an AKI event at its own time."
    weight: 0.2  # one creatinine result without a number makes a cohort uncertain
    examples:
      - rows:
          admission: &two_admissions |
            patient | visit | time       | age
            1       | 10    | 2105-03-01 | 45
            2       | 20    | 2105-03-01 | 72
          lab: |
            patient | visit | time             | item       | value | unit
            1       | 10    | 2105-03-01 00:00 | creatinine | 0.9   | mg/dl
            1       | 10    | 2105-03-03 00:00 | creatinine | 1.2   | mg/dl
            2       | 20    | 2105-03-01 00:00 | creatinine | 0.9   | mg/dl
            2       | 20    | 2105-03-03 00:01 | creatinine | 1.2   | mg/dl
        ask: [{answer: [10]}]

  - id: suspected_infection
    name: suspected infections
    event: specimen
    timings: [early]
    sql: "{{ suspected_infections() }}"
    words:
      noun: a suspected infection
      none: no suspected infection
    hint: "{{ suspected_infection_hint() }}"
    weight: 0.3
    examples:
      - rows:
          admission: *two_admissions
          drug: |
            patient | visit | time             | item     | route
            1       | 10    | 2105-03-04 06:00 | cefepime | iv
            2       | 20    | 2105-03-04 06:01 | cefepime | iv
          specimen: |
            patient | visit | time             | item
            1       | 10    | 2105-03-01 06:00 | sputum
            2       | 20    | 2105-03-01 06:00 | sputum
        ask: [{answer: [10]}]

  - id: charlson
    for_each: {minimum: [3, 5, 7]}
    name: charlson {{ minimum }} or more
    sql: SELECT scores.visit FROM ({{ charlson_scores() }}) AS scores WHERE scores.score >= {{ minimum }}
    words: {noun: "a Charlson index of {{ minimum }} or more"}
    hint: "{{ charlson_hint() }}"
    weight: 0.3
    examples:
      - rows:
          admission: *two_admissions
          diagnosis: |
            patient | visit | icd_code
            1       | 10    | I50.9
            1       | 10    | I21.4
            2       | 20    | I10
        ask: [{minimum: 3, answer: [20]}]
