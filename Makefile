# Any Python will do to install uv, which finds or fetches the one in .python-version.
PYTHON ?= python3
UV := .uv/bin/uv
BIN := .venv/bin
# At the workers' low priority, or one test's polling would starve another's job.
PYTEST := nice -n 19 $(BIN)/pytest -n 3 --dist loadfile

.PHONY: run setup test test-postgres test-faults test-tools test-install lint pictures bench

run: setup
	$(BIN)/secondround start --demo $(ARGS)

setup: .venv/.ready

$(UV):
	$(PYTHON) -m venv .uv
	.uv/bin/python -m pip install --quiet uv

.venv/.ready: pyproject.toml uv.lock .python-version | $(UV)
	$(UV) sync --frozen --inexact --compile-bytecode
	touch $@

test: setup
	$(PYTEST) $(ARGS)

test-postgres: setup
	AXE=1 $(BIN)/python -m tests.support.services $(PYTEST) \
		-m "not install and not tools and not faults" $(ARGS)

test-faults: setup
	$(BIN)/pytest tests/faults -m faults $(ARGS)

test-tools: setup
	AXE=1 $(PYTEST) -m tools $(ARGS)

test-install: setup
	$(BIN)/pytest -m install $(ARGS)

lint: setup
	$(UV) lock --check
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

pictures: setup
	$(BIN)/python -m tests.browser.pictures

BENCHMARKS := peers crowd voting desk learning importing million everything library exporting \
	backups names reports detection solver effort trust stopping experiments two_layer

bench: setup
	set -e; for name in $(BENCHMARKS); do echo "== $$name"; $(BIN)/python -m tests.benchmarks.$$name; done
