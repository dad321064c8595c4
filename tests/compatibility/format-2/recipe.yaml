source: map.yaml
data: raw
n: 100
templates: templates.yaml
wordings: wordings.yaml
wording_split: shared
paraphrase: stored-model
bank: bank.yaml
