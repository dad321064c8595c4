# The phrases of words.yaml and of the built-in maps in release 0.2.0. They give the first wording
# that a user's template had in that release, which is its key in a paraphrase bank. Never edit them.
words:
  admission:
    noun: hospital admission
    a_noun: a hospital admission
    nouns: hospital admissions
    terse: admits
    stay: hospital stay
    place: the hospital
    end: hospital discharge
  icu_stay:
    noun: ICU admission
    a_noun: an ICU admission
    nouns: ICU admissions
    terse: ICU admits
    stay: ICU stay
    place: the ICU
    end: ICU discharge
  care_unit:
    noun: care-unit admission
    a_noun: a care-unit admission
    nouns: care-unit admissions
    items: care units
    named: an admission to the unit "{}"
    named_noun: admission to the unit "{}"
    named_nouns: admissions to the unit "{}"
    did: was {0} admitted to the unit "{1}"
    done_to: entered by {}
    terse: units
    terse_named: admit to "{}"
    stay: care-unit stay
    place: that unit
  diagnosis:
    noun: diagnosis
    a_noun: a diagnosis
    nouns: diagnoses
    items: diagnoses
    named: a diagnosis of {}
    named_noun: diagnosis of {}
    named_nouns: diagnoses of {}
    did: was {0} diagnosed with {1}
    done_to: recorded for {}
    terse: dx
    terse_named: dx of {}
  procedure:
    noun: procedure
    a_noun: a procedure
    nouns: procedures
    items: procedures
    named: the procedure {}
    named_noun: '{} procedure'
    named_nouns: '{} procedures'
    did: did {0} undergo {1}
    done_to: performed on {}
    terse: procs
    terse_named: '{}'
  drug:
    noun: prescription
    a_noun: a prescription
    nouns: prescriptions
    items: drugs
    named: a prescription for {}
    named_noun: prescription for {}
    named_nouns: prescriptions for {}
    did: was {0} prescribed {1}
    done_to: prescribed to {}
    terse: meds
    terse_named: '{} rx'
    value: prescribed dose of {}
    values: prescribed doses of {}
    terse_value: '{} rx dose'
    in_units: ' (units as recorded)'
  lab:
    noun: lab test
    a_noun: a lab test
    nouns: lab tests
    items: lab tests
    named: a lab test for {}
    named_noun: '{} lab test'
    named_nouns: '{} lab tests'
    did: was {0} tested for {1}
    done_to: run for {}
    terse: labs
    terse_named: '{} lab'
    value: '{} result'
    values: '{} results'
    terse_value: '{} value'
    in_units: ''
  vital:
    noun: vital-sign reading
    a_noun: a vital-sign reading
    nouns: vital-sign readings
    items: vital signs
    named: a reading of {}
    named_noun: '{} reading'
    named_nouns: '{} readings'
    did: did {0} have their {1} measured
    done_to: charted for {}
    terse: vitals
    terse_named: '{} check'
    value: '{} reading'
    values: '{} readings'
    terse_value: '{}'
    in_units: ' (units as recorded)'
  weight:
    noun: weight measurement
    a_noun: a weight measurement
    nouns: weight measurements
    value: recorded weight
    values: recorded weights
    terse_value: weight
    in_units: ' (units as recorded)'
  height:
    noun: height measurement
    a_noun: a height measurement
    nouns: height measurements
    value: recorded height
    values: recorded heights
    terse_value: height
    in_units: ' (units as recorded)'
  intake:
    noun: fluid intake
    a_noun: a fluid intake
    nouns: fluid intakes
    items: intake items
    named: an intake of {}
    named_noun: intake of {}
    named_nouns: intakes of {}
    did: did {0} receive {1} as intake
    done_to: given to {}
    terse: intakes
    terse_named: '{} intake'
    value: intake volume of {}
    values: intake volumes of {}
    terse_value: '{} intake vol'
    in_units: ' (units as recorded)'
  output:
    noun: fluid output
    a_noun: a fluid output
    nouns: fluid outputs
    items: output types
    named: an output recorded as {}
    named_noun: '{} output'
    named_nouns: '{} outputs'
    did: did {0} have {1} output charted
    done_to: charted for {}
    terse: outputs
    terse_named: '{} output'
    value: '{} output volume'
    values: '{} output volumes'
    terse_value: '{} output vol'
    in_units: ' (units as recorded)'
  specimen:
    noun: microbiology specimen
    a_noun: a microbiology specimen
    nouns: microbiology specimens
    items: microbiology specimen types
    named: a specimen of type {}
    named_noun: '{} specimen'
    named_nouns: '{} specimens'
    did: did {0} have a specimen of type {1} sent to microbiology
    done_to: collected from {}
    terse: micro specimens
    terse_named: '{} specimen'
  microbiology_test:
    noun: microbiology test
    a_noun: a microbiology test
    nouns: microbiology tests
    items: microbiology tests
    named: the microbiology test {}
    named_noun: '{} microbiology test'
    named_nouns: '{} microbiology tests'
    did: did {0} get the microbiology test {1}
    done_to: run for {}
    terse: micro tests
    terse_named: '{} micro test'
  organism:
    noun: organism finding
    a_noun: an organism finding
    nouns: organism findings
    items: organisms
    named: a microbiology finding of {}
    named_noun: microbiology finding of {}
    named_nouns: microbiology findings of {}
    did: did {0} have {1} identified by microbiology
    done_to: identified in specimens from {}
    terse: organisms on micro
    terse_named: '{} on micro'
  allergy:
    noun: allergy entry
    a_noun: an allergy entry
    nouns: allergy entries
    items: allergies
    named: an allergy entry for {}
    named_noun: allergy entry for {}
    named_nouns: allergy entries for {}
    did: was {0} noted to be allergic to {1}
    done_to: noted for {}
    terse: allergies noted
    terse_named: '{} allergy entry'
maps:
  eicu:
    procedure:
      noun: treatment
      a_noun: a treatment
      nouns: treatments
      items: treatments
      named: the treatment {}
      named_noun: '{} treatment'
      named_nouns: '{} treatments'
  mimic-iii:
    care_unit:
      noun: intensive care placement
      a_noun: an intensive care placement
      nouns: intensive care placements
      items: intensive care units
