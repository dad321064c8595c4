# A compositional split of composed templates, over the sample hospital. Some pairs of criteria are
# only in the valid and test splits, and every single criterion is in train.
patients: 600
templates: "composed.*"
composed: 1000
hold_out_combinations: 0.2
n: 20000
