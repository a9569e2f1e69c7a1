# The page. `make web` builds it as one file; `$(call page,...)` adds another.

WASM_CC ?= clang
WASM_FLAGS := $(LANGUAGE) --target=wasm32 -ffreestanding -mbulk-memory
# With the stack first, overflowing it traps rather than spoils the data.
WASM_LINK_FLAGS := -nostdlib -Wl,--no-entry,--strip-all,--stack-first,-z,stack-size=1048576

WEB_PORT_SOURCES := $(wildcard src/ports/web/*.c)
WEB_SOURCES := $(CORE_SOURCES) $(SHELL_SOURCES) $(FORMAT_SOURCES) $(WEB_PORT_SOURCES) \
	src/ports/tiles/lettering.c $(GENERATED)/shared_art.c
# The modules are joined in this order, so each comes after those that it uses while loading.
WEB_FIRST_SCRIPTS := $(addprefix src/ports/web/,machine.js elements.js)
WEB_SCRIPTS := $(WEB_FIRST_SCRIPTS) \
	$(filter-out $(WEB_FIRST_SCRIPTS) %/main.js,$(sort $(wildcard src/ports/web/*.js))) \
	src/ports/web/main.js
WEB_PARTS := $(WEB_SCRIPTS) $(addprefix src/ports/web/,page.css touch.css index.html)

# Without -flto an object would hold its zeroed variables, which come to 48 MB.
$(BUILD)/wasm/%.o: %.c
	@mkdir -p $(@D)
	$(WASM_CC) $(WASM_FLAGS) $(WARNINGS) -Os -flto -MMD -MP -c -o $@ $<

$(BUILD)/wasm/%.wasm:
	@mkdir -p $(@D)
	$(WASM_CC) $(WASM_FLAGS) $(WASM_LINK_FLAGS) -o $@ $^

# A server compresses base 64 badly, so the module is compressed before it is encoded.
$(BUILD)/wasm/%.base64: $(BUILD)/wasm/%.wasm
	gzip -9nc $< >$@.gz
	base64 <$@.gz >$@

define page_rules
$(BUILD)/wasm/$1/page.wasm: $(patsubst %.c,$(BUILD)/wasm/%.o,$(sort $(WEB_SOURCES) $2))
$1/index.html: src/ports/web/assemble.awk $(BUILD)/wasm/$1/page.base64 $(WEB_PARTS)
	@mkdir -p $$(@D)
	awk -f $$^ >$$@
endef

# The folder for its index.html, and the games' sources with their catalog and their art.
page = $(eval $(call page_rules,$(strip $1),$2))

$(call page,$(BUILD)/web,$(GAME_SOURCES) $(ART_SOURCES) $(LEVEL_SOURCES))

.PHONY: web test-web lint-web
web: $(BUILD)/web/index.html

# Only tests, linters and the tour need npm. Its packages go under the build's folder, where
# `require` finds them by NODE_PATH, and `import` does not.
NPM := $(BUILD)/npm
NODE_MODULES := $(NPM)/node_modules/.package-lock.json
export NODE_PATH := $(abspath $(NPM))/node_modules
$(NODE_MODULES): package.json package-lock.json
	@mkdir -p $(NPM)
	cp $^ $(NPM)
	cd $(NPM) && npm ci --cache cache --no-audit --no-fund --ignore-scripts
	@touch $@

test-web: $(BUILD)/web/index.html $(BUILD)/twobit $(NODE_MODULES)
	BUILD=$(BUILD) node --test $(wildcard tests/web/*.test.js)

lint-web: $(NODE_MODULES)
	$(WASM_CC) $(WASM_FLAGS) $(WARNINGS) -Werror -fsyntax-only $(WEB_PORT_SOURCES)
	$(NPM)/node_modules/.bin/eslint --max-warnings 0 .
	$(NPM)/node_modules/.bin/tsc

TESTS += test-web
LINTS += lint-web
