# `make fuzz` runs libFuzzer on each parser, and `make fuzz-NAME` on tests/fuzz/NAME.c alone.

FUZZ_SECONDS ?= 180
FUZZ_NAMES := $(basename $(notdir $(wildcard tests/fuzz/*.c)))
FUZZ_FLAGS := -O1 -g -fno-sanitize-recover=all
FUZZED_SOURCES := $(PORTABLE_SOURCES) src/ports/terminal/tty/decoder.c src/ports/terminal/tty/utf8.c \
	$(wildcard src/posix/settings_text.c)

$(BUILD)/fuzz/%.o: %.c
	@mkdir -p $(@D)
	clang $(HOSTED) -Itests $(PROGRAM_CFLAGS) $(FUZZ_FLAGS) -fsanitize=fuzzer-no-link,address,undefined \
		-MMD -MP -c -o $@ $<

$(FUZZ_NAMES:%=$(BUILD)/fuzz/fuzz-%): $(BUILD)/fuzz/fuzz-%: $(BUILD)/fuzz/tests/fuzz/%.o \
	$(FUZZED_SOURCES:%.c=$(BUILD)/fuzz/%.o)
	clang $(FUZZ_FLAGS) -fsanitize=fuzzer,address,undefined -o $@ $^ $(PROGRAM_LIBS)

# The samples are where it starts. What it finds worth keeping stays under the build's folder.
.PHONY: fuzz $(FUZZ_NAMES:%=fuzz-%)
fuzz: $(FUZZ_NAMES:%=fuzz-%)
$(FUZZ_NAMES:%=fuzz-%): fuzz-%: $(BUILD)/fuzz/fuzz-%
	@mkdir -p $<-corpus
	$< -max_total_time=$(FUZZ_SECONDS) -max_len=4096 -timeout=20 -artifact_prefix=$<- \
		$<-corpus tests/samples assets/nibbles/levels
