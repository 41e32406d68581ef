PYTHON ?= python3
BIN := .venv/bin
# One more than the cores, since many tests wait for a server or a browser.
WORKERS ?= $(shell $(PYTHON) -c "import os; print(min(4, os.cpu_count() + 1))")
WEB := tests/web/node_modules
STATIC := service/tablelog_service/web/static
PYTEST = $(BIN)/pytest -q -n $(WORKERS) --dist loadgroup
# What `make quick` runs. The files that it leaves out replay whole campaigns, or need other programs.
QUICK := tests/kernel tests/games tests/projections tests/api -k 'not postgresql' \
	--ignore-glob '*/test_legacy.py' --ignore tests/games/test_choices.py \
	$(foreach name,archives asgi erased_while_read real_clients,--ignore tests/api/test_$(name).py)

# The tests start many Python processes, and each would compile the whole source again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: serve demo test quick lint lint-python lint-web openapi fuzz bench pins

serve: .venv/servable
	$(BIN)/tablelog serve $(ARGS)

demo: .venv/servable
	$(BIN)/tablelog demo $(ARGS)

# Without Node.js, the tests that need it skip.
test: .venv/installed $(if $(shell command -v npm),$(WEB)/.installed)
	$(PYTEST) $(ARGS)

quick: .venv/installed
	$(PYTEST) $(QUICK) $(ARGS)

lint: lint-python lint-web

lint-python: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-web: $(WEB)/.contract.d.ts
	$(WEB)/.bin/biome check --config-path tests/web $(ARGS) $(STATIC) examples/hunch
	$(WEB)/.bin/tsc -p tests/web
	$(WEB)/.bin/tsc --allowJs --checkJs --noEmit --strict --lib es2024,webworker $(STATIC)/notifier.js
	$(WEB)/.bin/biome check --indent-style space --line-width 120 $(ARGS) examples/hey-api/*.ts examples/hey-api/src

openapi: .venv/installed
	$(BIN)/python -m tests.contract.regenerate $(ARGS)

fuzz: .venv/installed
	$(BIN)/tablelog fuzz $(URL) $(ARGS)

bench: .venv/installed
	$(BIN)/python -m benchmarks $(ARGS)

# Rewrites constraints.txt with the newest versions that pyproject.toml allows. Needs uv.
pins:
	uv pip compile pyproject.toml --extra dev --universal --python-version 3.11 --upgrade \
		--no-header --no-annotate --quiet -o constraints.txt

# Serving does without the tools for development, which take most of the time and the disk.
.venv/installed: EXTRAS := [dev]
.venv/installed .venv/servable: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt -e '.$(EXTRAS)'
	touch .venv/servable $@

$(WEB)/.installed: tests/web/package.json
	npm install --prefix tests/web --no-audit --no-fund --no-package-lock --silent
	touch $@

$(WEB)/.contract.d.ts: $(WEB)/.installed openapi/openapi.json
	$(WEB)/.bin/openapi-typescript openapi/openapi.json --output $@
