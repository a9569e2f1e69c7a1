# `make` builds build/twobit. Each file under mk/ adds one more product or kind of test.

VERSION := 1.2.0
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
# Linux's C libraries declare all that they have if asked. macOS and the BSDs do so unless asked for
# a standard, as by _XOPEN_SOURCE.
HOSTED := $(LANGUAGE) -D_GNU_SOURCE -DTWOBIT_VERSION='"$(VERSION)"'

# ## The layers
#
# Each is a folder under src/, with the folders in it.
sources_in = $(foreach folder,$1,$(wildcard src/$(folder)/*.c src/$(folder)/*/*.c))
CORE_SOURCES := $(call sources_in,base core)
GAME_SOURCES := $(wildcard src/games/catalog.c src/games/*/*.c src/games/*/ai/search/*.c)
AGENT_SOURCES := $(wildcard src/games/environments.c src/games/*/agent/*.c)
MATCH_SOURCES := $(call sources_in,match)
FORMAT_SOURCES := $(call sources_in,formats)
NET_SOURCES := $(call sources_in,net shell/online)
TILES_SOURCES := $(call sources_in,tiles)
SHELL_SOURCES := $(filter-out $(NET_SOURCES),$(call sources_in,match store shell))
POSIX_SOURCES := $(call sources_in,posix)
TERMINAL_SOURCES := $(call sources_in,ports/terminal)
SERVE_SOURCES := $(call sources_in,serve)
PORTABLE_SOURCES = $(CORE_SOURCES) $(GAME_SOURCES) $(AGENT_SOURCES) $(SHELL_SOURCES) $(NET_SOURCES) \
	$(FORMAT_SOURCES) $(TILES_SOURCES) $(ART_SOURCES) $(LEVEL_SOURCES)

# ## The products
#
# They add to what `make test`, `make lint` and `make bench` run.
TESTS :=
LINTS :=
BENCHES :=

# These come first, and in this order, because the others' rules use what they define.
PRODUCTS := $(patsubst %,mk/%.mk,assets program library rom web serve python tests)
include $(PRODUCTS) $(filter-out $(PRODUCTS),$(sort $(wildcard mk/*.mk)))

.PHONY: test lint bench clean
test: $(TESTS)
lint: $(LINTS)
bench: $(BENCHES)
clean:
	rm -rf $(BUILD)

# These folders hold what was installed, and builds of their own.
FOREIGN := $(patsubst %,-path '$(BUILD)/%' -prune -o,cross fresh linters npm pytest* venv*)
-include $(shell find $(BUILD) $(FOREIGN) -type f -name '*.d' -print 2>/dev/null)
