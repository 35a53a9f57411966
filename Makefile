PYTHON ?= python3
BIN := .venv/bin

.DEFAULT_GOAL := test
.PHONY: test quick demo lint install test-needs demo-needs

# Each file adds what one part of the product needs to demo-needs and test-needs.
include $(wildcard .ci/*.mk)

install: .venv/installed

.venv/installed: setup.cfg pyproject.toml
	.ci/debian-packages libarchive13 libgomp1
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable '.[dev]'
	$(BIN)/python -m compileall -q bot models
	touch $@

demo: install demo-needs
	$(BIN)/factwatch demo

test: install test-needs
	$(BIN)/pytest

quick: install
	$(BIN)/pytest --numprocesses auto -m "not (slow or wiki or browser)"

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports
