# `make lint` checks the layout and the likely faults of all code, and compiles the source with
# warnings as errors. Each file has a stamp, so that a second run checks only what changed.

ALL_C := $(shell find src tools tests examples -name '*.[ch]')
SHELL_SCRIPTS := bootstrap .ci/run packaging/twobit.bash $(shell find tools tests -name '*.sh')

LINT_FLAGS = $(TEST_FLAGS) -Isrc/library $(PROGRAM_CFLAGS)
$(BUILD)/lint/tests/cartridge/%: LINT_FLAGS = $(CARTRIDGE_TEST_FLAGS) -Wno-pragma-pack
# To clang, SDCC's extensions are plain variables and functions. SDCC itself builds with --Werror.
$(BUILD)/lint/src/ports/gb/%: LINT_FLAGS = $(LANGUAGE) $(ROM_LINT_FLAGS)
$(BUILD)/lint/src/ports/web/%: LINT_FLAGS = $(LANGUAGE) --target=wasm32 -ffreestanding

TIDY_STAMPS := $(patsubst %,$(BUILD)/lint/%.tidy,$(filter %.c,$(ALL_C)))
TYPED_C := $(filter-out tests/% src/ports/gb/% src/ports/web/%,$(filter %.c,$(ALL_C)))
TYPE_STAMPS := $(TYPED_C:%=$(BUILD)/lint/%.types)

$(BUILD)/lint/%.tidy: % .clang-tidy $(filter %.h,$(ALL_C))
	@mkdir -p $(@D)
	@clang-tidy --quiet $< -- $(LINT_FLAGS) $(if $(filter tests/%,$<),,$(WARNINGS) -Werror) \
		>$@.log 2>&1 || { cat $@.log; exit 1; }
	@touch $@

$(BUILD)/lint/%.types: % $(filter %.h,$(ALL_C))
	@mkdir -p $(@D)
	@gcc $(LINT_FLAGS) $(WARNINGS) -Werror -fsyntax-only $<
	@touch $@

.PHONY: lint-format lint-tidy lint-types lint-scripts format
lint-tidy: $(TIDY_STAMPS)
lint-types: $(TYPE_STAMPS)
lint-format:
	@clang-format --dry-run --Werror $(ALL_C)
lint-scripts:
	shellcheck $(SHELL_SCRIPTS)
format:
	clang-format -i $(ALL_C)

LINTS += lint-format lint-types lint-scripts lint-tidy
