.DEFAULT_GOAL := help

PYTHON ?= python3
VENV ?= .venv
OUT ?= out
# Options of `ehrqa build`. Without DATA, the source is the sample hospital.
SOURCE ?= $(if $(DATA),mimic-iv,sample)
DATA ?=
PATIENTS ?=
SEED ?= 0
BUILD_FLAGS ?=
# Options of `ehrqa generate`, which also uses SEED.
N ?= 10000
TEMPLATES ?=
FLAGS ?=
# Locations of real data, for the targets `ehrsql` and `bench`.
SHARED ?= ../shared
MIMIC_III ?= $(SHARED)/data/mimic-iii-demo
EICU ?= $(SHARED)/data/eicu-demo

BIN := $(VENV)/bin
EHRQA := $(BIN)/ehrqa
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check --no-compile
INSTALL_STAMP := $(VENV)/.installed
DB := $(OUT)/db

# $(call find_files,PATHS) lists the files under PATHS, except for names with spaces, which make
# cannot use as prerequisites.
find_files = $(if $(1),$(shell find -L $(1) -type f -not -name '*.pyc' -not -name '* *' 2>/dev/null))
ALL_CODE := $(call find_files,generator stages templates)
BUILD_CODE := $(call find_files,$(shell grep '^[a-z]' generator/build/inputs.txt))
# Generation imports none of these packages, so a change to one does not invalidate a data set.
NON_GENERATION_PACKAGES := ablation authoring baselines evaluate export report verify vqa_rad
GENERATION_CODE := $(filter-out $(patsubst %,generator/%/%,$(NON_GENERATION_PACKAGES)),$(ALL_CODE))

BUILD_OPTIONS := --source $(SOURCE) --seed $(SEED) $(if $(DATA),--data "$(DATA)") \
	$(if $(PATIENTS),--patients $(PATIENTS)) $(BUILD_FLAGS)
TEMPLATE_OPTIONS := $(foreach selector,$(TEMPLATES),--templates '$(selector)')
GENERATE_OPTIONS := -n $(N) --seed $(SEED) $(TEMPLATE_OPTIONS) $(FLAGS)
TEMPLATE_FILES := $(call find_files,$(wildcard $(TEMPLATES)))
MANIFEST := $(OUT)/dataset/manifest.json

help: ## List the targets
	@grep -hE '^[a-z-]+:.*## ' $(MAKEFILE_LIST) | sed -E 's/:.*## /\t/' | expand -t 12
	@echo "Variables: SOURCE DATA PATIENTS SEED BUILD_FLAGS N TEMPLATES FLAGS OUT; see docs/guides/generate.md"

install: $(INSTALL_STAMP) ## Install ehrqa into .venv
$(INSTALL_STAMP): pyproject.toml requirements.lock
	$(PYTHON) -m venv $(VENV)
	@$(BIN)/python -c 'import sys; sys.exit(sys.version_info < (3, 15) and \
		"ehrqa needs Python 3.15. Delete $(VENV), and run make again with PYTHON=python3.15.")'
	$(PIP) --constraint requirements.lock --editable .
	@touch $@

$(INSTALL_STAMP)-dev: $(INSTALL_STAMP)
	$(PIP) --constraint requirements.lock --editable '.[dev]'
	@touch $@

# $(call update_stamp,OPTIONS,PATHS) writes OPTIONS and a listing of the files under PATHS to the
# target, but only if they have changed. A rule that depends on the stamp therefore runs again when
# an option or an input file changes, including a file that find_files omits.
update_stamp = @mkdir -p $(@D); \
	{ echo $(1); find -L $(2) -type f -exec ls -lLn {} + 2>/dev/null | sort; } \
	> $@.new; if cmp -s $@.new $@; then rm $@.new; else mv $@.new $@; fi
$(OUT)/.build-options: FORCE
	$(call update_stamp,$(BUILD_OPTIONS),"$(DATA)" $(wildcard $(SOURCE) $(BUILD_FLAGS)))
$(OUT)/.generate-options: FORCE
	$(call update_stamp,$(GENERATE_OPTIONS),"" $(wildcard $(TEMPLATES) $(FLAGS)))

download: $(INSTALL_STAMP) ## Download the open MIMIC-IV demo to data/mimic-iv-demo
	$(EHRQA) download mimic-iv-demo

db: $(DB)/database.json ## Build the databases
$(DB)/database.json: $(OUT)/.build-options $(BUILD_CODE) $(call find_files,$(wildcard $(DATA) $(SOURCE))) | $(INSTALL_STAMP)
	$(EHRQA) build $(BUILD_OPTIONS) -o $(DB)

dataset: $(MANIFEST) ## Generate a data set in out/dataset
$(MANIFEST): $(DB)/database.json $(OUT)/.generate-options $(GENERATION_CODE) $(TEMPLATE_FILES)
	$(EHRQA) generate --db $(DB) $(GENERATE_OPTIONS) -o $(@D)

