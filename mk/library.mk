# libtwobit, shared and static. Both export only what src/ports/library/twobit.h declares.

ifneq ($(filter apple darwin% macos%,$(subst -, ,$(shell $(CC) -dumpmachine 2>/dev/null))),)
SHARED_LIBRARY := libtwobit.1.dylib
SHARED_LINK := libtwobit.dylib
SHARED_FLAGS := -dynamiclib -Wl,-install_name,@rpath/$(SHARED_LIBRARY)
# Apple's linker makes hidden names local by itself, and there is no objcopy.
LOCALIZE_HIDDEN := true
else
OBJCOPY ?= objcopy
SHARED_LIBRARY := libtwobit.so.1
SHARED_LINK := libtwobit.so
SHARED_FLAGS := -shared -Wl,--no-undefined -Wl,-soname,$(SHARED_LIBRARY)
LOCALIZE_HIDDEN := $(OBJCOPY) --localize-hidden
endif

OWN_LIBRARY_SOURCES := $(call sources_in,ports/library)
LIBRARY_SOURCES := $(OWN_LIBRARY_SOURCES) $(CORE_SOURCES) $(GAME_SOURCES) $(AGENT_SOURCES) $(ART_SOURCES) \
	$(LEVEL_SOURCES) $(MATCH_SOURCES) $(FORMAT_SOURCES) $(TILES_SOURCES)

# These are compiled as part of Pong's environment, so that its loop can inline them. Link-time
# optimization would do the same, but not with every linker. Their static names must all differ.
INLINED_SOURCES := $(patsubst %,src/games/pong/%.c,modern midcourt player)
$(BUILD)/library/src/games/pong/agent/environment.o: HOSTED += $(INLINED_SOURCES:%=-include %)
LIBRARY_OBJECTS := $(patsubst %.c,$(BUILD)/library/%.o,$(filter-out $(INLINED_SOURCES),$(LIBRARY_SOURCES)))

# The rules' small functions are not marked inline, which would slow a cartridge. The
# observations are written for the vectorizer. clang needs neither hint.
OPTIMIZATIONS := -finline-limit=200 -ftree-vectorize -Wno-ignored-optimization-argument

$(BUILD)/library/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(HOSTED) $(WARNINGS) $(OPTIMIZATIONS) $(CPPFLAGS) $(CFLAGS) -fPIC -fvisibility=hidden -fno-lto \
		-MMD -MP -c -o $@ $<

$(BUILD)/$(SHARED_LIBRARY): $(LIBRARY_OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) $(SHARED_FLAGS) -o $@ $^

# One object, in which names like `games` are local and cannot clash with a bot's own.
$(BUILD)/libtwobit.a: $(LIBRARY_OBJECTS)
	$(CC) -r -nostdlib -o $(BUILD)/library/twobit.o $^
	$(LOCALIZE_HIDDEN) $(BUILD)/library/twobit.o
	$(AR) rcs $@ $(BUILD)/library/twobit.o

.PHONY: library
library: $(BUILD)/$(SHARED_LIBRARY) $(BUILD)/libtwobit.a
