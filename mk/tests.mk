# The tests in C. Each links an archive of the source, and takes from it what it needs.

# Objects from different folders may share a name, so an archive is made anew each time.
$(BUILD)/%/all.a:
	@rm -f $@
	@$(AR) qcs $@ $^

# ## Unit and program tests
#
# On cmocka, under ASan and UBSan. `make unit-NAME` runs tests/unit/test_NAME.c, which
# calls the code. `make program-NAME` runs tests/program/test_NAME.c, which runs the program:
# build/sanitized/bin/twobit, made of the same objects as the unit tests.

SANITIZE := -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all
names_in = $(patsubst tests/$1/test_%.c,$1-%,$(wildcard tests/$1/test_*.c))
UNIT_TESTS := $(call names_in,unit)
PROGRAM_TESTS := $(call names_in,program)
TESTED_SOURCES := $(PORTABLE_SOURCES) $(POSIX_SOURCES) $(TERMINAL_SOURCES) $(OWN_LIBRARY_SOURCES) \
	$(filter-out %/main.c,$(SERVE_SOURCES)) $(NO_PAGE)
SUPPORT_SOURCES := $(wildcard tests/support/*.c)
TEST_FLAGS = $(HOSTED) -Itests -DBUILD='"$(BUILD)"'

$(BUILD)/sanitized/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(TEST_FLAGS) $(PROGRAM_CFLAGS) $(SANITIZE) -Wall -MMD -MP -c -o $@ $<

$(BUILD)/sanitized/all.a: $(patsubst %.c,$(BUILD)/sanitized/%.o,$(SUPPORT_SOURCES) $(TESTED_SOURCES))

# gcc's UBSan heeds log_path only if both sanitizers are linked statically, as clang's always are.
SANITIZED_LINK = $(CC) $(SANITIZE) \
	$(if $(findstring clang,$(shell $(CC) --version)),,-static-libasan -static-libubsan)

$(BUILD)/sanitized/bin/%:
	@mkdir -p $(@D)
	$(SANITIZED_LINK) -o $@ $(filter %.o,$^) $(PROGRAM_LIBS) $(LDLIBS)

$(BUILD)/sanitized/tests/%: $(BUILD)/sanitized/tests/%.o $(BUILD)/sanitized/all.a
	$(SANITIZED_LINK) -o $@ $(filter %.o,$^) $(filter %.a,$^) $(PROGRAM_LIBS) $(SERVE_LIBS) \
		-lcmocka -lvterm -lutil -lm

.PHONY: test-unit test-program $(UNIT_TESTS) $(PROGRAM_TESTS)
test-unit: $(UNIT_TESTS)
test-program: $(PROGRAM_TESTS)
$(UNIT_TESTS): unit-%: $(BUILD)/sanitized/tests/unit/test_% $(BUILD)/twobit
	$<

# A test may not see the program's errors or its status, so the sanitizers report into files.
$(PROGRAM_TESTS): REPORTS = $(abspath $(BUILD))/sanitized/reports/$@
$(PROGRAM_TESTS): program-%: $(BUILD)/sanitized/tests/program/test_% $(BUILD)/twobit \
	$(BUILD)/sanitized/bin/twobit $(BUILD)/sanitized/bin/twobit-serve
	@rm -rf '$(REPORTS)' && mkdir -p '$(REPORTS)'
	ASAN_OPTIONS='log_path="$(REPORTS)/asan"' UBSAN_OPTIONS='log_path="$(REPORTS)/ubsan"' $<; \
		status=$$?; ! grep -rh '' '$(REPORTS)' && exit $$status

unit-library unit-snapshot unit-storage: $(BUILD)/sanitized/bin/twobit
program-release: $(BUILD)/$(SHARED_LIBRARY)

TESTS += test-unit test-program

# ## Cartridge tests
#
# Each tests/cartridge/test_NAME.c runs the ROMs in an emulator, and
# `make cartridge-NAME` runs one. tests/cartridge/packed.h says why they have a build of their own.
CARTRIDGE_NAMES := $(patsubst tests/cartridge/test_%.c,%,$(wildcard tests/cartridge/test_*.c))
CARTRIDGE_TEST_FLAGS = $(HOSTED) -Itests $(filter-out -DMAX_GAMES=%,$(ROM_CAPACITIES)) -DBUILD='"$(BUILD)"' \
	-DGAMBATTE='"$(firstword $(wildcard /usr/lib/*/libretro/gambatte_libretro.so))"'