verify: dataset ## Run every query of the data set again, and check its rules
	$(EHRQA) verify $(OUT)/dataset

report: $(OUT)/dataset/report.html ## Write the data set's HTML report
$(OUT)/dataset/report.html: $(MANIFEST) $(ALL_CODE)
	$(EHRQA) report $(@D)

FORMAT ?= hf
export: $(OUT)/$(FORMAT)-export/.ehrqa-files.json ## Export the data set as FORMAT
$(OUT)/$(FORMAT)-export/.ehrqa-files.json: $(MANIFEST) $(ALL_CODE)
	$(EHRQA) export $(OUT)/dataset --format $(FORMAT) -o $(@D)

score: $(OUT)/predictions.json ## Run the BM25 baseline on the data set, and score its predictions
	$(EHRQA) evaluate $(OUT)/dataset $<
$(OUT)/predictions.json: $(MANIFEST) $(ALL_CODE)
	$(EHRQA) baseline $(OUT)/dataset -o $@

COUNTS ?= 10,25,50,100,all
ablation: $(OUT)/ablation/results.csv ## Measure accuracy against the number of templates
$(OUT)/.ablation-options: FORCE
	$(call update_stamp,$(COUNTS) $(GENERATE_OPTIONS),"" $(wildcard $(TEMPLATES) $(FLAGS)))
$(OUT)/ablation/results.csv: $(DB)/database.json $(OUT)/.ablation-options $(ALL_CODE) $(TEMPLATE_FILES)
	$(EHRQA) ablate --db $(DB) --template-counts $(COUNTS) $(GENERATE_OPTIONS) -o $(@D)

templates: $(INSTALL_STAMP) ## Lint the templates in TEMPLATES, or the built-in ones
	$(EHRQA) templates lint $(foreach selector,$(TEMPLATES),'$(selector)')

preview: db ## Show sample questions from the template ID
	$(EHRQA) templates preview '$(or $(ID),$(error Name a template, as in: make preview ID=lab.nth_value))' \
		--db $(DB) $(TEMPLATE_OPTIONS)

ehrxqa: $(OUT)/ehrxqa/manifest.json ## Generate with EHRXQA's design, on 1,200 sample patients
emrqa: $(OUT)/emrqa/manifest.json ## Generate with emrQA's method, on sample notes
drugehrqa: $(OUT)/drugehrqa/manifest.json ## Generate with DrugEHRQA's method, on sample notes
ehrsql: $(OUT)/ehrsql-mimic-iii/manifest.json $(OUT)/ehrsql-eicu/manifest.json ## Generate with EHRSQL's design, on MIMIC_III and EICU

$(OUT)/ehrsql-mimic-iii/manifest.json: RECIPE_OPTIONS := --data "$(MIMIC_III)"
$(OUT)/ehrsql-mimic-iii/manifest.json: $(call find_files,$(wildcard $(MIMIC_III)))
$(OUT)/ehrsql-eicu/manifest.json: RECIPE_OPTIONS := --data "$(EICU)"
$(OUT)/ehrsql-eicu/manifest.json: $(call find_files,$(wildcard $(EICU)))
.PRECIOUS: $(OUT)/.%-recipe
$(OUT)/.%-recipe: FORCE
	$(call update_stamp,$(RECIPE_OPTIONS) $(FLAGS),"" $(wildcard $(FLAGS)))
$(OUT)/%/manifest.json: recipes/%.yaml $(OUT)/.%-recipe $(GENERATION_CODE) | $(INSTALL_STAMP)
	$(EHRQA) generate $< $(RECIPE_OPTIONS) $(FLAGS) -o $(@D)

test: $(INSTALL_STAMP)-dev ## Run the tests; EHRQA_TEST_DATA adds those on real data
	$(BIN)/pytest -q -n auto --dist worksteal

lint: $(INSTALL_STAMP)-dev ## Run ruff and mypy
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: $(INSTALL_STAMP) ## Benchmark the commands against a query replay baseline
	$(BIN)/python benchmarks/speed.py --shared $(SHARED) --work $(OUT)/bench $(FLAGS)

generated: $(INSTALL_STAMP) ## Regenerate the gallery, the CLI and API references, and the JSON Schema
	$(BIN)/python -m scripts.regenerate

lock: $(INSTALL_STAMP) ## Upgrade the pinned dependencies in requirements.lock
	$(PIP) uv
	$(BIN)/uv pip compile pyproject.toml --all-extras --universal --upgrade \
		--no-header --no-annotate --quiet -o requirements.lock

# ehrqa writes its outputs atomically, so make must not delete a target when it receives a signal.
.PRECIOUS: $(DB)/database.json $(MANIFEST) $(OUT)/dataset/report.html $(OUT)/predictions.json \
	$(OUT)/$(FORMAT)-export/.ehrqa-files.json $(OUT)/ablation/results.csv $(OUT)/%/manifest.json

.PHONY: FORCE help install download db dataset verify report export score ablation templates preview \
	ehrxqa emrqa drugehrqa ehrsql test lint bench generated lock
