# The Python package. `make python-package` lays it out in build/python, with its library.

PYTHON_PACKAGE := $(patsubst %,$(BUILD)/%,$(wildcard python/twobit/*.py) python/twobit/py.typed \
	python/twobit/libtwobit.so)

$(BUILD)/python/twobit/libtwobit.so: $(BUILD)/$(SHARED_LIBRARY)
	@mkdir -p $(@D)
	install $< $@
$(BUILD)/python/%: python/%
	@mkdir -p $(@D)
	cp $< $@

VENV ?= $(BUILD)/venv
PYTHON_PINS := tools/python.txt
VENV_PINNED := $(VENV)/pinned-$(firstword $(shell cksum <$(PYTHON_PINS)))
PIP_INSTALL := $(VENV)/bin/pip install --quiet --no-cache-dir --only-binary :all:
$(VENV_PINNED):
	python3 -m venv $(VENV)
	rm -f $(VENV)/pinned-*
	$(PIP_INSTALL) -r $(PYTHON_PINS)
	@touch $@

PYTHON := PYTHONDONTWRITEBYTECODE=1 PYTHONPATH='$(abspath $(BUILD))/python' \
	PATH='$(abspath $(BUILD))':"$$PATH" OPENBLAS_NUM_THREADS=1 OMP_NUM_THREADS=1 \
	$(VENV)/bin/python

PYTHON_TESTS := tests/python

.PHONY: python-package test-python test-python-oldest test-python-recipes bench-python
python-package: $(PYTHON_PACKAGE)
test-python: $(PYTHON_PACKAGE) $(VENV_PINNED) $(BUILD)/twobit
	$(PYTHON) -m pytest --quiet --basetemp=$(BUILD)/pytest-$(notdir $(VENV)) $(PYTHON_TESTS) $(PYTEST_FLAGS)
# The lowest versions that pyproject.toml allows. One way of installing is enough here, and the
# example's training is left out.
test-python-oldest: $(PYTHON_PACKAGE) $(BUILD)/twobit
	$(MAKE) test-python VENV=$(BUILD)/venv-oldest PYTHON_PINS=tools/python-oldest.txt \
		PYTEST_FLAGS='-k "not (folder or git or editable or learns)" $(PYTEST_FLAGS)'
# The recipes of docs/python.md, with PyTorch. They are too heavy for `make test`.
test-python-recipes: $(PYTHON_PACKAGE) $(BUILD)/twobit
	$(MAKE) test-python VENV=$(BUILD)/venv-recipes PYTHON_PINS=tools/python-recipes.txt \
		PYTHON_TESTS=tests/recipes
bench-python: $(PYTHON_PACKAGE) $(VENV_PINNED) $(BUILD)/bench/batch
	@$(PIP_INSTALL) ale-py==0.12.1
	@$(PYTHON) tests/bench/python.py $(BUILD)/bench/batch

TESTS += test-python test-python-oldest
BENCHES += bench-python
