# EHRSQL's design (Lee et al., 2022) on MIMIC-III, at about its size. Give the files with --data.
source: mimic-iii
patients: 1000
shuffle_values: true
modality: table
counts: {train: 9300, valid: 1100, test: 1800}
# Unanswerable questions are held out of training.
unanswerable: {valid: 0.33, test: 0.33}
exclude_templates: ["concept.*", "clinical.*"] # EHRSQL names only stored items
