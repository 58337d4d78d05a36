PYTHON ?= python3
BIN := .venv/bin
# Wheels only: where the newest OpenCV has none, an older one is taken, and nothing is ever compiled.
INSTALL := $(BIN)/uv pip install -q --python $(BIN)/python --compile-bytecode --only-binary :all:
SOURCE := server solve_shot solvers vision
SET_UP := $(BIN)/solve-shot --setup || echo "Answers will be ranked without word meanings until solve-shot --setup succeeds."

.PHONY: install setup demo test lint

install: .venv/.installed
	@sh tools/system-package.sh tesseract tesseract-ocr tesseract || true
	@$(BIN)/python -m compileall -q $(SOURCE)

setup: install
	@$(SET_UP)

demo: install
	$(BIN)/solve-shot samples/wordsearch.png -o overlays/
	@echo "That was a first answer. The other games want the model of word meanings, which is set up once."
	@$(SET_UP)
	$(BIN)/solve-shot samples/*.png -o overlays/ || [ $$? -eq 1 ]
	@echo "The overlays are in overlays/. For your phone: $(BIN)/solve-shot-server --lan"

test: setup .venv/.installed-dev
	@sh tools/system-package.sh chromium chromium chromium || true
	@sh tools/system-package.sh caddy caddy caddy || true
	$(BIN)/pytest -q

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/uv:
	@$(PYTHON) -c 'import ensurepip' 2>/dev/null || sh tools/system-package.sh - python3-venv python
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install -q --only-binary :all: uv

.venv/.installed: pyproject.toml | $(BIN)/uv
	$(INSTALL) -e '.[languages,rival]'
	@$(INSTALL) -e '.[meaning]' || echo "Going on without the libraries for word meanings."
	@touch $@

.venv/.installed-dev: .venv/.installed
	$(INSTALL) -e '.[dev]'
	@touch $@
