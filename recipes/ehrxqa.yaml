# A benchmark of EHRXQA's size and mix, over the sample hospital: 46,152 questions.
# The totals by modality and by split are EHRXQA's; each modality is divided in proportion.
# For the real records, add --source mimic-iv --data PATH --cxr PATH --imagenome PATH.
patients: 1200
exclude_templates: ["concept.*", "clinical.*"] # EHRXQA names only stored items
counts:
  image: {train: 12828, valid: 1833, test: 1705} # 16,366
  table: {train: 12955, valid: 1852, test: 1722} # 16,529
  image+table: {train: 10391, valid: 1485, test: 1381} # 13,257
