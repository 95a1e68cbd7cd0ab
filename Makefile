PYTHON ?= python3
VENV := .venv
NEWEST := $(shell sed -n 's/.*Python :: \(3[.][0-9]*\)",/\1/p' pyproject.toml | tail -n 1)
BIN := $(VENV)/bin
KERNELS := $(wildcard alak_gtp/*/*.pxd alak_gtp/*/kernels/*.p* engines/*/*/*.pxd engines/*/*/kernels/*.p*)
SITE = "$$($(BIN)/python -c 'import sysconfig; print(sysconfig.get_path("purelib"))')"
PYTEST := $(BIN)/pytest --numprocesses=logical --maxprocesses=4 --dist=loadfile

# Compiling is left to the rule for kernels, which rebuilds only what changed.
# The compat mode is a plain path entry; the default import hook slows every start-up.
INSTALL := ALAK_INTERPRETED=1 $(BIN)/pip install --quiet --no-build-isolation \
	--config-settings editable_mode=compat

IS_COMPILED := from alak_gtp.native.compilation import is_compiled; exit(not is_compiled())
PAGE_TYPES := alak_gtp/web/page/messages.d.ts

.PHONY: build demo test test-extended test-newest lint page-types clean

# The dependencies install while the kernels compile.
# Bytecode is written here since engines must start fast even under PYTHONDONTWRITEBYTECODE.
build:
	@$(MAKE) --jobs=2 --no-print-directory --silent $(VENV)/kernels $(VENV)/installed
	@$(BIN)/python -m compileall -q alak_gtp engines tournament

demo: build
	$(BIN)/alak tournament

test: build $(VENV)/extra-test
	$(PYTEST)

test-extended: build $(VENV)/extra-dev
	$(PYTEST) -m extended

# Runs `make test` on the last Python in pyproject.toml's classifiers, which micromamba fetches.
test-newest: build/python-$(NEWEST)/bin/python
	@$(MAKE) --no-print-directory test PYTHON=$< VENV=build/venv-$(NEWEST)

lint: $(VENV)/extra-dev node_modules/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/python .ci/page_types.py | diff $(PAGE_TYPES) -
	npm run --silent lint

page-types: build
	$(BIN)/python .ci/page_types.py > $(PAGE_TYPES)

clean:
	rm -rf $(VENV) node_modules build dist *.egg-info
	find alak_gtp engines tournament \( -name '*.so' -o -name __pycache__ \) -prune -exec rm -r {} +

build/python-%/bin/python:
	micromamba create --quiet --yes --override-channels -c conda-forge \
		-p "$(CURDIR)/build/python-$*" python=$*

node_modules/installed: package.json
	npm install --silent --no-audit --no-fund
	touch $@

$(VENV)/tools: pyproject.toml
	@echo 'Making $(VENV)'
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --no-compile 'setuptools>=77' 'cython>=3.1,<4'
	touch $@

# Python writes the dependencies' bytecode as it imports them, unless it has been told not to.
# The compat mode puts only this folder on the path, so the other two source roots are added.
$(VENV)/installed: $(VENV)/tools
	@echo 'Installing the dependencies'
	$(INSTALL) --no-compile --editable .
	printf '%s\n' "$$(pwd)/engines" "$$(pwd)/tournament" > $(SITE)/alak-source-roots.pth
ifdef PYTHONDONTWRITEBYTECODE
	$(BIN)/python -m compileall -qq -x 'site-packages/.*/tests/' $(SITE) || true
endif
	touch $@

$(VENV)/extra-%: $(VENV)/installed
	$(INSTALL) --editable '.[$*]'
	touch $@

# A build that compiled nothing, offline perhaps, is tried again the next time.
$(VENV)/kernels: $(VENV)/tools setup.py $(KERNELS)
	@echo 'Compiling the kernels'
	$(BIN)/python setup.py --quiet build_ext --inplace
	if $(BIN)/python -c '$(IS_COMPILED)'; then touch $@; fi
