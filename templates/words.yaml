# The phrases for each kind. A template prints one as `{{ kind.noun }}`. A phrase with {} takes an
# argument, as in `{{ kind.named(item) }}`. No phrase puts "a" or "an" before a value from the data.
#
#   noun, a_noun, nouns   an event: singular, singular with its article, and plural
#   items, an_item        what an item of the kind is: plural, and singular with its article
#   named                 an event of a given item, as the object of "have" or "after"
#   named_noun(s)         the same without an article, for use after "the first" or "how many"
#   did                   a question about a person and an item: "was {0} prescribed {1}"
#   ask_had               the same in other words: "did {0} have an order for {1}"
#   past                  the same as a statement: "{0} was prescribed {1}"
#   did_what              the end of a question that asks for the items: "was {} prescribed"
#   done_to               a participle phrase for the items, given a person: "prescribed to {}"
#   done                  the participle for the events: "written"
#   terse, terse_named    clinical shorthand for the events, and for an event of a given item
#   value, values         the measurement or dose of a given item; terse_value is its shorthand
#   in_units              an ending for a question about such a value, for a schema map to set
#   stay, place, end      for a kind with a duration: the whole period, its location, and its end
#
# For questions about many patients:
#
#   cohort_did, _had      two predicates for "patients", given an item: "were prescribed {}"
#   cohort_never          the negative predicate: "were never prescribed {}"
#   cohort_who, _with     two modifiers that follow "patients": "prescribed {}" and "on {}"
#   stays_with            a modifier that follows "stays": "where {} was prescribed"
#   cases                 another phrase for `named_nouns`: "orders for {}"
#   passive               the end of a question that starts "How many times": "was {} prescribed"
#   participle            the participle for the items: "prescribed"
#   index_event           the earlier of two events, as the object of "after": "a diagnosis of {}"
#   first_event           the same, where only the first one counts: "a new diagnosis of {}"
#
# A window tests the start of a stay, so the nouns for a stay refer to its start.
admission:
  noun: hospital admission
  a_noun: a hospital admission
  nouns: hospital admissions
  done: recorded
  terse: admissions
  stay: hospital stay
  place: the hospital
  end: hospital discharge
icu_stay:
  noun: ICU admission
  a_noun: an ICU admission
  nouns: ICU admissions
  done: recorded
  terse: ICU admissions
  stay: ICU stay
  place: the ICU
  end: ICU discharge
care_unit:
  noun: unit admission
  a_noun: a unit admission
  nouns: unit admissions
  items: care units
  an_item: a care unit
  named: an admission to {}
  named_noun: admission to {}
  named_nouns: admissions to {}
  did: was {0} admitted to {1}
  ask_had: was {0} admitted or transferred to {1}
  past: "{0} was admitted to {1}"
  did_what: was {} admitted to
  done_to: on record for {}
  done: recorded
  terse: units
  terse_named: admission to {}
  stay: care unit stay
  place: that unit
diagnosis:
  noun: diagnosis
  a_noun: a diagnosis
  nouns: diagnoses
  items: diagnoses
  an_item: a diagnosis
  named: a diagnosis of {}
  named_noun: diagnosis of {}
  named_nouns: diagnoses of {}
  did: was {0} diagnosed with {1}
  ask_had: did {0} have a diagnosis of {1}
  past: "{0} was diagnosed with {1}"
  did_what: did {} receive
  done_to: recorded for {}
  done: recorded
  terse: diagnoses
  terse_named: dx of {}
  cohort_did: were diagnosed with {}
  cohort_had: had a diagnosis of {}
  cohort_never: were never diagnosed with {}
  cohort_who: diagnosed with {}
  cohort_with: with {}
  stays_with: with a diagnosis of {}
  cases: cases of {}
  passive: was {} diagnosed
  participle: recorded
  index_event: a diagnosis of {}
  first_event: a new diagnosis of {}
procedure:
  noun: procedure
  a_noun: a procedure
  nouns: procedures
  items: procedures
  an_item: a procedure
  named: the procedure {}
  named_noun: "{}"
  named_nouns: "{} procedures"
  did: did {0} undergo {1}
  ask_had: did {0} have {1} done
  past: "{0} underwent {1}"
  did_what: did {} have
  done_to: performed on {}
  done: done
  terse: procedures
  terse_named: "{}"
  cohort_did: underwent {}
  cohort_had: had {}
  cohort_never: never had {}
  cohort_who: who underwent {}
  cohort_with: who had {}
  stays_with: involving {}
  cases: instances of {}
  passive: was {} performed
  participle: performed
  index_event: "{}"
  first_event: "{}"
drug:
  noun: prescription
  a_noun: a prescription
  nouns: prescriptions
  items: medications
  an_item: a prescribed drug
  named: a prescription for {}
  named_noun: "{} prescription"
  named_nouns: "{} prescriptions"
  did: was {0} prescribed {1}
  ask_had: did {0} have an order for {1}
  past: "{0} was prescribed {1}"
  did_what: was {} prescribed
  done_to: prescribed to {}
  done: written
  terse: meds
  terse_named: "{} order"
  value: "{} dose"
  values: "{} doses"
  terse_value: dose of {}
  in_units: ""
  cohort_did: were prescribed {}
  cohort_had: had {} ordered
  cohort_never: were never prescribed {}
  cohort_who: prescribed {}
  cohort_with: on {}
  stays_with: where {} was prescribed
  cases: orders for {}
  passive: was {} prescribed
  participle: prescribed
  first_event: a new {} order
