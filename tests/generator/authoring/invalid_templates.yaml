# Each comment gives the severity, and a fragment of the message, that lint must report for its line.
- id: kind
  witness: {e: labs} # error: no map has the kind 'labs'. Did you mean 'lab'?
  question: Q1?
  answer: count
  sql: SELECT 1
- id: role
  question: Q2?
  answer: count
  sql: |
    SELECT COUNT(*) FROM kind.lab AS e
    WHERE e.vaule > 1 -- # error: Did you mean 'value'?
- id: keys
  witnes: {e: lab} # error: unknown key 'witnes'. Did you mean 'witness'?
  question:
    - Labs: how many? # error: Put it in quotes
  answer: count
  sql: SELECT 3
- id: four_errors
  witness: {e: lab}
  slots: &item {item: e.item}
  question:
    - Q4 {{ item }}?
    - Q4 {{ itme }} again? # error: 'itme' is not a slot. Did you mean 'item'?
  answer: integer # error: unknown answer 'integer'
  balance_by: [iten] # error: 'iten' is not a slot
  sql: SELECT COUNT(*) FROM kind.lab AS e WHERE e.item = '{{ item }}' # error: inside quotes
- id: table
  question: Q5?
  answer: count
  sql: SELECT COUNT(*) FROM admission # error: Did you mean "admissions"?
- id: column
  question: Q6?
  answer: count
  sql: |
    SELECT COUNT(*) FROM admissions
    WHERE admit_time IS NULL -- # error: "admittime"
- id: slot_only_in_sql
  witness: {e: lab}
  slots: *item
  question: Q7?
  answer: text
  sql: SELECT {{ item }} # error: 'item' is in the SQL but not the question
- id: slot_only_in_question
  witness: {e: lab}
  slots: *item
  question: Q8 {{ item }}?
  answer: count
  sql: SELECT 8 # error: 'item' is in the question but not the SQL
- id: hidden_patient
  witness: {e: {sql: SELECT subject_id FROM patients}}
  slots: {who: e.subject_id} # error: select it AS patient
  question: Q9 {{ who }}?
  answer: count
  sql: SELECT {{ who }}
- id: no_sqlite_form
  question: Q10?
  answer: number
  sql: SELECT MEDIAN(age) FROM admissions # error: has no SQLite form
- id: fails_on_sqlite
  question: Q11?
  answer: count
  sql: SELECT damerau_levenshtein('a', 'bcd') # error: fails on sqlite
- id: plain_times
  question: Q12?
  answer: number
  sql: SELECT MAX(dischtime - admittime) FROM admissions # error: cannot add or subtract times
- id: article
  witness: {e: drug}
  slots: *item
  question: How often was a {{ item }} order written? # error: "a {item}" reads wrongly
  answer: count
  sql: SELECT COUNT(*) FROM kind.drug AS e WHERE e.item = {{ item }}
- id: same_sql # error: the same as that of 'article'
  witness: {e: drug}
  slots: {drug: e.item}
  question: Q14 {{ drug }}?
  answer: count
  sql: select count(*) from kind.drug d where d.item = {{ drug }}
- {id: patients, question: "How many?", answer: count, sql: SELECT COUNT(*) FROM patients}
- {id: stays, question: "How many?", answer: count, sql: SELECT COUNT(*) FROM icustays} # error: 'patients' (
- {id: stays, question: Q17, answer: count, sql: SELECT 17} # error: the id 'stays' is also used
- id: examples
  question: Q18?
  answer: count
  sql: SELECT COUNT(*) FROM kind.lab AS e
  examples:
    - rows: &two {lab: "patient\n1\n1"}
      ask:
        - {answer: [2]}
        - {answer: [1]} # error: expected [1], but generation gives [2]
    - rows: *two
      ask: [{answr: [2]}] # error: Did you mean 'answer'?
    - rows: {labs: "patient\n1"} # error: unknown kind 'labs'
      ask: [{answer: [0]}]
- id: witness_without_time
  witness: {e: {sql: SELECT subject_id AS patient FROM patients}} # error: no column 'time'
  slots: {window: {window: e}}
  question: Q19 {{ window }}?
  answer: count
  sql: SELECT COUNT(*) FROM kind.lab AS e WHERE {{ window }}
- id: compared_too_early
  witness: {e: lab}
  slots: *item
  question: Q20 {{ item }} {{ "salt" if item == "sodium" }}? # error: cannot compare it
  answer: text
  sql: SELECT {{ item }}
- id: no_witness # warning: the data have no row
  witness: {e: {kind: lab, where: "e.item = 'no such lab'"}}
  slots: *item
  question: Q21 {{ item }}?
  answer: count
  sql: SELECT LENGTH({{ item }})
- id: unsupported_kind
  question: Q22?
  answer: count
  sql: SELECT COUNT(*) FROM kind.allergy AS e # warning: not run on this database

- id: untraceable_mean
  question: What is the mean of the distinct ages?
  answer: number
  sql: SELECT AVG(v) FROM (SELECT DISTINCT e.age AS v FROM kind.admission AS e) AS d # warning: --min-support does not apply
