# twobit-serve, which `twobit serve` runs. It alone needs libssh, SQLite and utf8proc, and a machine
# that lacks them builds all the rest.

SERVE_PACKAGES := libssh libcrypto sqlite3 libutf8proc
HAS_SERVE := $(shell $(PKG_CONFIG) --exists $(SERVE_PACKAGES) && echo yes)
SERVE_CFLAGS := $(if $(HAS_SERVE),$(shell $(PKG_CONFIG) --cflags $(SERVE_PACKAGES)))
SERVE_LIBS := $(if $(HAS_SERVE),$(shell $(PKG_CONFIG) --libs $(SERVE_PACKAGES)))
PROGRAM_CFLAGS += $(SERVE_CFLAGS)

# Its page has a mark of its own, and the files with which it can be installed.
SERVED_PAGE := $(if $(filter yes,$(PAGE)),$(GENERATED)/served_page.c,$(NO_PAGE))
$(GENERATED)/served_page.c: $(BUILD)/web/index.html $(INSTALL_FILES) mk/program.mk
	sed 's/^<html /<html data-served /' $< >$(@:.c=.html)
	$(call embed,$(@:.c=.html),$(INSTALL_FILES))

# It has all of twobit but its `main`.
SERVE_OBJECTS := $(filter-out %/terminal/main.o,$(PROGRAM_OBJECTS)) \
	$(patsubst %.c,$(BUILD)/native/%.o,$(TWOBIT_GAMES) $(SERVED_PAGE) $(SERVE_SOURCES))

$(BUILD)/twobit-serve: $(SERVE_OBJECTS) $(PAGE_CHOICE)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $(filter %.o,$^) $(PROGRAM_LIBS) $(SERVE_LIBS) $(LDLIBS)

$(BUILD)/sanitized/bin/twobit-serve: $(SERVE_OBJECTS:$(BUILD)/native/%=$(BUILD)/sanitized/%) $(PAGE_CHOICE)
$(BUILD)/sanitized/bin/twobit-serve: private PROGRAM_LIBS += $(SERVE_LIBS)

SERVE_PLAYERS ?= 100 1000
SERVE_VISITORS ?= 200
.PHONY: bench-serve bench-ssh bench-tables
bench-tables: $(BUILD)/bench/tables
	@$<
bench-ssh: $(BUILD)/bench/ssh $(BUILD)/twobit $(BUILD)/twobit-serve
	@for game in nibbles pong; do $< $(SERVE_VISITORS) $$game || exit; done
bench-serve: $(BUILD)/bench/serve $(BUILD)/twobit $(BUILD)/twobit-serve bench-ssh bench-tables
	@for link in websocket udp; do for count in $(SERVE_PLAYERS); do $< $$count $$link || exit; done; done
BENCHES += bench-serve

.PHONY: say-serve-is-lacking
all: $(if $(HAS_SERVE),$(BUILD)/twobit-serve,say-serve-is-lacking)
say-serve-is-lacking: $(BUILD)/twobit
	@echo 'Built without twobit-serve, which only `twobit serve` runs: that needs libssh, SQLite and utf8proc.'
