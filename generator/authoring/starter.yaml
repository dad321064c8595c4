# A template generates many questions, each with its SQL and its answer.
# docs/reference/template-language.md describes every key.
#   ehrqa templates preview FILE
#   ehrqa templates lint FILE
#   ehrqa generate --templates FILE -o out

# Each value under for_each defines one template, so the id must contain the variable.
- id: "NAME.{{ kind }}.days_measured"
  for_each: {kind: [lab, vital]}

  # A witness is a row sampled from the data. The slots take their values from it, so that most
  # questions have an answer.
  witness: {e: "{{ kind }}"}
  slots:
    patient: e.patient
    item: e.item
    window: {window: e} # "in March 2105", "during their first hospital stay", or nothing

  # Every wording must use every slot. With three or more, every third is held out of train.
  question:
    - On how many different days was {{ item }} measured for patient {{ patient }} {{ window }}?
    - Count the calendar days on which patient {{ patient }} had {{ item }} measured {{ window }}.
    - "{{ window }}, on how many dates was {{ item }} recorded for patient {{ patient }}?"

  # boolean, count, number, text, time, list, ranking or table
  answer: count

  # One SELECT in DuckDB's dialect. kind.lab and e.item become the database's own tables and
  # columns, and plain tables work too. Do not quote a slot: its value is quoted already.
  sql: |
    SELECT COUNT(DISTINCT DATE_TRUNC('day', e.time))
    FROM kind.{{ kind }} AS e
    WHERE e.patient = {{ patient }} AND e.item = {{ item }} AND {{ window }}

  # Derive these answers from the question, never from the SQL. lint tests the SQL against them.
  examples:
    - rows:
        "{{ kind }}": |
          patient | time             | item
          1       | 2105-02-28 23:59 | alpha
          1       | 2105-03-01 00:00 | alpha
          1       | 2105-03-01 18:00 | alpha
          1       | 2105-03-02 09:00 | beta
          2       | 2105-03-03 09:00 | alpha
      ask:
        - {patient: 1, item: alpha, answer: [2]}
        - {patient: 1, item: alpha, window: abs-month-in 2105-03, answer: [1]}
