# Each target sets up the virtual environment that it needs. PYTHON must be 3.11 or later.
PYTHON ?= python3
PLAYERS ?= 3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: report test lint examples notebooks reports benchmark

report: .venv/with-web
	$(BIN)/wurmeln report --players $(PLAYERS) --out out/report

test: .venv/with-test
	$(BIN)/python -m pytest -n auto --maxprocesses 4 --dist worksteal

lint: .venv/with-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# Run the README, the docs and the notebooks, and try a wheel.
examples: .venv/with-dev
	$(BIN)/python -m pytest -n 2 --dist worksteal tests/published

# Store fresh outputs in the notebooks.
notebooks: .venv/with-dev
	$(BIN)/python notebooks/refresh.py

# Rebuild the stored reports, and the charts in the docs.
reports: .venv/with-web
	for n in 2 3 4 5; do $(BIN)/wurmeln report --players $$n --format markdown --out reports/$$n-players || exit; done
	$(BIN)/wurmeln chart bid-mix --out docs/bid-mix.png
	$(BIN)/wurmeln chart caution --out docs/caution.png

benchmark: .venv/with-benchmarks
	$(BIN)/python -m benchmarks

.venv/pyvenv.cfg:
	$(PYTHON) -m venv .venv

.venv/with-%: pyproject.toml .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --editable ".[$*]"
	$(BIN)/python -c "open('$@', 'w').close()"
