# The page that `twobit host` serves is built into the program. `make PAGE=no` leaves it out, and so
# does a machine that cannot build it.

ifndef PAGE
PAGE := $(shell command -v esbuild >/dev/null && \
	echo 'int x;' | $(or $(WASM_CC),clang) \
	--target=wasm32 -nostdlib -Wl,--no-entry -x c -o /dev/null - 2>/dev/null && echo yes || echo lacking)
endif

NO_PAGE := $(GENERATED)/no_page.c
BUILT_IN_PAGE := $(if $(filter yes,$(PAGE)),$(GENERATED)/page.c,$(NO_PAGE))

# A last zero keeps the array from being empty.
embed = { echo '\#include "posix/net/web_server.h"'; echo 'const unsigned char built_in_page[] = {'; \
	od -An -v -tu1 $1 | sed 's/[0-9][0-9]*/&,/g'; echo '0};'; \
	echo 'const uint32_t built_in_page_length = sizeof built_in_page - 1;'; } >$@

$(GENERATED)/page.c: $(BUILD)/web/index.html
	$(call embed,$<)

$(NO_PAGE):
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
