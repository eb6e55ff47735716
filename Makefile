BIN := .venv/bin
SET_UP := sh "Rollkeeper for Mac.command" --set-up
# Modules are compiled as they are used, which is quicker than compiling all that is installed.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run demo test lint pytest system-chromium docs formats installed dev

run: installed
	$(BIN)/rollkeeper serve $(ARGS)

demo: installed
	@folder=$$(mktemp -d) && trap 'rm -r "$$folder"' EXIT && cd "$$folder" && \
		ROLLKEEPER_CAMPAIGN= "$(CURDIR)/$(BIN)/rollkeeper" play --echo "$(CURDIR)/examples/demo.txt"

test:
	$(MAKE) --no-print-directory -j2 lint pytest

lint: dev node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python scripts/check_js.py

# The tests' campaigns are kept in memory where that can be done, since every action waits for the disk.
pytest: dev system-chromium
	sh scripts/chromium.sh $(BIN)/playwright
	$(if $(wildcard /dev/shm),PYTEST_DEBUG_TEMPROOT=/dev/shm) $(BIN)/pytest -n auto --dist worksteal

# It comes while pip works, and after Node.js, since apt installs one thing at a time.
system-chromium: node_modules/.installed
	sh scripts/chromium.sh

docs: dev
	$(BIN)/python scripts/reference.py
	$(BIN)/python tests/transcripts.py

formats: dev
	$(BIN)/python tests/formats.py

installed:
	@$(SET_UP)

dev:
	@$(SET_UP) dev

node_modules/.installed: package.json package-lock.json
	sh scripts/node.sh
	npm ci --ignore-scripts --no-audit --no-fund --loglevel=error
	touch $@
