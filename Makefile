PYTHON ?= python3
BIN := .venv/bin
PYTEST := $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal
READY := .venv/installed

.PHONY: demo test trials lint bench lock

demo: $(READY)
	$(BIN)/distrocast run demo

test: $(READY)
	$(PYTEST) -m 'not trial'

trials: $(READY)
	$(PYTEST) -m trial

lint: $(READY)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/sqlfluff lint --processes 0 analyses models tests/dbt

bench: $(READY)
	$(BIN)/python -m benchmarks $(BENCH)

# Resolves pyproject.toml afresh. Torch's CPU and CUDA builds need different packages, so pip is
# left to add those.
lock:
	$(PYTHON) -m venv --clear .venv
	$(BIN)/pip install --quiet '.[dev]'
	$(BIN)/pip freeze --exclude distrocast \
		| sed -E -e 's/\+cpu$$//' -e '/^(nvidia|cuda|triton)/d' > requirements.lock

$(READY): requirements.lock pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "distrocast needs Python 3.11 or newer: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --requirement requirements.lock
	$(BIN)/pip install --quiet --no-deps --no-build-isolation --editable .
	touch $@
