# Which items questions ask about. A model wrote these rules. They never change an answer.
#
#   kinds           the kinds to which a rule applies; the default is all
#   names           whole names, ignoring case
#   patterns        regular expressions, searched in the lower-case name
#   weight          the factor on the chance of being asked about; with 0, the item never is
#   cohort_weight   the factor in a question about a cohort or about several events, if it differs
- description: Placeholders
  weight: 0
  names: [other, others, unknown, unspecified, generic, n/a, none, misc, misc., miscellaneous,
    no matching concept, not specified]
- description: Truncated names, quoted remarks, and names with a system's markers
  weight: 0
  patterns: ['\.\.\.$', '^["“].*["”]$', '\\$', '\w_$', '^\*', '\[removed\]']
- description: Containers and diluents
  kinds: [drug, intake]
  weight: 0
  names: [solution, soln, soln., vial, bag, amp, ampule, bottle, piggyback, carrier, diluent, premix,
    epidural bag, cassette, sw, adde, ny, iso-osmotic dextrose, iso-osmotic sodium chloride]
  patterns: ['^syringe\b']
- description: Totals and form fields that name no fluid
  kinds: [intake, output]
  weight: 0
  names: [oral, po, po ., po -, p.o., i.v., tap, ct, pre-admission, iv other, iv admix]
  patterns:
    - '^othe?r ?(?:in|intake|output|meds)(?:total)?$'
    - '^(?:volume|flush volume)(?: given| infused| in)? \(?ml\)?$'
    - '^(\w+(?:[ -]\w+)*) (?:out )?\1\b'  # a group's name before the same name: "stool out stool"
    - '_[a-z]+$'
- description: Internal codes, and entries about the specimen or the ventilator
  kinds: [lab]
  weight: 0
  names: [intubated, ventilator, vent other, assist/control, oxygen, rfxldlm, wbcp, arch-1, ee2,
    problem specimen, young cells]
  patterns:
    - '^[a-z]$'
    - '^(?:hpe|stx|utx|pan|x?ucu)\d*\b'
    - '\bu?hold\b|\bheld\b'
    - '\bspecimen type\b|^voided specimen|^length of \w+ collection|\bcollection time\b'
    - '^(?:hemolysis|icterus|lipemia) index$'
    - '^(?:other|other cells?|miscellaneous|plasma)(?: \(.*)?$|, other\b'
- description: Report headings that are not tests
  kinds: [microbiology_test]
  weight: 0
  names: [fungi, tissue, bacteria, isolate]
- description: Administrative codes, which are ICD's chapter on factors that influence health status
  kinds: [diagnosis]
  weight: 0.1
  cohort_weight: 0
  patterns:
    - '^(?:personal |family )?history\b|^long.term \(current\)|^long.term use|\bdrug therapy$'
    - '(?<!mental )(?<!mal )\bstatus(?: \[.*\])?$|^status (?:post|of)\b|^s/p\b'
    - '^do not resuscitate|\bdnr\b'
    - '^(?:presence|(?:other )?acquired absence) of\b|\breplaced by\b|joint replacement$'
    - '(?:pacemaker|defibrillator|device) in situ$|\bdependence on\b'
    - '^(?:encounter|aftercare|need|(?:special )?screening) for\b|^(?:attention to|fitting and)\b'
    - '^examination of\b|\bexamination$|\bnot carried out\b|^body mass index\b|^tobacco use$'
    - '^(?:contact with|carrier (?:of|or)|resistance to|infection with microorganisms)\b'
    - '\bnon-?compliance\b|\bunderdosing\b|\bemployment\b|^lack of housing|^risk activity'
- description: External causes
  kinds: [diagnosis]
  weight: 0.05
  cohort_weight: 0
  patterns:
    - '\bplace of occurrence\b|^unspecified place\b|^activit(?:y|ies)(?:,| involving)'
    - '\bexternal cause\b|\bas the cause of\b|\bcausing (?:abnormal|adverse)\b|\bmisadventure'
    - '^adverse effect of\b|\badverse incidents\b|^exposure to\b|^assault\b|^bite of\b'
    - '\baccidents\b|(?:vehicle|traffic|unspecified) accident\b|^accidental (?:cut|fall|poisoning)\b'
    - '^(?:other |unspecified )?fall\b|\binjured in\b|\b(?:strike by|striking against|struck by)\b'
    - '^suicide and self-inflicted\b|^inhalation and ingestion of\b'
- description: The phrases of coding systems, which people leave out
  weight: 0.3
  patterns:
    - '\bunspecified\b|^other\b|\b(?:elsewhere|otherwise) (?:classified|specified)\b'
    - '\bwithout mention\b|\b(?:initial|subsequent) encounter\b'
- description: Punctuation that people do not type
  weight: 0.3
  patterns: ['[:;*\[{]', ' - ', '^\W', '\.$', '\(.*\(', '\(ml\)', ', .*, ']
- description: Flushes and pharmacy product lines
  kinds: [drug, intake]
  weight: 0.3
  patterns: ['\bflush\b', '\d ?(?:mg|ml|mcg|meq|units?)\b', '\b(?:bag|bottle)\b']
- description: Routine fluids and topical aids, which say nothing about another event
  kinds: [drug]
  weight: 0.5
  cohort_weight: 0
  patterns:
    - '\b(?:sodium chloride|normal saline|nacl|dextrose|sterile water|lactated ringer.?s?)\b'
    - '^(?:ns|lr|d5\w*)\b|\bflush\b|\b(?:jelly|artificial tears?|oral rinse)\b'
- description: Indices that come with every blood count, and that nobody orders or follows
  kinds: [lab]
  weight: 0.3
  cohort_weight: 0.1
  patterns: ['^(?:mch|mchc|mcv|rdw|mpv)\b']
- description: Tests of unusual fluids, and remarks on a smear or a sediment
  kinds: [lab]
  weight: 0.15
  patterns:
    - '\((?:other body fluid|ascites|pleural fluid|joint fluid|bone marrow|blood gas)\)'
    - '^(?:cd\d+[a-z]?|kappa|lambda|hla-dr)\b(?! c)'
    - '\b(?:casts|crystals|clumps|mucous|color|appearance|epithelial|stippling|bodies|smear)\b'
    - '^(?:aniso|poikilo|hypochrom|polychrom|macro(?:cyt|oval)|microcyt|ovalo|ellipto|echino|acantho)'
    - '^(?:teardrop|target|burr|bite|pencil|envelope|fragmented) cells'
    - '^(?:peep|tidal volume|tv|vent\w* rate|spontaneous rate|required o2|o2 flow|lpm o2)$'
