PYTHON ?= python3
BIN := .venv/bin
SOURCE := server solve_shot solvers vision

.PHONY: setup demo test lint

setup: .venv/.installed
	@sh tools/system-package.sh tesseract tesseract-ocr tesseract || true
	@$(BIN)/python -m compileall -q $(SOURCE)
	@$(BIN)/solve-shot --setup || echo "Strands will be ranked without word meanings until \`solve-shot --setup\` succeeds."

demo: setup
	$(BIN)/solve-shot samples/*.png -o overlays/ || [ $$? -eq 1 ]
	@echo "The overlays are in overlays/. For your phone: $(BIN)/solve-shot-server --lan"

test: setup .venv/.installed-dev
	@sh tools/system-package.sh chromium chromium chromium || true
	$(BIN)/pytest -q

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/uv:
	@$(PYTHON) -c 'import ensurepip' 2>/dev/null || sh tools/system-package.sh - python3-venv python
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install -q uv

.venv/.installed: pyproject.toml | $(BIN)/uv
	$(BIN)/uv pip install -q --python $(BIN)/python --compile-bytecode -e .
	@touch $@

.venv/.installed-dev: .venv/.installed
	$(BIN)/uv pip install -q --python $(BIN)/python --compile-bytecode -e '.[dev]'
	@touch $@
