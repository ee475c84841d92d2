PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
# Parameters for a run, such as ARGS="05 -p lam 0.5"; for `test`, options for pytest.
ARGS ?=

.PHONY: demo study test lint lab bench outputs

demo: .venv/ready
	$(BIN)/wa-study run --toy --out runs/demo $(ARGS)

study: .venv/ready
	$(BIN)/wa-study run --out runs/study $(ARGS)

lab: .venv/ready
	$(BIN)/jupyter lab notebooks/00_overview.ipynb --ServerApp.root_dir=. $(ARGS)

test: .venv/ready-for-tests
	$(BIN)/python -m pytest $(ARGS)

lint: .venv/ready-for-tests
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: .venv/ready-for-tests
	$(BIN)/python tests/speed/bench.py $(ARGS)

outputs: study
	$(BIN)/python scripts/store_outputs.py runs/study

.venv/ready: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/ready-for-tests: .venv/ready
	$(BIN)/python -m pip install --quiet --editable ".[test]"
	touch $@
