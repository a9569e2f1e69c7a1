# `make bench` measures what docs/performance.md reports. Run it on an idle machine, without -j.

EXPERT_GAMES ?= 100

$(BUILD)/bench/terminal: tests/bench/terminal.c tests/support/sandbox.c tests/support/testing.c \
	src/posix/files.c src/posix/messages.c src/base/memory.c src/base/reader.c src/base/writer.c
	@mkdir -p $(@D)
	$(CC) $(TEST_FLAGS) -O2 -o $@ $^ -lcmocka -lutil

$(BUILD)/bench/library $(BUILD)/bench/batch: $(BUILD)/bench/%: tests/bench/%.c $(BUILD)/libtwobit.a
	@mkdir -p $(@D)
	$(CC) $(HOSTED) -O2 -o $@ $^

.PHONY: bench-cartridge bench-terminal bench-paddle bench-library bench-batch bench-expert
bench-cartridge: $(BUILD)/tests/cartridge/bench
	@$<
bench-terminal: $(BUILD)/bench/terminal $(BUILD)/twobit
	@$<
bench-paddle: $(BUILD)/sanitized/tests/bench/paddle
	@$<
bench-library: $(BUILD)/bench/library
	@sh tests/bench/library.sh $<
bench-batch: $(BUILD)/bench/batch
	@sh tests/bench/batch.sh $<
bench-expert: $(BUILD)/twobit
	@start=$$(date +%s); $< simulate nibbles --rules 1 --p1 expert --size 30x30 --walls --length 2 --apples 1 \
		--games $(EXPERT_GAMES) --seed 1000000 | awk -F , -v start=$$start \
		'$$2 == "won" { won++; moves += $$3 } END { "date +%s" | getline end; \
		printf "expert on 30x30: won %d of %d, in %.0f moves and %.2f s a game\n", \
		won, NR - 1, moves / won, (end - start) / (NR - 1) }'

BENCHES += bench-cartridge bench-terminal bench-paddle bench-library bench-batch bench-expert
