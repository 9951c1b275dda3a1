BIN := .venv/bin
PYTEST := $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal
READY := .venv/installed
# The first of these that can run distrocast sets up .venv.
PYTHON ?= $(BIN)/python python3 python3.14 python3.13 python3.12 python3.11

.PHONY: demo test trials lint bench accuracy lock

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

accuracy: $(READY)
	$(BIN)/python -m benchmarks.accuracy $(ACCURACY)

# Resolves pyproject.toml afresh, on the oldest Python so that the versions suit all. It then swaps
# in the dbt that Python 3.14 needs, and marks the lines that differ. Torch's CPU and CUDA builds
# need different packages, so pip is left to add those. Intel Macs have no torch.
lock: SCRATCH := .venv/lock
lock: PIP := .venv/lock/bin/pip
lock:
	python3.11 -m venv --clear $(SCRATCH)
	$(PIP) install --quiet '.[dev,paper]'
	$(PIP) freeze --exclude distrocast > $(SCRATCH)/before
	$(PIP) uninstall --quiet --yes distrocast dbt-semantic-interfaces
	sed -n "s/^ *\"\(.*\); python_version >= '3.14'\",/\1/p" pyproject.toml > $(SCRATCH)/swapped
	$(PIP) install --quiet --requirement $(SCRATCH)/swapped
	$(PIP) freeze > $(SCRATCH)/after
	diff -U 999 $(SCRATCH)/before $(SCRATCH)/after | sed -E \
		-e '1,3d' -e '/^ (nvidia|cuda|triton)/d' \
		-e 's/^ (torch==[0-9.]+).*/\1; sys_platform != "darwin" or platform_machine != "x86_64"/' \
		-e 's/^-(.*)/\1; python_version < "3.14"/' \
		-e 's/^\+(.*)/\1; python_version >= "3.14"/' \
		-e 's/^ //' > requirements.lock
	rm -r $(SCRATCH)

# Debian and Ubuntu ship Python without ensurepip, and venv fails there until it is installed.
PROBE := import ensurepip, sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15))
FOUND = $(shell for p in $(PYTHON); do $$p -c '$(PROBE)' 2> /dev/null && echo $$p && break; done)
NOT_FOUND = distrocast needs Python 3.11 to 3.14 with venv (on Debian and Ubuntu, the package \
	python3-venv). Tried: $(PYTHON). Install one, or name it: make PYTHON=/path/to/python3.13

# A .venv is kept if its own Python is the one found. Otherwise its links would lead to the old one.
$(READY): requirements.lock pyproject.toml
	$(or $(FOUND),$(error $(NOT_FOUND))) -m venv $(if $(filter $(BIN)/python,$(FOUND)),,--clear) .venv
	$(BIN)/pip install --quiet --requirement requirements.lock
	$(BIN)/pip install --quiet --no-deps --no-build-isolation --editable .
	touch $@