lab:
  noun: lab test
  a_noun: a lab test
  nouns: lab tests
  items: lab tests
  an_item: a lab test
  named: a lab test for {}
  named_noun: "{} test"
  named_nouns: "{} tests"
  did: did {0} have {1} checked
  ask_had: did {0} have any {1} results
  past: "{0} had {1} checked"
  did_what: did {} have
  done_to: run for {}
  done: done
  terse: labs
  terse_named: "{} lab"
  value: "{} result"
  values: "{} results"
  terse_value: "{}"
  in_units: ""
  cohort_did: had their {} checked
  cohort_had: had {} measured
  cohort_who: who had {} checked
  cohort_with: who had {} measured
  stays_with: with {} results
  cases: "{} labs"
  passive: was the {} test run
  participle: ordered
vital:
  noun: vital sign reading
  a_noun: a vital sign reading
  nouns: vital sign readings
  items: vital signs
  an_item: a vital sign
  named: a reading of {}
  named_noun: "{} reading"
  named_nouns: "{} readings"
  did: did {0} have their {1} measured
  past: "{0} had their {1} measured"
  did_what: did {} have measured
  done_to: charted for {}
  done: charted
  terse: vitals
  terse_named: "{} check"
  value: "{} reading"
  values: "{} readings"
  terse_value: "{}"
  in_units: ""
weight:
  noun: weight measurement
  a_noun: a weight measurement
  nouns: weight measurements
  done: charted
  value: recorded weight
  values: recorded weights
  terse_value: weight
  in_units: ""
height:
  noun: height measurement
  a_noun: a height measurement
  nouns: height measurements
  done: charted
  value: recorded height
  values: recorded heights
  terse_value: height
  in_units: ""
intake:
  noun: fluid intake
  a_noun: a fluid intake
  nouns: fluid intakes
  items: fluids
  an_item: an item of fluid intake
  named: "{} intake"
  named_noun: "{} intake"
  named_nouns: "{} intakes"
  did: did {0} receive {1}
  ask_had: was {0} given {1}
  past: "{0} received {1}"
  did_what: did {} receive
  done_to: given to {}
  done: charted
  terse: fluids
  terse_named: "{} intake"
  value: "{} volume"
  values: "{} volumes"
  terse_value: "{} intake"
  in_units: ""
  cohort_did: received {}
  cohort_had: were given {}
  cohort_who: who received {}
  participle: given
output:
  noun: fluid output
  a_noun: a fluid output
  nouns: fluid outputs
  items: types of output
  an_item: a type of fluid output
  named: "{} output"
  named_noun: "{} output"
  named_nouns: "{} outputs"
  did: did {0} have {1} output charted
  ask_had: did {0} have any {1} output
  past: "{0} had {1} output charted"
  did_what: did {} have
  done_to: charted for {}
  done: charted
  terse: outputs
  terse_named: "{} output"
  value: "{} output"
  values: "{} outputs"
  terse_value: "{} output"
  in_units: ""
  cohort_did: had {} output recorded
  cohort_had: had {} output charted
  cohort_who: with documented {} output
  participle: charted
specimen:
  noun: microbiology specimen
  a_noun: a microbiology specimen
  nouns: microbiology specimens
  items: specimen types
  an_item: a type of microbiology specimen
  named: a specimen of {}
  named_noun: "{} specimen"
  named_nouns: "{} specimens"
  did: did {0} have {1} specimens sent
  ask_had: were any {1} samples collected from {0}
  past: "{0} had {1} specimens sent"
  did_what: did {} have sent to microbiology
  done_to: collected from {}
  done: sent
  terse: micro specimens
  terse_named: "{} sample"
  cohort_did: had {} specimens collected
  cohort_had: had {} samples sent to micro
  cohort_who: who had {} samples taken
  cases: "{} samples"
  passive: were {} specimens sent to micro
  participle: collected
microbiology_test:
  noun: microbiology test
  a_noun: a microbiology test
  nouns: microbiology tests
  items: microbiology tests
  an_item: a microbiology test
  named: "{} testing"
  named_noun: "{} test"
  named_nouns: "{} tests"
  did: did {0} have {1} testing
  ask_had: was {1} testing done for {0}
  past: "{0} had {1} testing"
  did_what: did {} have
  done_to: run for {}
  done: done
  terse: micro tests
  terse_named: "{}"
  cohort_did: had {} testing
  cohort_had: had {} testing done
  cohort_who: who had {} testing
  cases: "{} tests"
  passive: was {} testing ordered
  participle: ordered
organism:
  noun: positive culture
  a_noun: a positive culture
  nouns: positive cultures
  items: organisms
  an_item: an organism in a microbiology result
  named: a culture positive for {}
  named_noun: culture positive for {}
  named_nouns: cultures positive for {}
  did: did {0} test positive for {1}
  ask_had: did any of {0}'s cultures grow {1}
  past: "{0} tested positive for {1}"
  did_what: did {} test positive for
  done_to: isolated from {}
  done: reported
  terse: organisms
  terse_named: culture growing {}
  cohort_did: tested positive for {}
  cohort_had: had {} isolated
  cohort_who: who tested positive for {}
  cohort_with: with cultures positive for {}
  stays_with: with a positive culture for {}
  participle: isolated
allergy:
  noun: documented allergy
  a_noun: a documented allergy
  nouns: documented allergies
  items: allergies
  an_item: an allergy
  named: a documented allergy to {}
  named_noun: documented allergy to {}
  named_nouns: documented allergies to {}
  did: was {0} noted to be allergic to {1}
  ask_had: did {0} have {1} listed as an allergy
  past: "{0} was noted to be allergic to {1}"
  did_what: did {} have documented
  done_to: documented for {}
  done: noted
  terse: allergies
  terse_named: "{} allergy"
  cohort_did: had an allergy to {} recorded
  cohort_had: were documented as allergic to {}
  cohort_who: with an allergy to {} documented
  participle: reported
