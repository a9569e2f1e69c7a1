# `make lint` checks the layout and the likely faults of all code, and compiles the source with
# warnings as errors. Each C file has a stamp, so that a second run checks only what changed.

# The samples are frozen as they were released.
code_named = $(filter-out tests/samples/%, \
	$(shell find $(wildcard src tools tests examples python) -name '$1'))
ALL_C := $(call code_named,*.[ch])
ALL_PYTHON := $(call code_named,*.py)
SHELL_SCRIPTS := bootstrap .ci/run packaging/twobit.bash packaging/postinst packaging/prerm \
	$(call code_named,*.sh)

# The stamp is named after the pins, so that several checkouts can share one folder of linters.
LINTERS ?= $(BUILD)/linters
PINNED := $(LINTERS)/pinned-$(firstword $(shell cksum <tools/linters.txt))
$(PINNED):
	python3 -m venv $(LINTERS)
	rm -f $(LINTERS)/pinned-*
	$(LINTERS)/bin/pip install --quiet --no-cache-dir --only-binary :all: -r tools/linters.txt
	@touch $@

LINT_FLAGS = $(TEST_FLAGS) -Isrc/ports/library $(PROGRAM_CFLAGS)
$(BUILD)/lint/tests/cartridge/%: LINT_FLAGS = $(CARTRIDGE_TEST_FLAGS) -Wno-pragma-pack
# To clang, SDCC's extensions are plain variables and functions. lint-rom has SDCC's own warnings.
$(BUILD)/lint/src/ports/gb/%: LINT_FLAGS = $(LANGUAGE) $(ROM_LINT_FLAGS)
$(BUILD)/lint/src/ports/web/%: LINT_FLAGS = $(LANGUAGE) --target=wasm32 -ffreestanding

TIDY_STAMPS := $(patsubst %,$(BUILD)/lint/%.tidy,$(filter %.c,$(ALL_C)))
TYPED_C := $(filter-out tests/% src/ports/gb/% src/ports/web/%,$(filter %.c,$(ALL_C)))
TYPE_STAMPS := $(TYPED_C:%=$(BUILD)/lint/%.types)

# The analyzer follows paths through a function until it has met this many states. Its default,
# 225,000, is spent in full on every function with a few loops in it.
ANALYZER_BUDGET := -Xclang -analyzer-config -Xclang max-nodes=20000

$(BUILD)/lint/%.tidy: % .clang-tidy $(PINNED)
	@mkdir -p $(@D)
	@$(CC) $(filter -I% -D%,$(LINT_FLAGS)) -w -MM -MP -MT $@ -MF $@.d $<
	@$(LINTERS)/bin/clang-tidy --quiet $< -- $(LINT_FLAGS) $(ANALYZER_BUDGET) \
		$(if $(filter tests/%,$<),,$(WARNINGS) -Werror) >$@.log 2>&1 || { cat $@.log; exit 1; }
	@touch $@

$(BUILD)/lint/%.types: %
	@mkdir -p $(@D)
	@gcc $(LINT_FLAGS) $(WARNINGS) -Werror -fsyntax-only -MMD -MP -MT $@ -MF $@.d $<
	@touch $@

export RUFF_CACHE_DIR := $(abspath $(BUILD))/lint/ruff
export MYPY_CACHE_DIR := $(abspath $(BUILD))/lint/mypy

.PHONY: lint-format lint-tidy lint-types lint-scripts lint-python format
lint-tidy: $(TIDY_STAMPS)
lint-types: $(TYPE_STAMPS)
lint-format: $(PINNED)
	@$(LINTERS)/bin/clang-format --dry-run --Werror $(ALL_C)
lint-scripts:
	shellcheck $(SHELL_SCRIPTS)
lint-python: $(PINNED) $(VENV_PINNED)
	$(LINTERS)/bin/ruff format --quiet --diff $(ALL_PYTHON)
	$(LINTERS)/bin/ruff check --quiet $(ALL_PYTHON)
	$(LINTERS)/bin/mypy --strict --no-error-summary --python-executable $(VENV)/bin/python \
		$(filter-out tests/%,$(ALL_PYTHON))
format: $(PINNED)
	$(LINTERS)/bin/clang-format -i $(ALL_C)
	$(if $(ALL_PYTHON),$(LINTERS)/bin/ruff format --quiet $(ALL_PYTHON))

LINTS += lint-format lint-types lint-scripts lint-tidy $(if $(ALL_PYTHON),lint-python)
