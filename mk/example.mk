# Catch, the game of docs/add-a-game.md, for all three machines: `make example`.

CATCH_SOURCES := examples/catch/catch.c $(GENERATED)/catch_art.c $(GENERATED)/catch_alone.c

$(call program,catch,$(CATCH_SOURCES))
$(call cartridge,catch,examples/catch/catch.c)
$(call page,$(BUILD)/catch-web,$(CATCH_SOURCES))

.PHONY: example
example: $(BUILD)/catch $(BUILD)/catch.gb $(BUILD)/catch-web/index.html

program-example: $(BUILD)/catch $(BUILD)/sanitized/bin/catch
cartridge-example: $(BUILD)/catch.gb
test-web: $(BUILD)/catch-web/index.html
