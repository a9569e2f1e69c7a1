# Art, sound and levels are text under assets/. Two small tools turn them into C.

CC_FOR_BUILD ?= cc
GENERATED := $(BUILD)/generated
TOOL_HEADERS := $(wildcard tools/*.h src/base/*.h src/core/*.h src/formats/*.h)

$(BUILD)/tools/art: tools/art.c tools/blocks.c tools/border.c tools/cells.c
$(BUILD)/tools/levels: tools/levels.c $(wildcard src/base/*.c src/formats/level_*.c)
$(BUILD)/tools/art $(BUILD)/tools/levels: $(TOOL_HEADERS)
	@mkdir -p $(@D) $(GENERATED)
	$(CC_FOR_BUILD) $(HOSTED) -o $@ $(filter %.c,$^)

$(GENERATED)/%_art.c: assets/%/art.txt $(BUILD)/tools/art
	$(BUILD)/tools/art $* $< >$@
$(GENERATED)/%_art.c: examples/%/art.txt $(BUILD)/tools/art
	$(BUILD)/tools/art $* $< >$@

$(GENERATED)/nibbles_levels.c: $(BUILD)/tools/levels $(sort $(wildcard assets/nibbles/levels/*))
	$< nibbles $(filter-out $<,$^) >$@

ART_SOURCES := $(patsubst %,$(GENERATED)/%_art.c,shared pong nibbles)
LEVEL_SOURCES := $(GENERATED)/nibbles_levels.c
