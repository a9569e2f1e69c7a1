# The cartridges. `make rom` builds both; `$(call cartridge,...)` adds one.

SDCC ?= sdcc
ROM_CAPACITIES := -DMAX_GAMES=1 -DMAX_MODES=6 -DMAX_OPTIONS=8 -DMAX_SEATS=2 -DFIELD_MAX_COLUMNS=40 \
	-DFIELD_MAX_ROWS=34 -DSTATE_CAPACITY=3328 -DAI_MEMORY_CAPACITY=16 -DMAX_SPRITES=5 \
	-DHAS_FINE_SPRITES=0 -DMAX_CELL_CHANGES=24 -DMAX_LINES=16 -DTEXT_CAPACITY=38 -DLINE_COLUMNS=18 \
	-DMENU_MAX_NUMBER=99
# The first four optimisations keep more values than the processor has registers, and cost a third.
# 4.5 miscompiles both games with its constant propagation, which 4.2 lacks.
SDCC_FLAGS = -msm83 --std-c11 -Isrc $(ROM_CAPACITIES) --nogcse --noinvariant --noinduction \
	--nolospre $(filter --nogenconstprop,$(shell $(SDCC) --help))
ROM_LINT_FLAGS := $(ROM_CAPACITIES) -fpack-struct '-D__sfr=extern volatile uint8_t' '-D__at(x)=' \
	-D__critical= -D__interrupt=

# Bank 0 is always there. It has what runs in every frame or under interrupt, and all constants but
# the art. docs/game-boy.md lists the others. Bank 1 takes whatever is not named here.
GB := src/ports/gb
ROM_BANK_0 := $(patsubst %,src/%.c,base/text base/random core/view shell/shell shell/state \
	shell/screens/play core/pad shell/match_view) $(GB)/main.c $(GB)/link/cable.c
ROM_BANK_2 := $(GB)/checksum.c
ROM_BANK_3 := $(GENERATED)/shared_art.c $(GB)/sound.c \
	$(filter-out %/panel.c,$(wildcard $(GB)/screen/*.c))
ROM_BANK_4 := $(GB)/screen/panel.c src/tiles/letters.c src/tiles/board.c
ROM_BANK_5 := $(GB)/rules_key.c $(GB)/link/link.c $(wildcard $(GB)/save/*.c)
ROM_BANK_6 := src/match/match.c src/match/replay.c \
	$(filter-out $(ROM_BANK_0) %/replay.c,$(wildcard src/shell/screens/*.c))
ROM_BANK_7 := $(filter-out $(ROM_BANK_0) %/commands.c %/widgets.c %/observer.c %/checksum.c \
	%/bytes.c %/memory.c %/setting_list.c %/reader.c %/writer.c %/codec.c,$(CORE_SOURCES) \
	$(wildcard src/shell/*.c) src/store/table.c)
ROM_BANKS := 1 2 3 4 5 6 7
bank_of = $(firstword $(foreach bank,0 $(ROM_BANKS),$(if $(filter $(ROM_BANK_$(bank)),$1),$(bank))) \
	$(if $(filter %_art.c,$1),3,1))

ROM_OBJECTS := $(patsubst %,$(BUILD)/rom/$(GB)/%.rel,start banks video memset) \
	$(patsubst %.c,$(BUILD)/rom/%.rel,$(foreach bank,0 $(ROM_BANKS),$(ROM_BANK_$(bank))))

$(BUILD)/rom/%.rel: %.s
	@mkdir -p $(@D)
	sdasgb -g -o $@ $<

# Never pass -Wp: versions of SDCC read it differently, and 4.5 may write over the source.
# The hot banks get a longer search for registers, which saves a tenth of their code.
# The warnings are kept for `make lint`. To SDCC a failed _Static_assert is only warning 215.
$(BUILD)/rom/%.asm $(BUILD)/rom/%.rel: BANK = $(call bank_of,$(@:$(BUILD)/rom/%$(suffix $@)=%.c))
$(BUILD)/rom/%.asm: %.c
	@mkdir -p $(@D)
	$(SDCC) $(SDCC_FLAGS) $(if $(filter-out 0,$(BANK)),--codeseg CODE_$(BANK)) \
		$(if $(filter 0 1,$(BANK)),--max-allocs-per-node 10000) -MMD -S -o $@ $< \
		2>$@.log; status=$$?; cat $@.log >&2; ! grep -q 'warning 215' $@.log && exit $$status

# SDCC has no -MP, which would let a header be deleted.
%.h: ;

# The large constants go to the banks of their only readers.
$(BUILD)/rom/%_art.rel: CONSTANT_BANKS := _look=0 _large_digits=0 _font=4 .=3
$(BUILD)/rom/%_levels.rel: CONSTANT_BANKS := _runs=2 _features=2

# awk gives static names a global twin like stage._describe, for debuggers and for the profile.
$(BUILD)/rom/%.rel: $(BUILD)/rom/%.asm tools/far_calls.awk
	$(if $(filter 0,$(BANK)),cp $< $@.banked,awk -v bank=$(BANK) \
		-v rules='$(CONSTANT_BANKS)' -f tools/far_calls.awk $< $< >$@.banked)
	awk '{ print } /^(far)?_[a-z_]+:$$/ { print "$(notdir $*)." $$0 ":" }' $@.banked >$(@:.rel=.s)
	sdasgb -g -o $@ $(@:.rel=.s)

$(GENERATED)/%_alone.c:
	@mkdir -p $(@D)
	printf '#include "core/game.h"\nextern const Game $*_game;\n%s\n' \
		'const Game *const games[] = {&$*_game, NULL};' >$@

# MBC5 with 128 KiB, and 32 KiB of battery RAM, for the Game Boy and the Game Boy Color.
$(BUILD)/%.gb: tools/check_map.awk $(ROM_OBJECTS)
	$(SDCC) -msm83 --no-std-crt0 --code-loc 0x150 --data-loc 0xC100 -Wl-j \
		$(foreach bank,$(ROM_BANKS),-Wl-b_CODE_$(bank)=0x$(bank)4000) \
		$(filter %.rel,$^) -o $(BUILD)/rom/$*.ihx
	awk -f tools/check_map.awk $(BUILD)/rom/$*.noi
	makebin -Z -yn "$$(echo $* | tr a-z A-Z)" -yt 0x1B -yo 8 -ya 4 -yc -yj $(BUILD)/rom/$*.ihx $@

# The game's name, its sources, and those of them that go into banks 2 and 4 if one is too small.
cartridge = $(eval ROM_BANK_2 += $3)$(eval ROM_BANK_4 += $4)$(eval $(BUILD)/$1.gb lint-rom: \
	$(patsubst %.c,$(BUILD)/rom/%.rel,$2 $(GENERATED)/$1_art.c $(GENERATED)/$1_alone.c))

$(call cartridge,pong,$(wildcard src/games/pong/*.c))
nibbles_files = $(patsubst %,src/games/nibbles/%.c,$1)
$(call cartridge,nibbles,$(wildcard $(call nibbles_files,* ai/lookahead/*)) $(LEVEL_SOURCES), \
	$(call nibbles_files,setup campaign round objects jumps places), \
	$(call nibbles_files,checksum daily classic))

.PHONY: rom lint-rom
rom: $(BUILD)/pong.gb $(BUILD)/nibbles.gb

lint-rom: $(ROM_OBJECTS)
	@! grep -hs . $(^:.rel=.asm.log) | grep .

LINTS += lint-rom
