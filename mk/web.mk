# The page. `make web` builds it as one file; `$(call page,...)` adds another.

WASM_CC ?= clang
WASM_FLAGS := $(LANGUAGE) --target=wasm32 -ffreestanding -mbulk-memory -DART_WITHOUT_TITLES
# With the stack first, overflowing it traps rather than spoils the data.
WASM_LINK_FLAGS := -nostdlib -Wl,--no-entry,--strip-all,--compress-relocations \
	-Wl,--stack-first,-z,stack-size=524288

ESBUILD ?= esbuild
OLDEST_BROWSERS := chrome105,firefox121,safari16.4
ESBUILD_FLAGS := --bundle --minify --target=$(OLDEST_BROWSERS) --charset=utf8 --log-level=warning

WEB_PORT_SOURCES := $(wildcard src/ports/web/*.c)
WEB_SOURCES := $(filter-out %/memory.c,$(CORE_SOURCES)) $(SHELL_SOURCES) $(NET_SOURCES) $(FORMAT_SOURCES) \
	$(WEB_PORT_SOURCES) $(TILES_SOURCES) $(GENERATED)/shared_art.c
WEB_SCRIPTS := $(wildcard src/ports/web/*.js src/ports/web/*/*.js)

$(BUILD)/wasm/%.o: %.c
	@mkdir -p $(@D)
	$(WASM_CC) $(WASM_FLAGS) $(WARNINGS) -Oz -flto -MMD -MP -c -o $@ $<

$(BUILD)/wasm/%.wasm:
	@mkdir -p $(@D)
	$(WASM_CC) $(WASM_FLAGS) $(WASM_LINK_FLAGS) -o $@ $^

# The script holds the module in base 64, which a server compresses badly, so it is compressed first.
$(BUILD)/wasm/%.wasm.gz: $(BUILD)/wasm/%.wasm
	gzip -9n <$< >$@

$(BUILD)/wasm/%/page.js: $(BUILD)/wasm/%/page.wasm.gz $(WEB_SCRIPTS)
	$(ESBUILD) $(ESBUILD_FLAGS) --format=esm --loader:.gz=base64 \
		--alias:page.wasm.gz=$(abspath $<) --outfile=$@ src/ports/web/main.js

$(BUILD)/wasm/page.css: $(wildcard src/ports/web/styles/*.css)
	$(ESBUILD) $(ESBUILD_FLAGS) --outfile=$@ src/ports/web/styles/page.css

# A page that is opened from disk may not fetch or import, so the styles and the script go into it.
define page_rules
$(BUILD)/wasm/$1/page.wasm: $(patsubst %.c,$(BUILD)/wasm/%.o,$(sort $(WEB_SOURCES) $2))
$1/index.html: src/ports/web/index.html $(BUILD)/wasm/page.css $(BUILD)/wasm/$1/page.js
	@mkdir -p $$(@D)
	sed -e '/^@style/r $$(word 2,$$^)' -e '/^@script/r $$(word 3,$$^)' -e '/^@/d' -e 's/^ *//' $$< >$$@
endef

# The folder for its index.html, and the games' sources with their catalog and their art.
page = $(eval $(call page_rules,$(strip $1),$2))

$(call page,$(BUILD)/web,$(GAME_SOURCES) $(wildcard src/games/*/agent/observer.c) $(ART_SOURCES) \
	$(LEVEL_SOURCES))

# With these beside it, the page can be installed and played offline.
INSTALL_FILES := $(addprefix $(BUILD)/web/,worker.js manifest.json icon-192.png icon-512.png)
$(INSTALL_FILES): $(BUILD)/web/%: src/ports/web/install/%
	@mkdir -p $(@D)
	cp $< $@

.PHONY: web test-web lint-web bench-web
web: $(BUILD)/web/index.html $(INSTALL_FILES)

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

test-web: web $(BUILD)/twobit $(BUILD)/twobit-serve $(NODE_MODULES)
	BUILD=$(BUILD) node --test $(wildcard tests/web/*.test.js)

lint-web: $(NODE_MODULES)
	$(WASM_CC) $(WASM_FLAGS) $(WARNINGS) -Werror -fsyntax-only $(WEB_PORT_SOURCES)
	$(NPM)/node_modules/.bin/eslint --max-warnings 0 .
	$(NPM)/node_modules/.bin/tsc
	$(NPM)/node_modules/.bin/tsc --allowJs --checkJs --strict --noEmit --lib es2022,webworker \
		src/ports/web/install/worker.js
	$(NPM)/node_modules/.bin/tsc --allowJs --checkJs --strict --noEmit --module node16 --lib es2022 \
		--typeRoots $(NPM)/node_modules/@types --types node $(wildcard examples/bots/*.mjs)

bench-web: $(BUILD)/web/index.html $(NODE_MODULES)
	@BUILD=$(BUILD) node tests/bench/page.js

# Minutes of real time, and so no part of `make test`.
.PHONY: test-night
test-night: $(BUILD)/twobit $(NODE_MODULES)
	BUILD=$(BUILD) node --test tests/web/night.js

TESTS += test-web
BENCHES += bench-web
LINTS += lint-web
