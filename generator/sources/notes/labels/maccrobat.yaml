# MACCROBAT: case reports. No label maps to `treats` or `reveals`, because none has that meaning.
# No type is `complete`: a drug or a problem inside a History span is not annotated separately.
entities:
  Medication: drug
  Sign_symptom: problem
  Disease_disorder: problem
  Diagnostic_procedure: test
  Therapeutic_procedure: treatment
  Dosage: dose
  Administration: route
  Frequency: frequency
  Duration: duration
  Lab_value: value
  Biological_structure: site
  Severity: severity
  Distance: size
  Area: size
  Shape: appearance
  Color: appearance
  Texture: appearance
  Detailed_description: detail
  Date: date
  Age: age
  Sex: sex
  History: history
  Family_history: family_history
  Coreference: reference
  Activity: other
  Biological_attribute: other
  Clinical_event: other
  Height: other
  Mass: other
  Nonbiological_location: other
  Occupation: other
  Other_entity: other
  Other_event: other
  Outcome: other
  Personal_background: other
  Qualitative_concept: other
  Quantitative_concept: other
  Subject: other
  Time: other
  Volume: other
  Weight: other
relations:
  MODIFY: [dose, route, frequency, duration, value, site, severity, size, appearance, lasts, detail]
  SUB_PROCEDURE: [includes, regimen, step]
  CAUSE: [causes, leads_to]
  IDENTICAL: same
  OVERLAP: together
  BEFORE: before
  AFTER: before
  CO-OCCURRENCE: ignore
head_second: [MODIFY, SUB_PROCEDURE, AFTER]
attributes:
  POLARITY POS: present
  POLARITY NEG: negated
  POLARITY MAYBE_POS: possible
  POLARITY UNCERTAIN: possible
  POLARITY MAYBE_NEG: unclear
  TREND: ignore
