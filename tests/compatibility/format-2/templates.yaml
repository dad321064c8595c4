- id: stored.highest
  witness: {e: lab}
  slots: {patient: e.patient, item: e.item, window: {window: e}}
  question:
    - What was the highest {{ item }} of patient {{ patient }} {{ window }}?
  answer: number
  sql: |
    SELECT MAX(e.value), COUNT(DISTINCT e.unit) = 1 AS require_one_unit FROM kind.lab AS e
    WHERE e.patient = {{ patient }} AND e.item = {{ item }} AND {{ window }}
  examples:
    - rows:
        lab: |
          patient | time       | item   | value | unit
          1       | 2105-02-28 | sodium | 150   | mmol/l
          1       | 2105-03-01 | sodium | 140   | mmol/l
      ask: [{patient: 1, item: sodium, window: abs-month-in 2105-03, answer: [140]}]
