PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint check

run: .venv/installed
	$(BIN)/tutorbot tui

test: .venv/installed
	$(BIN)/pytest -n auto

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

check: lint test

.venv/installed: pyproject.toml constraints.txt
	@echo "Installing tutorbot and its libraries into .venv; this takes a minute or two, once."
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable ".[dev]"
	touch $@
