# n2c2 2018 track 2: drugs, their attributes, reasons and adverse events. Negation is not marked.
entities:
  Drug: drug
  Strength: strength
  Dosage: dose
  Form: form
  Route: route
  Frequency: frequency
  Duration: duration
  Reason: problem
  ADE: problem
relations:
  Strength-Drug: strength
  Dosage-Drug: dose
  Form-Drug: form
  Route-Drug: route
  Frequency-Drug: frequency
  Duration-Drug: duration
  Reason-Drug: reason
  ADE-Drug: adverse_effect
complete: [drug, strength, dose, form, route, frequency, duration]
