# `make` builds build/twobit. Each file under mk/ adds one more product or kind of test.

VERSION := 1.1.0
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

# The portable layers. On a cartridge, a game's ai/lookahead/ stands in for its ai/search/.
CORE_SOURCES := $(wildcard src/base/*.c src/core/*.c)
MATCH_SOURCES := $(wildcard src/match/*.c)
SHELL_SOURCES := $(MATCH_SOURCES) $(wildcard src/store/*.c src/shell/*.c src/shell/screens/*.c)
NET_SOURCES := $(wildcard src/net/*.c src/shell/online/*.c)
FORMAT_SOURCES := $(wildcard src/formats/*.c)
GAME_SOURCES := $(wildcard src/games/catalog.c src/games/*/*.c src/games/*/ai/search/*.c)
AGENT_SOURCES := $(wildcard src/games/environments.c src/games/*/agent/*.c)
PORTABLE_SOURCES = $(CORE_SOURCES) $(GAME_SOURCES) $(AGENT_SOURCES) $(SHELL_SOURCES) $(NET_SOURCES) \
	$(FORMAT_SOURCES) $(ART_SOURCES) $(LEVEL_SOURCES)

# What `make test`, `make lint` and `make bench` run. The files under mk/ add to these too.
TESTS :=
LINTS :=
BENCHES :=

# The assets come first, because the others' prerequisites name what they generate.
include $(addprefix mk/,assets.mk built_in_page.mk program.mk unit.mk library.mk rom.mk rom_tests.mk web.mk \
	example.mk tour.mk install.mk fuzz.mk bench.mk network.mk nibbles.mk python.mk systems.mk lint.mk)

# No recipe may write outside the build's folder. `make test lint` runs nearly all of them, and then
# fails if the checkout is not as it was.
list_checkout = find . \( -name .git -o -path ./build -o -path './$(BUILD)' \) -prune -o -type f \
	-exec cksum {} + | sort -k 3
ifneq ($(filter test lint,$(MAKECMDGOALS)),)
$(shell mkdir -p $(BUILD) && $(list_checkout) >$(BUILD)/checkout.txt)
compare_checkout = $(list_checkout) | diff $(BUILD)/checkout.txt - || \
	{ echo 'These files outside $(BUILD)/ changed while make ran.' >&2; exit 1; }
endif

.PHONY: test lint bench clean
test: $(TESTS)
	@$(compare_checkout)
lint: $(LINTS)
	@$(compare_checkout)
bench: $(BENCHES)
clean:
	rm -rf $(BUILD)

# These folders hold what was installed, and builds of their own.
FOREIGN := $(patsubst %,-path '$(BUILD)/%' -prune -o,cross fresh linters npm pytest venv release)
-include $(shell find $(BUILD) $(FOREIGN) -type f -name '*.d' -print 2>/dev/null)
