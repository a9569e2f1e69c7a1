# Checks on other systems than this one. They are not part of `make test`.

# `make test-fresh` runs the README's commands on a bare Debian, or else FRESH_TARGETS alone.
DEBIAN ?= 13

.PHONY: test-fresh
test-fresh:
	sh tests/fresh.sh $(DEBIAN) $(BUILD)/fresh/$(DEBIAN) $(FRESH_TARGETS)

# `make test-cross` compiles the program and links the shared library for other systems, with the
# headers that zig has for them. It runs nothing.

ZIG ?= zig
CROSS_TARGETS := aarch64-macos x86_64-freebsd x86_64-netbsd x86_64-linux-musl
CROSS := $(abspath $(BUILD))/cross

# zig has no headers for the libraries, so it borrows this machine's, and no others.
$(CROSS)/include/curses.h:
	@mkdir -p $(@D)
	cd /usr/include && cp -RL curses.h ncurses_dll.h unctrl.h term.h ini.h qrencode.h enet \
		libwebsockets libwebsockets.h $(@D)
	grep -vE 'TLS|SSL|LIBCAP|CAPABILITY|LIBUV|LIBEV|GLIB|SYSTEMD' /usr/include/lws_config.h >$(@D)/lws_config.h

.PHONY: test-cross $(CROSS_TARGETS:%=cross-%) compiled
test-cross: $(CROSS_TARGETS:%=cross-%)
$(CROSS_TARGETS:%=cross-%): cross-%: $(CROSS)/include/curses.h
	ZIG_GLOBAL_CACHE_DIR=$(CROSS)/cache ZIG_LOCAL_CACHE_DIR=$(CROSS)/cache \
		$(MAKE) compiled BUILD=$(BUILD)/cross/$* CC='$(ZIG) cc -target $*' \
		CFLAGS='-O0 -fno-sanitize=all -Werror' PROGRAM_CFLAGS='-isystem $(CROSS)/include'

compiled: $(PROGRAM_OBJECTS) $(BUILD)/$(SHARED_LIBRARY)
