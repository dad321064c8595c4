# The kinds that are added to a source with chest X-rays. Only generation can read the tables in
# the `labels` schema; a published query cannot.
study:
  table: tb_cxr
  <<: &of_a_study
    patient: subject_id
    visit: hadm_id
    time: studydatetime
    study: study_id
    image: image_id
    position: studyorder
  view: viewposition
  file: image_path
film:
  table: labels.studies
  <<: *of_a_study
  view: viewposition
  sex: gender
  heart_ratio: ct_ratio
  mediastinum_ratio: mt_ratio
# The findings that are present. The roles `region`, `category` and `abnormal` exist only if the
# source labels every finding in every region.
finding:
  table: labels.findings
  <<: *of_a_study
  item: finding
  region: region
  category: category
  abnormal: abnormal
# Whole-image labels, present or absent. A finding without a row is unknown.
verdict:
  table: labels.verdicts
  <<: *of_a_study
  item: finding
  present: present
# A finding that the report affirms but that has no row of `finding`. It is not known to be absent.
# Without an item and a category, it is an abnormality that the report does not name.
uncertain_finding:
  table: labels.uncertain_findings
  <<: *of_a_study
  item: finding
  category: category
label: {table: labels.vocabulary, item: finding, category: category}
pair: {table: labels.pairs, region: region, item: finding, category: category}
