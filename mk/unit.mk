# Unit tests: each tests/unit/test_NAME.c is a cmocka program, run under ASan and UBSan.
# `make unit-NAME` runs one.

SANITIZE := -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all
UNIT_NAMES := $(patsubst tests/unit/test_%.c,%,$(wildcard tests/unit/test_*.c))
UNIT_SOURCES := $(PORTABLE_SOURCES) $(HOST_SOURCES) $(wildcard tests/support/*.c) \
	$(filter-out %/main.c,$(TERMINAL_SOURCES))

$(BUILD)/sanitized/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(HOSTED) -Itests $(PROGRAM_CFLAGS) $(SANITIZE) -Wall -MMD -MP -c -o $@ $<

# Objects from different folders may share a name, so the archive is made anew each time.
$(BUILD)/sanitized/all.a: $(UNIT_SOURCES:%.c=$(BUILD)/sanitized/%.o)
	@rm -f $@
	@$(AR) qcs $@ $^

$(BUILD)/tests/unit/%: $(BUILD)/sanitized/tests/unit/test_%.o $(BUILD)/sanitized/all.a
	@mkdir -p $(@D)
	$(CC) $(SANITIZE) -o $@ $^ $(PROGRAM_LIBS) -lcmocka -lm

.PHONY: test-unit $(UNIT_NAMES:%=unit-%)
test-unit: $(UNIT_NAMES:%=unit-%)
$(UNIT_NAMES:%=unit-%): unit-%: $(BUILD)/tests/unit/%
	$<

TESTS += test-unit
