# What the network's tests need.

# The first release's program, to play against. Without the history, those tests are skipped.
RELEASE := c92468c
$(BUILD)/release/built:
	@rm -rf $(@D) && mkdir -p $(@D)
	if git cat-file -e '$(RELEASE)^{commit}' 2>/dev/null; then \
		git archive $(RELEASE) | tar -xC $(@D) && \
		$(MAKE) -C $(@D) BUILD=build CFLAGS=-O0 && touch $@; fi
program-old_peers: $(BUILD)/release/built
