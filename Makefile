PYTHON ?= python3
BIN := .venv/bin
UV := .tools/bin/uv
# --inexact keeps whatever `make install-models` has added.
SYNC := $(UV) sync --frozen --inexact --compile-bytecode --quiet

.PHONY: run install install-dev install-models test bench

run: install
	$(BIN)/corpus serve --demo

install: $(BIN)/python | $(UV)
	$(SYNC) --no-dev

install-dev: $(BIN)/python | $(UV)
	$(SYNC)

# PyPI's torch for Linux brings 3 GB of CUDA libraries, so pip is shown the CPU builds as well.
TORCH_INDEX ?= https://download.pytorch.org/whl/cpu
install-models: $(BIN)/python | $(UV)
	$(SYNC) --no-dev --extra models
	$(UV) pip install --quiet --python $(BIN)/python pip
	$(BIN)/python -m pip install --quiet --retries 1 torch==2.13.0 \
		$(if $(TORCH_INDEX),--extra-index-url $(TORCH_INDEX))
	$(BIN)/corpus fetch_models

# The tools load the settings, and must not touch the data of a site that runs from this folder.
test: export CORPUS_DATA_DIR := .tools/data
test: export DATABASE_URL :=
test: install-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check --quiet .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/corpus makemigrations --check --dry-run
	$(BIN)/pytest --numprocesses 2 --dist loadfile $(PYTEST_ARGS)

bench: install-dev
	$(BIN)/python -m benchmarks $(DATA)

$(BIN)/python: | $(UV)
	$(UV) venv --quiet --python "$$($(PYTHON) -c 'import sys; print(sys.executable)')"

$(UV):
	$(PYTHON) -m venv .tools
	.tools/bin/pip install --quiet 'uv>=0.9'
