# The terminal program.

PROGRAM_PACKAGES := ncursesw inih libenet libqrencode libwebsockets
# ncurses may ask for _XOPEN_SOURCE, which would hide flock and SIGWINCH on macOS and the BSDs.
PROGRAM_CFLAGS = $(filter-out -D_XOPEN_SOURCE%,$(shell $(PKG_CONFIG) --cflags $(PROGRAM_PACKAGES)))
PROGRAM_LIBS = $(shell $(PKG_CONFIG) --libs $(PROGRAM_PACKAGES)) -lm -pthread

# ## The page inside it
#
# The page that `twobit host` serves is built into the program. `make PAGE=no` leaves it out, and so
# does a machine that cannot build it.

ifndef PAGE
PAGE := $(shell command -v esbuild >/dev/null && \
	echo 'int x;' | $(or $(WASM_CC),clang) \
	--target=wasm32 -nostdlib -Wl,--no-entry -x c -o /dev/null - 2>/dev/null && echo yes || echo lacking)
endif

NO_PAGE := $(GENERATED)/no_page.c
BUILT_IN_PAGE := $(if $(filter yes,$(PAGE)),$(GENERATED)/page.c,$(NO_PAGE))

# The page, and other files to serve under their own names. A last zero keeps an array from being empty.
embed = { echo '\#include "posix/net/web_server.h"'; echo 'const BuiltInFile built_in_files[] = {'; \
	$(call embed_file,,$1) $(foreach file,$2,$(call embed_file,$(notdir $(file)),$(file))) echo '{0}};'; } >$@
embed_file = echo '{"$1", (const unsigned char[]){'; od -An -v -tu1 $2 | sed 's/[0-9][0-9]*/&,/g'; \
	echo "0}, $$(wc -c <$2)},";

# The mark tells the page that there is a room to join.
$(GENERATED)/page.c: $(BUILD)/web/index.html mk/program.mk
	sed 's/^<html /<html data-hosted /' $< >$(@:.c=.html)
	$(call embed,$(@:.c=.html))

$(NO_PAGE): mk/program.mk
	@mkdir -p $(@D)
	$(call embed,/dev/null)

# This file changes when PAGE does, and the program is then linked again.
PAGE_CHOICE := $(BUILD)/page.txt
$(shell grep -qsx $(PAGE) $(PAGE_CHOICE) || { mkdir -p $(BUILD) && echo $(PAGE) >$(PAGE_CHOICE); })

ifeq ($(PAGE),lacking)
all: say-page-is-lacking
deb: refuse-without-page
.PHONY: say-page-is-lacking refuse-without-page
refuse-without-page: say-page-is-lacking
	@echo 'A package should have the page. To make one without, add PAGE=no.' >&2; false
say-page-is-lacking: $(BUILD)/twobit
	@echo 'Built without the page that lets browsers join a match: that needs clang, lld and esbuild.'
endif

# ## The program
PROGRAM_OBJECTS := $(patsubst %.c,$(BUILD)/native/%.o,$(CORE_SOURCES) $(SHELL_SOURCES) \
	$(NET_SOURCES) $(FORMAT_SOURCES) $(POSIX_SOURCES) $(TERMINAL_SOURCES) $(GENERATED)/shared_art.c)

# The program's name, the sources of its games, and that of its page if it has one.
# mk/tests.mk links its twin for the tests.
define program_rule
$(BUILD)/$1: $(PROGRAM_OBJECTS) $(2:%.c=$(BUILD)/native/%.o)
	$$(CC) $$(CFLAGS) $$(LDFLAGS) -o $$@ $$(filter %.o,$$^) $$(PROGRAM_LIBS) $$(LDLIBS)
$(BUILD)/sanitized/bin/$1: $(PROGRAM_OBJECTS:$(BUILD)/native/%=$(BUILD)/sanitized/%) \
	$(2:%.c=$(BUILD)/sanitized/%.o)
endef
program = $(eval $(call program_rule,$1,$2 $(or $3,$(NO_PAGE))))

TWOBIT_GAMES := $(GAME_SOURCES) $(AGENT_SOURCES) $(filter-out %/shared_art.c,$(ART_SOURCES)) \
	$(LEVEL_SOURCES)
$(call program,twobit,$(TWOBIT_GAMES),$(BUILT_IN_PAGE))
$(BUILD)/twobit $(BUILD)/sanitized/bin/twobit: $(PAGE_CHOICE)

.PHONY: all
all: $(BUILD)/twobit

$(BUILD)/native/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(HOSTED) $(WARNINGS) $(PROGRAM_CFLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<
