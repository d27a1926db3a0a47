PYTHON ?= python3
BIN := .venv/bin

.PHONY: play web test test-servers test-install check

play: .venv/play.stamp
	@$(BIN)/solo-ocean $(if $(ARGS),play $(ARGS))

web: .venv/play.stamp
	@$(BIN)/solo-ocean web $(ARGS)

test: .venv/dev.stamp
	$(BIN)/pytest $(ARGS)

test-servers: .venv/dev.stamp
	$(BIN)/pytest tests/check_real_servers.py $(ARGS)

test-install: .venv/dev.stamp
	SOLO_OCEAN_TEST_PYTHON=$(PYTHON) $(BIN)/pytest tests/check_install.py $(ARGS)

check: .venv/dev.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else "Solo Ocean needs Python 3.11 or later. Try: make play PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/play.stamp: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	@touch $@

.venv/dev.stamp: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[dev]'
	@touch $@ .venv/play.stamp
