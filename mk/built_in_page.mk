# The page that `twobit host` serves is built into the program. `make PAGE=no` leaves it out, and so
# does a machine that cannot build it.

ifndef PAGE
PAGE := $(shell command -v esbuild >/dev/null && echo 'int x;' | $(or $(WASM_CC),clang) \
	--target=wasm32 -nostdlib -Wl,--no-entry -x c -o /dev/null - 2>/dev/null && echo yes || echo lacking)
endif

NO_PAGE := $(GENERATED)/no_page.c
BUILT_IN_PAGE := $(if $(filter yes,$(PAGE)),$(GENERATED)/page.c,$(NO_PAGE))

# A last zero keeps the array from being empty.
embed = { echo '\#include "host/net/web_server.h"'; echo 'const unsigned char built_in_page[] = {'; \
	od -An -v -tu1 $1 | sed 's/[0-9][0-9]*/&,/g'; echo '0};'; \
	echo 'const uint32_t built_in_page_length = sizeof built_in_page - 1;'; } >$@

$(GENERATED)/page.c: $(BUILD)/web/index.html
	$(call embed,$<)

$(NO_PAGE):
	@mkdir -p $(@D)
	$(call embed,/dev/null)

# This file's name says which the program has, so that a change links it again.
$(BUILD)/page-$(PAGE):
	@mkdir -p $(@D) && rm -f $(BUILD)/page-* && touch $@
ifeq ($(PAGE),lacking)
	@echo 'twobit is built without the page that lets browsers join: that needs clang, lld and esbuild.'
endif
