# DrugEHRQA's nine question types (`need`), answered from an admission's prescriptions and its note.
#
# Three rules merge the two answers:
#   1. If only one source has an answer, use it.
#   2. If the answers overlap, use their intersection.
#   3. Otherwise prefer the table, but prefer the note for reasons and for the drugs for a problem.
# A value has weight 2 in the preferred source and 1 in the other. Selecting the values with the
# highest total weight implements all three rules.
macros: |
  {% import "notes/entities.j2" as imported with context %}{% set spans = imported %}

  {% macro noted(attribute, more="") %}
  FROM kind.note_drug AS n WHERE n.visit = {{ visit }} AND n.attribute = '{{ attribute }}' {{ more }}
  {% endmacro %}
  {% macro drugs_for() %}SELECT DISTINCT n.item {{ noted("reason", "AND n.text = " ~ item) }}{% endmacro %}

  {# For each `need`: the note rows that answer it, and a query on each source. #}
  {% macro note_rows() %}
  {% if need == "all_drugs" %}{{ noted("drug") }}
  {% elif need == "drugs_for_problem" %}{{ noted("drug", "AND n.item IN (" ~ drugs_for() ~ ")") }}
  {% elif need == "doses_for_problem" %}{{ noted("dose", "AND n.item IN (" ~ drugs_for() ~ ")") }}
  {% else %}{{ noted(need, "AND n.item = " ~ item) }}{% endif %}
  {% endmacro %}
  {% macro columns() %}{{ "drug, dose" if need == "doses_for_problem" else "answer" }}{% endmacro %}
  {% macro from_note(weight="") %}
  SELECT DISTINCT {{ "n.item AS drug, n.text AS dose" if need == "doses_for_problem" else "n.text AS answer" }}
    {{ weight }} {{ note_rows() }}
  {% endmacro %}
  {% macro from_table(weight="") %}
  {% if need == "doses_for_problem" %}
  SELECT DISTINCT p.item AS drug, p.dose_text AS dose {{ weight }} FROM kind.drug AS p
  WHERE p.visit = {{ visit }} AND p.dose_text IS NOT NULL AND p.item IN ({{ drugs_for() }})
  {% else %}
  SELECT DISTINCT p.{{ need.role }} AS answer {{ weight }} FROM kind.drug AS p WHERE p.visit = {{ visit }}
  {% if need != "all_drugs" %}AND p.item = {{ item }} AND p.{{ need.role }} IS NOT NULL{% endif %}
  {% endif %}
  {% endmacro %}

  {% macro merge_answers(table, note) %}
  SELECT {{ columns() }}, SUM(weight) AS weight, RANK() OVER (ORDER BY SUM(weight) DESC) AS rnk
  FROM ({{ from_table(", " ~ table ~ " AS weight") }} UNION ALL {{ from_note(", " ~ note ~ " AS weight") }}) AS sources
  GROUP BY {{ columns() }}
  {% endmacro %}
shared:
  about: &about
    modality: table+note
    cap: {per: [visit], at_most: 12}
  compared: &compared
    note_id: {slot: note}
    need: {text: "{{ need }}"}
    table_answer: {sql: "{{ from_table() }}"}
    note_answer: {sql: "{{ from_note() }}"}
    agreement:
      one: true
      sql: |
        SELECT CASE
          WHEN MIN(weight) = 3 THEN 'agree'
          WHEN MIN(weight) = 1 AND MAX(weight) = 2 THEN 'conflict'
          ELSE 'complement'
        END FROM ({{ merge_answers(2, 1) }}) AS merged
    evidence: {sql: "{{ spans.evidence('n.entity', note_rows()) }}", order_by: [start, end]}
    difficulty: {text: medium}
  # Prescriptions do not record reasons, and a stay's diagnoses are not linked to individual drugs.
  note_only: &note_only
    <<: *compared
    table_answer: {sql: SELECT 1 WHERE false}
    agreement: {text: complement}
  a_reason: &a_reason
    <<: *about
    witness:
      n:
        kind: note_drug
        where: n.attribute = 'reason' AND n.askable = 1 AND {{ spans.is_noun_phrase("n.text") }}
    slots: {visit: n.visit, note: n.note, item: n.text}
  rows: &rows
    drug: |
      patient | visit | item     | strength   | form | route | dose_text | duration_text
      1       | 10    | warfarin | 5mg tablet | tab  | po    | 5 mg      | 3 days
      1       | 10    | warfarin | 2mg tablet | tab  | ng    | 2 mg      | 1 day
      1       | 10    | heparin  | 25000 unit | bag  | iv    | 900 unit  | 2 days
      1       | 10    | senna    | 8mg tablet | tab  | po    | 8 mg      | 4 days
      1       | 10    | morphine |            |      |       | 2 mg      |
      1       | 11    | warfarin | 1mg tablet | cap  | pr    | 1 mg      | 9 days
    note_drug: |
      patient | visit | note | item     | attribute | text
      1       | 10    | A    | warfarin | drug      | warfarin
      1       | 10    | A    | warfarin | strength  | 5mg tablet
      1       | 10    | A    | warfarin | form      | tab
      1       | 10    | A    | warfarin | route     | po
      1       | 10    | A    | warfarin | route     | sublingual
      1       | 10    | A    | warfarin | dose      | 5 mg
      1       | 10    | A    | warfarin | duration  | for 90 days
      1       | 10    | A    | warfarin | reason    | clot
      1       | 10    | A    | warfarin | reason    | valve
      1       | 10    | A    | heparin  | drug      | heparin
      1       | 10    | A    | heparin  | reason    | clot
      1       | 10    | A    | morphine | drug      | morphine
      1       | 10    | A    | morphine | dose      | 4 mg
      1       | 10    | A    | morphine | route     | iv
      1       | 10    | A    | morphine | reason    | pain
      1       | 10    | A    | arnica   | drug      | arnica
      1       | 11    | B    | aspirin  | drug      | aspirin
      1       | 11    | B    | aspirin  | reason    | clot

families:
  - <<: *about
    id: table_note.all_drugs
    # The answer is the overlap, as in rule 2. The wordings say so, and the other rules do not apply.
    for_each: {need: [{name: all_drugs, role: item}]}
    witness: {d: drug_name}
    slots: {visit: d.visit, note: d.note}
    question:
      - Which drugs appear in both the orders and the note for admission {{ visit }}?
      - What medications do the prescriptions and the note for admission {{ visit }} have in common?
      - Which meds ordered during admission {{ visit }} are also in the note?
      - "Admission {{ visit }}: meds in both the orders and the note?"
      - Compare the orders with the note for admission {{ visit }} and list the drugs that match.
      - For admission {{ visit }}, which prescribed drugs does the note confirm?
    hint: A drug must have the same name in both, and the note must report it as taken or prescribed.
    answer: list
    require:
      every_match_known: >-
        NOT EXISTS (SELECT 1 FROM kind.drug_name AS u WHERE u.visit = {{ visit }} AND u.in_note IS NULL)
    sql: SELECT answer FROM ({{ merge_answers(2, 1) }}) AS merged WHERE weight = 3
    fields: {<<: *compared, logical_form: {text: "merge(Drug(?))"}}
    examples:
      - rows:
          <<: *rows
          drug_name: |
            patient | visit | note | item     | in_table | in_note
            1       | 10    | A    | senna    | 1        | 0
            1       | 11    | B    | warfarin | 1        | 0
        ask:
          - {visit: 10, note: A, answer: [warfarin, heparin, morphine], fields: {agreement: complement}}
          - {visit: 11, note: B, answer: dropped}  # no drug is in both
      - rows:
          <<: *rows
          drug_name: |
            patient | visit | note | item     | in_table | in_note
            1       | 10    | A    | warfarin | 1        | 1
            1       | 10    | A    | senna    | 1        |
        ask: [{visit: 10, note: A, answer: dropped}]  # the note may or may not affirm senna

  - <<: *about
    id: table_note.{{ need }}
    for_each:
      need:
        - {name: strength, role: strength, noun: strength, meaning: product strength,
           ask: "what strength of {} was used", other: "what strength of {} did the patient get"}
        - {name: form, role: form, noun: dosage form, meaning: dosage form,
           ask: "what form of {} did the patient get", other: "what formulation of {} was used"}
        - {name: route, role: route, noun: route, meaning: route,
           ask: "what route was used for {}", other: "by what route did the patient get {}"}
        - {name: dose, role: dose_text, noun: dose, meaning: "dose, as text with its unit,",
           ask: "what dose of {} was given", other: "what was the {} dose"}
        - {name: duration, role: duration_text, noun: duration, meaning: "duration, as text with its unit,",
           ask: "how long was the patient on {}", other: "how long was the course of {}"}
    # A name such as "dextrose 50%" or "nicotine patch" states its own strength or form.
    witness:
      d:
        kind: drug_name
        where: |
          d.askable = 1
          {% if need in ("strength", "form") %}AND NOT REGEXP_MATCHES(d.item, '\d ?(%|m?g\b)'){% endif %}
          AND NOT EXISTS (
            SELECT 1 FROM kind.note_drug AS n
            WHERE n.item = d.item AND n.attribute = '{{ need }}' AND {{ spans.has_words("n.item", "n.text") }})
    slots: {visit: d.visit, note: d.note, item: d.item}
    question:
      - What {{ need.noun }} do the orders and the note show for {{ item }} in admission {{ visit }}?
      - What is the reconciled {{ need.noun }} for {{ item }} in admission {{ visit }}?
      - Based on the orders and the note, {{ need.ask(item) }} during admission {{ visit }}?
      - "Admission {{ visit }}: {{ item }} {{ need.noun }} per orders and note?"
      - Reconcile the {{ item }} {{ need.noun }} between the orders and the note for admission {{ visit }}.
      - "Check the orders and the note for admission {{ visit }}: {{ need.other(item) }}?"
    hint: >-
      Give every {{ need.meaning }} that the prescriptions and the note share. If they share none, give
      those of the prescriptions, or those of the note if the prescriptions have none.
    answer: list
    sql: SELECT answer FROM ({{ merge_answers(2, 1) }}) AS merged WHERE rnk = 1
    fields: {<<: *compared, logical_form: {text: "merge(Drug({{ item }}).{{ need }})"}}
    examples:
      - rows: *rows
        ask:
          - {when: need == "strength", visit: 10, note: A, item: warfarin, answer: [5mg tablet],
             fields: {agreement: complement}}
          - {when: need == "form", visit: 10, note: A, item: warfarin, answer: [tab], fields: {agreement: agree}}
          - {when: need == "form", visit: 10, note: A, item: senna, answer: [tab],
             fields: {agreement: complement, note_answer: []}}
          - {when: need == "route", visit: 10, note: A, item: warfarin, answer: [po]}
          - {when: need == "route", visit: 10, note: A, item: morphine, answer: [iv],
             fields: {agreement: complement, table_answer: []}}
          - {when: need == "dose", visit: 10, note: A, item: morphine, answer: [2 mg],
             fields: {agreement: conflict, table_answer: [2 mg], note_answer: [4 mg]}}
          - {when: need == "duration", visit: 10, note: A, item: warfarin, answer: [3 days, 1 day],
             fields: {agreement: conflict}}
          - {visit: 10, note: A, item: arnica, answer: dropped}

  - <<: *about
    id: table_note.reason
    for_each: {need: [reason]}
    needs: drug
    witness: {d: {kind: drug_name, where: d.askable = 1}}
    slots: {visit: d.visit, note: d.note, item: d.item}
    question:
      - Why was the patient given {{ item }} during admission {{ visit }}?
      - What did the patient take {{ item }} for in admission {{ visit }}?
      - What was the indication for {{ item }} during admission {{ visit }}?
      - "Admission {{ visit }}: reason for {{ item }}?"
      - Look up why the patient needed {{ item }} in admission {{ visit }}.
      - Why was the patient on {{ item }} during admission {{ visit }}?
    hint: Give every reason in the admission's note. Prescriptions record no reasons.
    answer: list
    sql: "{{ from_note() }}"
    fields:
      <<: *note_only
      difficulty: {text: easy}
      logical_form: {text: "merge(Drug({{ item }}).reason)"}
    examples:
      - rows: *rows
        ask:
          - {visit: 10, note: A, item: warfarin, answer: [clot, valve], fields: {table_answer: []}}
          - {visit: 10, note: A, item: senna, answer: dropped}

  - <<: *a_reason
    id: table_note.drugs_for_problem
    for_each: {need: [drugs_for_problem]}
    needs: drug
    question:
      - Which drugs were given for {{ item }} during admission {{ visit }}?
      - What was prescribed for {{ item }} in admission {{ visit }}?
      - What meds did the patient get for {{ item }} during admission {{ visit }}?
      - "Admission {{ visit }}: meds for {{ item }}?"
      - List the medications used to treat {{ item }} in admission {{ visit }}.
      - During admission {{ visit }}, what was the patient taking for {{ item }}?
    hint: Give every drug for which the admission's note has this reason.
    answer: list
    sql: "{{ drugs_for() }}"
    fields:
      <<: *note_only
      difficulty: {text: easy}
      logical_form: {text: "merge(Drug(?) reason Problem({{ item }}))"}
    examples:
      - rows: *rows
        ask:
          - {visit: 10, note: A, item: clot, answer: [warfarin, heparin]}
          - {visit: 11, note: B, item: pain, answer: dropped}

  - <<: *a_reason
    id: table_note.doses_for_problem
    for_each: {need: [doses_for_problem]}
    question:
      - Which drugs were given for {{ item }} during admission {{ visit }}, and at what doses?
      - What are the reconciled medications and doses for {{ item }} in admission {{ visit }}?
      - What did the patient get for {{ item }} during admission {{ visit }}, and how much?
      - "Admission {{ visit }}: meds and doses for {{ item }}?"
      - "Check the orders and the note for admission {{ visit }}: what was given for {{ item }}, at what dose?"
      - List the drugs and doses used for {{ item }} during admission {{ visit }}.
    hint: >-
      The drugs are those for which the note has this reason. Give two columns: the drug, and the dose as
      text with its unit. Give the pairs that the prescriptions and the note share. If they share none,
      give those of the note, or those of the prescriptions if the note has none.
    answer: table
    require:
      unambiguous_drugs: >-
        NOT EXISTS (SELECT 1 FROM kind.drug_name AS u
          WHERE u.visit = {{ visit }} AND u.askable = 0 AND u.item IN ({{ drugs_for() }}))
    sql: |
      SELECT drug, dose,
        COUNT(DISTINCT drug) OVER () = (SELECT COUNT(*) FROM ({{ drugs_for() }}) AS indicated_drugs) AS require_every_drug
      FROM ({{ merge_answers(1, 2) }}) AS merged WHERE rnk = 1
    fields:
      <<: *compared
      difficulty: {text: hard}
      logical_form: {text: "merge((Drug(?) reason Problem({{ item }})).[name, dose])"}
    examples:
      - rows:
          <<: *rows
          drug_name: |
            patient | visit | note | item     | askable
            1       | 10    | A    | warfarin | 0
        ask: [{visit: 10, note: A, item: valve, answer: dropped}]
      - rows:
          <<: *rows
          drug_name: |
            patient | visit | note | item     | askable
            1       | 10    | A    | warfarin | 1
        ask:
          - {visit: 10, note: A, item: valve, answer: [[warfarin, 5 mg]], fields: {agreement: complement}}
          - {visit: 10, note: A, item: pain, answer: [[morphine, 4 mg]], fields: {agreement: conflict}}
          - {visit: 10, note: A, item: clot, answer: dropped}  # the intersection would omit heparin
