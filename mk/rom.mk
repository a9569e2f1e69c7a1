# The cartridges. `make rom` builds both; `$(call cartridge,...)` adds one.

SDCC ?= sdcc
ROM_CAPACITIES := -DMAX_GAMES=1 -DMAX_MODES=6 -DMAX_OPTIONS=8 -DMAX_SEATS=2 -DFIELD_MAX_COLUMNS=40 \
	-DFIELD_MAX_ROWS=34 -DSTATE_CAPACITY=3328 -DAI_MEMORY_CAPACITY=16 -DMAX_SPRITES=5 \
	-DHAS_FINE_SPRITES=0 -DHAS_GHOST=0 -DMAX_CELL_CHANGES=24 -DMAX_LINES=16 -DTEXT_CAPACITY=38 -DLINE_COLUMNS=18 \
	-DMENU_MAX_NUMBER=99 -DHAS_MASTER=0
# The first four optimisations keep more values than the processor has registers, and cost a third.
# 4.5 miscompiles both games with its constant propagation, which 4.2 lacks.
NEWER_SDCC_FLAG = $(filter --nogenconstprop,$(shell $(SDCC) --help))
SDCC_FLAGS = -msm83 --std-c11 -Isrc $(ROM_CAPACITIES) --nogcse --noinvariant --noinduction \
	--nolospre $(NEWER_SDCC_FLAG)
ROM_LINT_FLAGS := $(ROM_CAPACITIES) -fpack-struct '-D__sfr=extern volatile uint8_t' '-D__at(x)=' \
	-D__critical= -D__interrupt=

# ## Compiling
#
# The portable layers are a library: a cartridge takes from them what it uses and does not define
# itself. SDCC lacks a part of C11, so a file of theirs that it refuses counts as empty.
assembly_of = $(patsubst %.c,$(BUILD)/rom/%.asm,$1)
GB_STARTUP := $(wildcard src/ports/gb/*.s)
GB_ASSEMBLY := $(call assembly_of,$(call sources_in,ports/gb) $(GENERATED)/shared_art.c \
	$(GENERATED)/border_art.c)
ROM_LIBRARY := $(call assembly_of,$(CORE_SOURCES) $(SHELL_SOURCES) $(TILES_SOURCES))

REFUSED := false
$(ROM_LIBRARY): REFUSED = : >$@

# Hot code gets a longer search for registers, which saves a tenth of it. With 4.5 it takes a still
# longer one for the most crowded duel to fit its frames.
ROM_EFFORT = $(if $(or $(filter src/games/pong/% src/base/%,$<),$(shell grep -lw HOT $<)), \
	--max-allocs-per-node $(if $(NEWER_SDCC_FLAG),60000,10000))

# Never pass -Wp: versions of SDCC read it differently, and 4.5 may write over the source.
# The warnings are kept for `make lint`. To SDCC a failed _Static_assert is only warning 215.
$(BUILD)/rom/%.asm: %.c
	@mkdir -p $(@D)
	$(SDCC) $(SDCC_FLAGS) $(ROM_EFFORT) -MMD -S -o $@ $< 2>$@.log && ! grep -q 'warning 215' $@.log || \
		$(REFUSED) || { cat $@.log >&2; false; }

# SDCC has no -MP, which would let a header be deleted.
%.h: ;

$(BUILD)/rom/%.rel: %.s
	@mkdir -p $(@D)
	sdasgb -g -o $@ $<

# ## Linking
#
# Each line is a group of banks: whose functions it takes, and after the = which large constants,
# that only those functions may read. The first is bank 0. It also has every other constant, and the
# functions marked HOT, but for the game's: their files come first in bank 1.
ROM_GROUPS := \
	src/base/|gb/checksum=_look$$|_large_digits$$ \
	games/|examples/=_levels.*_(runs|features) \
	src/tiles/|screen/panel=:_font$$ \
	screen/border=border_art.asm \
	gb/screen/|gb/sound=_art.asm \
	src/ports/=^$$ \
	.=^$$
ROM_BANKS := 1 2 3 4 5 6 7 8 9 A B C D E F

$(GENERATED)/%_alone.c:
	@mkdir -p $(@D)
	printf '#include "core/game.h"\nextern const Game $*_game;\n%s\n' \
		'const Game *const games[] = {&$*_game, NULL};' >$@

# start.s comes first, for the order of the areas. If a name is undefined, SDCC may have refused its file.
# The result is MBC5 with 256 KiB, and 32 KiB of battery RAM, for the Game Boy, Color and Super.
$(BUILD)/%.gb: tools/banks.awk tools/check_map.awk mk/rom.mk $(BUILD)/rom/src/ports/gb/start.rel \
	$(GB_STARTUP:%.s=$(BUILD)/rom/%.rel) $(GB_ASSEMBLY) $(ROM_LIBRARY)
	awk -v groups='$(ROM_GROUPS)' -v root=$(BUILD)/rom/ -f tools/banks.awk $(GB_STARTUP) \
		$(filter %.asm,$^) >$(BUILD)/rom/$*.s
	sdasgb -g -o $(BUILD)/rom/$*.rel $(BUILD)/rom/$*.s
	$(SDCC) -msm83 --no-std-crt0 --code-loc 0x150 --data-loc 0xC0A0 -Wl-j \
		$(foreach bank,$(ROM_BANKS),-Wl-b_CODE_$(bank)=0x$(bank)4000) \
		$(filter %.rel,$^) $(BUILD)/rom/$*.rel -o $(BUILD)/rom/$*.ihx || \
		{ for file in $(ROM_LIBRARY); do test -s $$file || head -n 3 $$file.log; done >&2; false; }
	awk -f tools/check_map.awk $(BUILD)/rom/$*.noi
	makebin -Z -yn "$$(echo $* | tr a-z A-Z)" -yt 0x1B -yo 16 -ya 4 -yc -ys -yj $(BUILD)/rom/$*.ihx $@

# The game's name, and its sources.
cartridge = $(eval $(BUILD)/$1.gb: $(call assembly_of,$2 $(GENERATED)/$1_art.c $(GENERATED)/$1_alone.c)) \
	$(eval lint-rom: $(BUILD)/$1.gb)

# A game's ai/lookahead/ stands in for its ai/search/.
cartridge_sources = $(wildcard src/games/$1/*.c src/games/$1/ai/lookahead/*.c)
$(call cartridge,pong,$(call cartridge_sources,pong))
$(call cartridge,nibbles,$(call cartridge_sources,nibbles) $(LEVEL_SOURCES))

.PHONY: rom lint-rom
rom: $(BUILD)/pong.gb $(BUILD)/nibbles.gb

# The warnings of the files that a cartridge uses.
lint-rom:
	@! sed -n 's|^[^ ]*:: ; \(.*\)|$(BUILD)/rom/\1.log|p' $(^:$(BUILD)/%.gb=$(BUILD)/rom/%.s) | \
		sort -u | xargs cat | grep .

LINTS += lint-rom
