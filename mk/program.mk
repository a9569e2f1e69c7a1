# The terminal program.

PROGRAM_PACKAGES := ncursesw inih libenet
# ncurses asks for an older _XOPEN_SOURCE than ours.
PROGRAM_CFLAGS = $(filter-out -D_XOPEN_SOURCE%,$(shell $(PKG_CONFIG) --cflags $(PROGRAM_PACKAGES)))
PROGRAM_LIBS = $(shell $(PKG_CONFIG) --libs $(PROGRAM_PACKAGES))

HOST_SOURCES := $(wildcard src/host/*.c src/host/*/*.c)
TERMINAL_SOURCES := $(wildcard src/ports/terminal/*.c)
PROGRAM_SOURCES := $(PORTABLE_SOURCES) $(HOST_SOURCES) $(TERMINAL_SOURCES)

.PHONY: all
all: $(BUILD)/twobit

$(BUILD)/twobit: $(PROGRAM_SOURCES:%.c=$(BUILD)/native/%.o)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(PROGRAM_LIBS) $(LDLIBS)

$(BUILD)/native/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(HOSTED) $(WARNINGS) $(PROGRAM_CFLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<
