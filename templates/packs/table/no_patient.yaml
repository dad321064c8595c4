# Questions that are not about patients.

- id: drug.routes
  scope: none
  witness: {e: drug}
  slots: {item: e.item}
  question:
    - By which routes have we prescribed {{ item }}?
    - List the routes of administration on our {{ item }} orders.
    - What routes have been used for {{ item }} prescriptions?
    - Routes ordered for {{ item }}?
    - Show me every route listed on prescriptions for {{ item }}.
    - Which routes of administration have been ordered for {{ item }}?
  hint: List every route that is recorded on a prescription for {{ item }}, for any patient.
  answer: list
  sql: SELECT DISTINCT e.route FROM kind.drug AS e WHERE e.item = {{ item }} AND e.route IS NOT NULL
  examples:
    - rows:
        drug: |
          patient | item    | route
          1       | heparin | sc
          2       | heparin | sc
          2       | heparin | iv
          3       | heparin |
          3       | aspirin | po
          3       | saline  |
      ask:
        - {item: heparin, answer: [iv, sc]}
        - {item: saline, answer: dropped}

- id: "{{ kind }}.price"
  for_each:
    kind:
      - {name: diagnosis, priced: "a diagnosis of {}"}
      - {name: procedure, priced: "{}"}
      - {name: drug, priced: "{}"}
      - {name: lab, priced: "the {} test"}
  scope: none
  witness: {e: "{{ kind }}"}
  slots: {item: e.item}
  question:
    - What is the cost of {{ kind.priced(item) }}?
    - Look up how much we charge for {{ kind.priced(item) }}.
    - How much does the hospital charge for {{ kind.priced(item) }}?
    - Charge for {{ kind.priced(item) }}?
    - What do we bill for {{ kind.priced(item) }}?
    - What is the price of {{ kind.priced(item) }}?
  hint:
    - Give the charge for a single {{ kind.named_noun(item) }}, not a total or the cost of a stay.
    - Every such {{ kind.noun }} has the same charge.
  answer: number
  sql: SELECT DISTINCT e.cost FROM kind.{{ kind }} AS e WHERE e.item = {{ item }}
  examples:
    - rows:
        "{{ kind }}": |
          patient | item | cost
          1       | x    | 12.5
          2       | x    | 12.5
          1       | y    | 3
          2       | y    | 4
      ask:
        - {item: x, answer: [12.5]}
        - {item: y, answer: dropped}  # the price is not unique

- id: abbreviation.meaning
  scope: none
  witness: {e: abbreviation}
  slots: {item: e.item}
  question:
    - What does "{{ item }}" stand for in the chart?
    - Spell out the chart abbreviation "{{ item }}".
    - What is "{{ item }}" short for in the chart?
    - Full name for "{{ item }}"?
    - I see "{{ item }}" on the flowsheet. What does it mean?
    - What is the full name of the chart item "{{ item }}"?
  hint: Give the full label of the dictionary item that has this abbreviation.
  answer: text
  sql: SELECT DISTINCT e.meaning FROM kind.abbreviation AS e WHERE e.item = {{ item }}
  examples:
    - rows:
        abbreviation: |
          item | meaning
          hr   | heart rate
          pt   | prothrombin time
          pt   | physical therapy
      ask:
        - {item: hr, answer: [heart rate]}
        - {item: pt, answer: dropped}
