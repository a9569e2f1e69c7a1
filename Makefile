# `make` builds build/twobit. Each file under mk/ adds one more product or kind of test.

VERSION := 1.0.0
BUILD ?= build
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config

.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.SECONDARY:
MAKEFLAGS += --no-builtin-rules

WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes
# A state is kept as bytes and read as its game's struct, which strict aliasing would forbid.
LANGUAGE := -std=c11 -fno-strict-aliasing -Isrc
HOSTED := $(LANGUAGE) -D_XOPEN_SOURCE=700 -D_DEFAULT_SOURCE -DTWOBIT_VERSION='"$(VERSION)"'

# The portable layers. On a cartridge, a game's ai/lookahead/ stands in for its ai/search/.
CORE_SOURCES := $(wildcard src/core/*.c)
SHELL_SOURCES := $(wildcard src/shell/*.c)
FORMAT_SOURCES := $(wildcard src/formats/*.c)
GAME_SOURCES := $(wildcard src/games/*.c src/games/*/*.c src/games/*/ai/search/*.c)
PORTABLE_SOURCES = $(CORE_SOURCES) $(GAME_SOURCES) $(SHELL_SOURCES) $(FORMAT_SOURCES) \
	$(ART_SOURCES) $(LEVEL_SOURCES)

# What `make test`, `make lint` and `make bench` run. The files under mk/ add to these too.
TESTS :=
LINTS :=
BENCHES :=

# The assets come first, because the others' prerequisites name what they generate.
include $(addprefix mk/,assets.mk program.mk unit.mk library.mk rom.mk rom_tests.mk web.mk \
	example.mk tour.mk install.mk fuzz.mk bench.mk lint.mk)

.PHONY: test lint bench clean
test: $(TESTS)
lint: $(LINTS)
bench: $(BENCHES)
clean:
	rm -rf $(BUILD)

-include $(shell find $(BUILD) -type f -name '*.d' 2>/dev/null)
