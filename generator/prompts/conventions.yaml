# The sentences of conventions.md, in order. The file must stay within 400 words, so define a term
# that only one family uses in that family's `hint`.
#
# A sentence is included if all of its conditions hold:
#   modalities   the data set has a question of one of these. The default is those about tables
#   filters      a question has a time filter whose tag matches one of these globs
#   templates    a question is from a built-in template whose id matches one of these globs
#   if, unless   this fact about the database is true, or is false
# A sentence is also left out if a {fact} in it is empty. database_facts.py defines the facts.

- text: The current time is {now}.
- text: Names are stored in lower case.
  modalities: [table, image, image+table, table+note]
  if: is_lower_case
- text: A name in a question is one whole stored name, ignoring case, unless the hint defines it.
- text: A clinical term, such as a drug class, covers all its stored names.
  templates: [concept.*, clinical.*, composed.*]
- text: Values are in their recorded units.
  templates: ["*"]
- text: An event's or stay's time is its start.
- text: "Only dates are recorded for: {day_kinds}."
- text: "The admission's time is used for: {visit_kinds}."
- text: Years, months and days are calendar periods.
  filters: [abs-*, mix-*, rel-*-this, rel-year-last, rel-month-last, rel-day-last]
- text: '"Since X" includes X; "before X" excludes it.'
  filters: [abs-*-since, abs-*-until]
- text: '"Past N days" and "N days ago" count back from the current time, as do months and years.'
  filters: [rel-*-since, rel-*-until]
- text: Events belong to stays by id, not by time.
  filters: [rel-hosp-*, rel-icu-*, within-hosp]
- text: As a period, the "last" stay is the latest that has ended; the "current" one has no end time.
  filters: [rel-hosp-*, rel-icu-*]
- text: First, second and last are ranks by time, within the period; tied events are all included.
  filters: [exact-first, exact-last, exact-second*]
- text: '"Top n" ranks by number of events, and includes every item that fewer than n others outrank.'
  templates: ["*.top*"]
- text: Counts of events count rows; counts of patients are distinct. Lists have each name once.
  templates: ["*"]
- text: "Count distinct ids for: {event_ids}."
  templates: ["*specimen*", "*microbiology_test*", clinical.*, composed.*]
- text: Durations are elapsed time, with a fraction. Nothing is rounded.
  templates: ["*"]
- text: Percentages run from 0 to 100.
  templates: ["*.percentile", "*_rate", "*mortality", "*.survival*", "*share*", clinical.*, composed.*]
- text: Age is at admission.
  templates: ["*_age*", "*.percentile", clinical.*, composed.*]
- text: With two events, the period applies to the earlier; "after" means strictly later.
  modalities: [table]
  filters: [within-*]
- text: Every named unit in `{care_unit_table}` is a care unit, including the emergency department.
  if: has_emergency_unit
  templates: ["*care_unit*"]
- text: Only named units in `{care_unit_table}` are care units; none is named emergency department.
  unless: has_emergency_unit
  templates: ["*care_unit*"]
- text: Each row of `{cost_table}` is one charge, joined to its event by {cost_join_columns}.
  templates: ["*cost*", "*price*"]
- text: >-
    Each row of `tb_cxr` is one chest X-ray (study). `func_vqa(question, study_id)` accepts "Does
    the image show LABEL [in the REGION]?", with "any GROUP" for a group; "Which GROUP does the
    image show [in the REGION]?"; and "Which regions show LABEL?". A list gives one row per name.
  modalities: &images [image, image+table, vqa]
- text: A finding implies its parent findings, and the regions that contain its region.
  modalities: *images
  if: has_regions
- text: Answers about a note quote it, once for each distinct entity.
  modalities: [note]
  templates: ["*"]
- text: Names in `note_entities` and `note_relations` keep the note's capitals.
  modalities: [note]
- text: >-
    A relation's head is the drug, test, treatment, whole or cause; its tail is the attribute,
    problem, part or effect.
  modalities: [note]
  if: has_note_relations
- text: Yes is 1 and no is 0.
  modalities: [table, image, image+table, vqa, note, table+note]
