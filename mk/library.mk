# libtwobit, shared and static. Both export only what src/library/twobit.h declares.

OBJCOPY ?= objcopy
SONAME := libtwobit.so.1
LIBRARY_SOURCES := $(wildcard src/library/*.c) $(CORE_SOURCES) $(GAME_SOURCES) $(ART_SOURCES) \
	$(LEVEL_SOURCES) $(patsubst %,src/formats/%.c,level_text reader replay words writer)
LIBRARY_OBJECTS := $(LIBRARY_SOURCES:%.c=$(BUILD)/library/%.o)

# The rules' small functions are not marked inline, which would slow a cartridge. clang needs no hint.
INLINING := -finline-limit=200 -Wno-ignored-optimization-argument

$(BUILD)/library/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(HOSTED) $(WARNINGS) $(INLINING) $(CPPFLAGS) $(CFLAGS) -fPIC -fvisibility=hidden -fno-lto \
		-MMD -MP -c -o $@ $<

$(BUILD)/$(SONAME): $(LIBRARY_OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) -shared -Wl,-soname,$(SONAME) -o $@ $^

# One object, in which names like `games` are local and cannot clash with a bot's own.
$(BUILD)/libtwobit.a: $(LIBRARY_OBJECTS)
	$(CC) -r -nostdlib -o $(BUILD)/library/twobit.o $^
	$(OBJCOPY) --localize-hidden $(BUILD)/library/twobit.o
	$(AR) rcs $@ $(BUILD)/library/twobit.o

.PHONY: library
library: $(BUILD)/$(SONAME) $(BUILD)/libtwobit.a
