# `make bench` measures what docs/performance.md reports. Run it on an idle machine, without -j.

EXPERT_GAMES ?= 100
STRICT_GAMES ?= 200
MASTER_GAMES ?= 60

$(BUILD)/native/tests/%.o: HOSTED += -Itests -DBUILD='"$(BUILD)"' -w
$(BUILD)/native/all.a: $(patsubst %.c,$(BUILD)/native/%.o,$(SUPPORT_SOURCES) $(TESTED_SOURCES))

$(BUILD)/bench/%: $(BUILD)/native/tests/bench/%.o $(BUILD)/native/all.a
	@mkdir -p $(@D)
	$(CC) -o $@ $^ $(PROGRAM_LIBS) $(SERVE_LIBS) -lcmocka -lvterm -lutil

$(BUILD)/bench/library $(BUILD)/bench/batch: $(BUILD)/bench/%: tests/bench/%.c $(BUILD)/libtwobit.a
	@mkdir -p $(@D)
	$(CC) $(HOSTED) -O2 -o $@ $^

OWN_BENCHES := $(addprefix bench-,cartridge terminal store paddle network library batch nibbles strict expert sprt master)
.PHONY: $(OWN_BENCHES)
bench-cartridge: $(BUILD)/tests/cartridge/bench
	@$<
bench-terminal: $(BUILD)/bench/terminal $(BUILD)/twobit
	@$<
bench-store: $(BUILD)/bench/store $(BUILD)/twobit
	@$<
bench-paddle: $(BUILD)/sanitized/tests/bench/paddle
	@$<
bench-library: $(BUILD)/bench/library
	@sh tests/bench/library.sh $<
bench-batch: $(BUILD)/bench/batch
	@sh tests/bench/batch.sh $<
bench-network: $(BUILD)/bench/network $(BUILD)/twobit
	@$<
bench-nibbles: $(BUILD)/bench/nibbles
	@$< seats
	@$< apples
	@$< levels
bench-sprt: $(BUILD)/bench/sprt
	@$<
bench-strict: $(BUILD)/bench/nibbles
	@$< strict $(STRICT_GAMES)
bench-master: $(BUILD)/bench/master $(BUILD)/twobit
	@$< $(MASTER_GAMES)
	@for bot in 'python3 examples/bots/pong.py' 'node examples/bots/pong.mjs'; do \
		$(BUILD)/twobit arena pong master "exec:$$bot" --games $(MASTER_GAMES) --seed 1000000 \
			--record $(BUILD)/bench/losses; done
bench-expert: $(BUILD)/twobit
	@start=$$(date +%s); $< simulate nibbles --rules 1 --p1 expert --size 30x30 --walls --length 2 --apples 1 \
		--games $(EXPERT_GAMES) --seed 1000000 | awk -F , -v start=$$start \
		'$$2 == "won" { won++; moves += $$3 } END { "date +%s" | getline end; \
		printf "expert on 30x30: won %d of %d, in %.0f moves and %.2f s a game\n", \
		won, NR - 1, moves / won, (end - start) / (NR - 1) }'

BENCHES += $(OWN_BENCHES)
