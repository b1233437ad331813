PYTHON ?= python3
BIN := .venv/bin
UV := .tools/bin/uv
# --inexact keeps whatever `make install-models` has added.
SYNC := $(UV) sync --frozen --inexact --compile-bytecode --quiet

.PHONY: run install install-dev install-models test test-all lint pytest bench

run: install
	$(BIN)/corpus serve --demo

install: $(BIN)/python | $(UV)
	$(SYNC) --no-dev

install-dev: $(BIN)/python | $(UV)
	$(SYNC)

install-models: $(BIN)/python | $(UV)
	$(SYNC) --no-dev --extra parser
	$(UV) pip install --quiet --python $(BIN)/python pip
	$(BIN)/corpus fetch_models

test: install-dev
	$(MAKE) --no-print-directory --jobs 2 lint pytest

test-all:
	$(MAKE) --no-print-directory test PYTEST_ARGS="--thorough $(PYTEST_ARGS)"

# The tools load the settings, and must not touch the data of a site that runs from this folder.
lint: export CORPUS_DATA_DIR := .tools/data
lint: export DATABASE_URL :=
lint:
	$(BIN)/ruff check .
	$(BIN)/ruff format --check --quiet .
	$(BIN)/lint-imports
	$(BIN)/corpus makemigrations --check --dry-run
	$(BIN)/mypy

# Three processes keep two cores busy, as many tests wait for a server. tests/conftest.py orders the
# files, so that they end together.
pytest:
	$(BIN)/pytest --numprocesses 3 --dist loadfile --no-loadscope-reorder $(PYTEST_ARGS)

# PEERS=folder says where Label Studio, Potato and Turkle are, or are to be, installed.
bench: install-dev
	$(BIN)/python -m benchmarks $(DATA) $(if $(ONLY),--only $(ONLY))

$(BIN)/python: | $(UV)
	$(UV) venv --quiet --python "$$($(PYTHON) -c 'import sys; print(sys.executable)')"

$(UV):
	$(PYTHON) -m venv .tools
	.tools/bin/pip install --quiet 'uv>=0.9'
