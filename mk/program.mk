# The terminal program.

PROGRAM_PACKAGES := ncursesw inih libenet libqrencode libwebsockets
# ncurses may ask for _XOPEN_SOURCE, which would hide flock and SIGWINCH on macOS and the BSDs.
PROGRAM_CFLAGS = $(filter-out -D_XOPEN_SOURCE%,$(shell $(PKG_CONFIG) --cflags $(PROGRAM_PACKAGES)))
PROGRAM_LIBS = $(shell $(PKG_CONFIG) --libs $(PROGRAM_PACKAGES)) -lm -pthread

HOST_SOURCES := $(wildcard src/posix/*.c src/posix/*/*.c)
TERMINAL_SOURCES := $(wildcard src/ports/terminal/*.c src/ports/terminal/*/*.c)
PROGRAM_OBJECTS := $(patsubst %.c,$(BUILD)/native/%.o,$(CORE_SOURCES) $(SHELL_SOURCES) \
	$(NET_SOURCES) $(FORMAT_SOURCES) $(HOST_SOURCES) $(TERMINAL_SOURCES) $(GENERATED)/shared_art.c)

# The program's name, the sources of its games, and that of its page if it has one.
# mk/unit.mk links its twin for the tests.
define program_rule
$(BUILD)/$1: $(PROGRAM_OBJECTS) $(2:%.c=$(BUILD)/native/%.o)
	$$(CC) $$(CFLAGS) $$(LDFLAGS) -o $$@ $$(filter %.o,$$^) $$(PROGRAM_LIBS) $$(LDLIBS)
$(BUILD)/sanitized/bin/$1: $(PROGRAM_OBJECTS:$(BUILD)/native/%=$(BUILD)/sanitized/%) \
	$(2:%.c=$(BUILD)/sanitized/%.o)
endef
program = $(eval $(call program_rule,$1,$2 $(or $3,$(NO_PAGE))))

$(call program,twobit,$(GAME_SOURCES) $(AGENT_SOURCES) $(filter-out %/shared_art.c,$(ART_SOURCES)) \
	$(LEVEL_SOURCES),$(BUILT_IN_PAGE))
$(BUILD)/twobit $(BUILD)/sanitized/bin/twobit: $(PAGE_CHOICE)

.PHONY: all
all: $(BUILD)/twobit

$(BUILD)/native/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(HOSTED) $(WARNINGS) $(PROGRAM_CFLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<
