- template: stored.highest
  model: stored-model
  original: What was the highest {item} of patient {patient} {window}?
  accepted:
  - How high did the {item} of patient {patient} go {window}?
  finished_for: 6
