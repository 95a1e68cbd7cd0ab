PYTHON ?= python3
BIN := .venv/bin
KERNELS := $(wildcard alak_gtp/*.pxd alak_gtp/*/kernels/*.p* engines/*/*/kernels/*.p*)

# Compiling is left to the rule for .venv/kernels, which rebuilds only what changed.
# The compat mode is a plain path entry; the default import hook slows every start-up.
INSTALL := ALAK_INTERPRETED=1 $(BIN)/pip install --quiet \
	--config-settings editable_mode=compat --editable

.PHONY: build demo test test-extended lint clean

# Bytecode is written here since engines must start fast even under PYTHONDONTWRITEBYTECODE.
build: .venv/kernels
	@$(BIN)/python -m compileall -q alak_gtp engines tournament

demo: build
	$(BIN)/alak tournament

test: build .venv/extra-test
	$(BIN)/pytest

test-extended: build .venv/extra-dev
	$(BIN)/pytest -m extended

lint: .venv/extra-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

clean:
	rm -rf .venv build *.egg-info */kernels/*.so

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(INSTALL) . 'setuptools>=77'
	printf '%s\n' "$(CURDIR)" "$(CURDIR)/engines" "$(CURDIR)/tournament" > $$(echo .venv/lib/*/site-packages)/alak-roots.pth
	touch $@

.venv/extra-%: .venv/installed
	$(INSTALL) '.[$*]'
	touch $@

.venv/kernels: .venv/installed setup.py $(KERNELS)
	$(BIN)/python setup.py --quiet build_ext --inplace
	touch $@
