# Each target sets up the virtual environment that it needs. PYTHON must be 3.11 or later.
PYTHON ?= python3
PLAYERS ?= 3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: report test lint examples api messages notebooks handout reports first-advice benchmark afresh

report: .venv/with-web
	$(BIN)/wurmeln report --players $(PLAYERS) --out out/report

test: .venv/with-test
	$(BIN)/python -m pytest -n auto --maxprocesses 4 --dist worksteal

lint: .venv/with-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# Run the README, the docs, the docstrings and the notebooks, and try a wheel.
examples: .venv/with-dev
	$(BIN)/python -m pytest -n 2 --dist worksteal tests/published

# Write docs/api.md from the docstrings.
api: .venv/pyvenv.cfg
	$(BIN)/python docs/refresh_api.py

# Put the messages of the source into the French and German catalogues, ready to translate.
messages: .venv/with-dev
	$(BIN)/python -m wurmeln_theory.text.extraction

# Store fresh outputs in the notebooks.
notebooks: .venv/with-dev
	$(BIN)/python notebooks/refresh.py

# Pack the student edition of the course with a wheel, in out/wurmeln-course.zip.
handout: .venv/with-dev
	$(BIN)/python notebooks/handout.py

# Rebuild the stored reports, and the charts in the docs. The first run solves five players, which takes over an hour.
reports: .venv/with-web
	for n in 4 5; do $(BIN)/wurmeln solve --players $$n || exit; done
	for n in 2 3 4 5; do $(BIN)/wurmeln report --players $$n --format markdown --out reports/$$n-players || exit; done
	$(BIN)/wurmeln chart bid-mix --out docs/bid-mix.png
	$(BIN)/wurmeln chart caution --out docs/caution.png

# Solve the heuristic advice of release 1.0 into the cache, for the benchmark and the caution chart to compare with.
first-advice: .venv/with-web
	mkdir -p build/1.0 && git archive 37591f9 wurmeln_theory | tar -x -C build/1.0
	cd build/1.0 && for race in 3 4 "5 --length 12"; do \
		../../$(BIN)/python -m wurmeln_theory solve --strategy recommended --players $$race || exit; done

benchmark: .venv/with-benchmarks
	$(BIN)/python -m benchmarks

# A .venv whose Python is too old or gone is emptied and made again. One that only lacks pip is given it.
RECENT := sys.version_info >= (3, 11)
VENV_RUNS := $(filter True,$(shell "$(BIN)/python" -c "import sys; print($(RECENT))" 2>&1 || echo False))
VENV_HAS_PIP := $(filter True,$(shell "$(BIN)/python" -c "import pip; print(bool(pip))" 2>&1 || echo False))

.venv/pyvenv.cfg: $(if $(and $(VENV_RUNS),$(VENV_HAS_PIP)),,afresh)
	@$(PYTHON) -c "import sys; sys.exit(0 if $(RECENT) else 'This needs Python 3.11 or later. Name one, as in: make PYTHON=python3.12')"
	$(PYTHON) -m venv $(if $(VENV_RUNS),,--clear) .venv

.venv/with-%: pyproject.toml .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --editable ".[$*]"
	$(BIN)/python -c "open('$@', 'w').close()"
