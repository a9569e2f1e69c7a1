# Cartridge tests: each tests/cartridge/test_NAME.c runs the ROMs in an emulator, and
# `make cartridge-NAME` runs one. tests/cartridge/packed.h says why they have a build of their own.

CARTRIDGE_NAMES := $(patsubst tests/cartridge/test_%.c,%,$(wildcard tests/cartridge/test_*.c))
CARTRIDGE_TEST_FLAGS = $(HOSTED) -Itests $(filter-out -DMAX_GAMES=%,$(ROM_CAPACITIES)) -DBUILD='"$(BUILD)"' \
	-DGAMBATTE='"$(firstword $(wildcard /usr/lib/*/libretro/gambatte_libretro.so))"'
PACKED_SOURCES := $(CORE_SOURCES) $(filter-out $(wildcard src/games/*/ai/search/*),$(GAME_SOURCES)) \
	$(wildcard src/games/*/ai/lookahead/*.c) $(ART_SOURCES) $(LEVEL_SOURCES) $(MATCH_SOURCES) \
	$(FORMAT_SOURCES) $(wildcard src/tiles/*.c) src/store/table.c $(wildcard src/games/*/agent/observer.c) \
	src/posix/trace.c src/posix/messages.c tests/support/setups.c
CARTRIDGE_OBJECTS := $(patsubst %.c,$(BUILD)/packed/%.o,$(PACKED_SOURCES) tests/support/testing.c \
	$(addprefix tests/cartridge/,console.c screen_text.c pair.c twin.c))

$(PACKED_SOURCES:%.c=$(BUILD)/packed/%.o): PACK := -include cartridge/packed.h
$(BUILD)/packed/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(CARTRIDGE_TEST_FLAGS) $(PACK) -O2 -g -Wall -MMD -MP -c -o $@ $<

$(BUILD)/rom/layout.noi: tests/cartridge/layout.c $(wildcard src/base/*.h src/core/*.h src/match/*.h src/shell/*.h)
	@mkdir -p $(@D)
	$(SDCC) $(SDCC_FLAGS) -S -o $(@:.noi=.asm) $<
	awk -F '[:#]' '/^_/ { name = $$1 } /\.dw/ { print "DEF", name, $$2 }' $(@:.noi=.asm) >$@

$(BUILD)/tests/cartridge/%: $(BUILD)/packed/tests/cartridge/%.o $(CARTRIDGE_OBJECTS) \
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
