PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test bench docs

run: .venv/.runtime
	@$(BIN)/ballpark ask

# Three workers fill two cores, since many tests wait on a process. Those start sooner with bytecode kept.
test: .venv/.development
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest --numprocesses 3 --dist worksteal

bench: .venv/.development
	$(BIN)/python -m tests.bench $(PARTS)

docs: .venv/.development
	$(BIN)/python -m tests.docs.reference

.venv/.runtime: requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --requirement requirements.txt --editable .
	touch $@

.venv/.development: .venv/.runtime requirements-dev.txt
	$(BIN)/pip install --quiet --requirement requirements-dev.txt
	touch $@
