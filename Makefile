PYTHON ?= python3
BIN := .venv/bin

.PHONY: play test lint bench generated

play: .venv/play-ready
	@$(BIN)/tablebot play $(ARGS)

test: .venv/dev-ready
	$(BIN)/pytest -n auto $(ARGS)

lint: .venv/dev-ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/dev-ready
	$(BIN)/python -m benchmarks

generated: .venv/dev-ready
	$(BIN)/python -m docs.generate

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "tablebot needs Python 3.11 or later. Name one: make PYTHON=python3.12 $(MAKECMDGOALS)"; exit 1; }
	@$(PYTHON) -m venv .venv || \
		{ echo "Python could not make an environment. On Debian: sudo apt install python3-venv"; exit 1; }

.venv/play-ready: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	@touch $@

.venv/dev-ready: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[dev]'
	@touch $@ .venv/play-ready