PACKED_SOURCES := $(CORE_SOURCES) src/games/catalog.c $(call cartridge_sources,*) \
	$(wildcard src/games/*/agent/observer.c) $(MATCH_SOURCES) $(FORMAT_SOURCES) $(TILES_SOURCES) \
	$(ART_SOURCES) $(LEVEL_SOURCES) src/store/table.c src/posix/trace.c src/posix/messages.c \
	tests/support/setups.c
$(BUILD)/packed/all.a: $(patsubst %.c,$(BUILD)/packed/%.o,$(PACKED_SOURCES) tests/support/testing.c \
	$(addprefix tests/cartridge/,console.c screen_text.c pair.c twin.c))

$(PACKED_SOURCES:%.c=$(BUILD)/packed/%.o): PACK := -include cartridge/packed.h
$(BUILD)/packed/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(CARTRIDGE_TEST_FLAGS) $(PACK) -O2 -g -Wall -MMD -MP -c -o $@ $<

$(BUILD)/rom/layout.noi: tests/cartridge/layout.c $(wildcard src/base/*.h src/core/*.h src/match/*.h src/shell/*.h)
	@mkdir -p $(@D)
	$(SDCC) $(SDCC_FLAGS) -S -o $(@:.noi=.asm) $<
	awk -F '[:#]' '/^_/ { name = $$1 } /\.dw/ { print "DEF", name, $$2 }' $(@:.noi=.asm) >$@

$(BUILD)/tests/cartridge/%: $(BUILD)/packed/tests/cartridge/%.o $(BUILD)/packed/all.a \
	| rom $(BUILD)/rom/layout.noi
	@mkdir -p $(@D)
	$(CC) -o $@ $^ -lmgba -lcmocka -lpng -ldl

.PHONY: test-cartridge $(CARTRIDGE_NAMES:%=cartridge-%)
test-cartridge: $(CARTRIDGE_NAMES:%=cartridge-%)
$(CARTRIDGE_NAMES:%=cartridge-%): cartridge-%: $(BUILD)/tests/cartridge/test_%
	$<

.PHONY: pictures
pictures: $(BUILD)/tests/cartridge/pictures $(BUILD)/bricks.gb
	@mkdir -p $(BUILD)/pictures
	$< $(BUILD)/pictures

TESTS += test-cartridge

# ## Fuzzing
#
# `make fuzz` runs libFuzzer on each parser, and `make fuzz-NAME` on tests/fuzz/NAME.c alone.
FUZZ_SECONDS ?= 180
FUZZ_NAMES := $(basename $(notdir $(wildcard tests/fuzz/*.c)))
FUZZ_FLAGS := -O1 -g -fno-sanitize-recover=all
$(BUILD)/fuzz/all.a: $(TESTED_SOURCES:%.c=$(BUILD)/fuzz/%.o)

$(BUILD)/fuzz/%.o: %.c
	@mkdir -p $(@D)
	clang $(HOSTED) -Itests $(PROGRAM_CFLAGS) $(FUZZ_FLAGS) -fsanitize=fuzzer-no-link,address,undefined \
		-MMD -MP -c -o $@ $<

$(FUZZ_NAMES:%=$(BUILD)/fuzz/fuzz-%): $(BUILD)/fuzz/fuzz-%: $(BUILD)/fuzz/tests/fuzz/%.o $(BUILD)/fuzz/all.a
	clang $(FUZZ_FLAGS) -fsanitize=fuzzer,address,undefined -o $@ $^ $(PROGRAM_LIBS) $(SERVE_LIBS)

# The samples are where it starts. What it finds worth keeping stays under the build's folder.
.PHONY: fuzz $(FUZZ_NAMES:%=fuzz-%)
fuzz: $(FUZZ_NAMES:%=fuzz-%)
$(FUZZ_NAMES:%=fuzz-%): fuzz-%: $(BUILD)/fuzz/fuzz-%
	@mkdir -p $<-corpus
	$< -max_total_time=$(FUZZ_SECONDS) -max_len=4096 -timeout=20 -artifact_prefix=$<- \
		$<-corpus tests/samples assets/nibbles/levels
