# The measurements of Nibbles' rules and computer players that take too many games for a test.

STRICT_GAMES ?= 200

$(BUILD)/bench/nibbles: tests/bench/nibbles.c $(CORE_SOURCES) $(GAME_SOURCES) $(AGENT_SOURCES) $(ART_SOURCES) \
	$(LEVEL_SOURCES)
	@mkdir -p $(@D)
	$(CC) $(HOSTED) -O2 -o $@ $^ -lm

.PHONY: bench-nibbles bench-strict
bench-nibbles: $(BUILD)/bench/nibbles
	@$< seats
	@$< levels
bench-strict: $(BUILD)/bench/nibbles
	@$< strict $(STRICT_GAMES)

BENCHES += bench-nibbles bench-strict
