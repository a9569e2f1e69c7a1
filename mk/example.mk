# Bricks, the game of docs/add-a-game.md, for all three machines: `make example`.

BRICKS_SOURCES := examples/bricks/bricks.c examples/bricks/catalog.c $(GENERATED)/bricks_art.c

$(call program,bricks,$(BRICKS_SOURCES))
$(call cartridge,bricks,examples/bricks/bricks.c)
$(call page,$(BUILD)/bricks-web,$(BRICKS_SOURCES))

.PHONY: example
example: $(BUILD)/bricks $(BUILD)/bricks.gb $(BUILD)/bricks-web/index.html

program-example: $(BUILD)/bricks $(BUILD)/sanitized/bin/bricks
cartridge-example: $(BUILD)/bricks.gb
test-web: $(BUILD)/bricks-web/index.html
