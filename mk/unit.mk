# Tests in C, on cmocka, under ASan and UBSan. `make unit-NAME` runs tests/unit/test_NAME.c, which
# calls the code. `make program-NAME` runs tests/program/test_NAME.c, which runs the program:
# build/sanitized/bin/twobit, made of the same objects as the unit tests.

SANITIZE := -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all
names_in = $(patsubst tests/$1/test_%.c,$1-%,$(wildcard tests/$1/test_*.c))
UNIT_TESTS := $(call names_in,unit)
PROGRAM_TESTS := $(call names_in,program)
TESTED_SOURCES := $(PORTABLE_SOURCES) $(HOST_SOURCES) $(NO_PAGE) \
	$(wildcard src/tiles/*.c tests/support/*.c) \
	$(filter-out %/main.c,$(TERMINAL_SOURCES))
TEST_FLAGS = $(HOSTED) -Itests -DBUILD='"$(BUILD)"'

$(BUILD)/sanitized/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(TEST_FLAGS) $(PROGRAM_CFLAGS) $(SANITIZE) -Wall -MMD -MP -c -o $@ $<

# Objects from different folders may share a name, so the archive is made anew each time.
$(BUILD)/sanitized/all.a: $(TESTED_SOURCES:%.c=$(BUILD)/sanitized/%.o)
	@rm -f $@
	@$(AR) qcs $@ $^

# gcc's UBSan heeds log_path only if both sanitizers are linked statically, as clang's always are.
SANITIZED_LINK = $(CC) $(SANITIZE) \
	$(if $(findstring clang,$(shell $(CC) --version)),,-static-libasan -static-libubsan)

$(BUILD)/sanitized/bin/%:
	@mkdir -p $(@D)
	$(SANITIZED_LINK) -o $@ $(filter %.o,$^) $(PROGRAM_LIBS) $(LDLIBS)

$(BUILD)/sanitized/tests/%: $(BUILD)/sanitized/tests/%.o $(BUILD)/sanitized/all.a
	$(SANITIZED_LINK) -o $@ $(filter %.o,$^) $(filter %.a,$^) $(PROGRAM_LIBS) \
		-lcmocka -lvterm -lutil -lm

.PHONY: test-unit test-program $(UNIT_TESTS) $(PROGRAM_TESTS)
test-unit: $(UNIT_TESTS)
test-program: $(PROGRAM_TESTS)
$(UNIT_TESTS): unit-%: $(BUILD)/sanitized/tests/unit/test_% $(BUILD)/twobit
	$<

# A test may not see the program's errors or its status, so the sanitizers report into files.
$(PROGRAM_TESTS): REPORTS = $(abspath $(BUILD))/sanitized/reports/$@
$(PROGRAM_TESTS): program-%: $(BUILD)/sanitized/tests/program/test_% $(BUILD)/twobit \
	$(BUILD)/sanitized/bin/twobit
	@rm -rf '$(REPORTS)' && mkdir -p '$(REPORTS)'
	ASAN_OPTIONS='log_path="$(REPORTS)/asan"' UBSAN_OPTIONS='log_path="$(REPORTS)/ubsan"' $<; \
		status=$$?; ! grep -rh '' '$(REPORTS)' && exit $$status

TESTS += test-unit test-program
