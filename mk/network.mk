# What the network's tests and benchmarks need.

# The first release's program, to play against. Without the history, those tests are skipped.
RELEASE := c92468c
$(BUILD)/release/built:
	@rm -rf $(@D) && mkdir -p $(@D)
	if git cat-file -e '$(RELEASE)^{commit}' 2>/dev/null; then \
		git archive $(RELEASE) | tar -xC $(@D) && \
		$(MAKE) -C $(@D) BUILD=build CFLAGS=-O0 && touch $@; fi
program-old_peers: $(BUILD)/release/built

$(BUILD)/bench/network: tests/bench/network.c tests/support/simulated_room.c \
	tests/support/setups.c tests/support/testing.c tests/support/sandbox.c \
	$(patsubst %.c,$(BUILD)/native/%.o,$(PORTABLE_SOURCES) $(HOST_SOURCES) $(NO_PAGE))
	@mkdir -p $(@D)
	$(CC) $(TEST_FLAGS) $(PROGRAM_CFLAGS) -O2 -o $@ $^ $(PROGRAM_LIBS) -lcmocka

.PHONY: bench-network
bench-network: $(BUILD)/bench/network $(BUILD)/twobit
	@$<

BENCHES += bench-network
