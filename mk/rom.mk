# The cartridges. `make rom` builds both; `$(call cartridge,...)` adds one.

SDCC ?= sdcc
ROM_CAPACITIES := -DFIELD_MAX_COLUMNS=40 -DFIELD_MAX_ROWS=34 -DSTATE_CAPACITY=3232 \
	-DBRAIN_CAPACITY=16 -DMAX_GAMES=1 -DMENU_MAX_NUMBER=99
# These four optimisations keep more values than the processor has registers, and cost a third.
# Warning 110 says only that a branch was optimised, which 4.5 reports of correct code.
SDCC_FLAGS := -msm83 --std-c11 -Isrc $(ROM_CAPACITIES) \
	--nogcse --noinvariant --noinduction --nolospre --disable-warning 110
ROM_LINT_FLAGS := $(ROM_CAPACITIES) -fpack-struct '-D__sfr=extern volatile uint8_t' '-D__at(x)=' \
	-D__critical= -D__interrupt=

# Bank 0 is always there. It has what runs in every frame or under interrupt, and all constants but
# the art. Bank 1 is the game, bank 2 the rest of the shell, and bank 3 the art and its only readers.
ROM_BANK_0 := $(addprefix src/,core/bytes.c core/random.c core/text.c core/view.c shell/play.c \
	shell/shell.c shell/stage.c ports/gb/main.c ports/gb/cable.c)
ROM_BANK_3 := src/ports/tiles/lettering.c $(GENERATED)/shared_art.c \
	$(patsubst %,src/ports/gb/%.c,screen field sprites fade sound)
ROM_BANK_2 := $(filter-out $(ROM_BANK_0) $(ROM_BANK_3) %/desktop.c, \
	$(CORE_SOURCES) $(SHELL_SOURCES) $(wildcard src/ports/gb/*.c))
bank_of = $(if $(filter $(ROM_BANK_0),$1),0,$(if $(filter $(ROM_BANK_2),$1),2,$(if \
	$(filter $(ROM_BANK_3) %_art.c,$1),3,1)))

ROM_OBJECTS := $(patsubst %,$(BUILD)/rom/src/ports/gb/%.rel,start banks video) \
	$(patsubst %.c,$(BUILD)/rom/%.rel,$(ROM_BANK_0) $(ROM_BANK_2) $(ROM_BANK_3))

$(BUILD)/rom/%.rel: %.s
	@mkdir -p $(@D)
	sdasgb -g -o $@ $<

# Never pass -Wp: versions of SDCC read it differently, and 4.5 may write over the source.
# The warnings are kept for `make lint`. To SDCC a failed _Static_assert is only warning 215.
$(BUILD)/rom/%.asm $(BUILD)/rom/%.rel: BANK = $(call bank_of,$(@:$(BUILD)/rom/%$(suffix $@)=%.c))
$(BUILD)/rom/%.asm: %.c
	@mkdir -p $(@D)
	$(SDCC) $(SDCC_FLAGS) $(if $(filter-out 0,$(BANK)),--codeseg CODE_$(BANK)) -MMD -S -o $@ $< \
		2>$@.log; status=$$?; cat $@.log >&2; ! grep -q 'warning 215' $@.log && exit $$status

# SDCC has no -MP, which would let a header be deleted.
%.h: ;

# awk gives static names a global twin like stage._describe, for debuggers and for the profile.
$(BUILD)/rom/%.rel: $(BUILD)/rom/%.asm tools/far_calls.awk
	$(if $(filter 0,$(BANK)),cp $< $@.banked,awk -v bank=$(BANK) \
		-v keeps_constants=$(filter 3,$(BANK)) -f tools/far_calls.awk $< $< >$@.banked)
	awk '{ print } /^(far)?_[a-z_]+:$$/ { print "$(notdir $*)." $$0 ":" }' $@.banked >$(@:.rel=.s)
	sdasgb -g -o $@ $(@:.rel=.s)

$(GENERATED)/%_alone.c:
	@mkdir -p $(@D)
	printf '#include "core/game.h"\nextern const Game $*_game;\n%s\n' \
		'const Game *const games[] = {&$*_game, NULL};' >$@

# MBC5 with four banks and 8 KiB of battery RAM, for the Game Boy and the Game Boy Color.
$(BUILD)/%.gb: tools/check_map.awk $(ROM_OBJECTS)
	$(SDCC) -msm83 --no-std-crt0 --code-loc 0x150 --data-loc 0xC040 -Wl-j \
		$(foreach bank,1 2 3,-Wl-b_CODE_$(bank)=0x$(bank)4000) \
		$(filter %.rel,$^) -o $(BUILD)/rom/$*.ihx
	awk -f tools/check_map.awk $(BUILD)/rom/$*.noi
	makebin -Z -yn "$$(echo $* | tr a-z A-Z)" -yt 0x1B -yo 4 -ya 1 -yc -yj $(BUILD)/rom/$*.ihx $@

# The game's name, and its sources.
cartridge = $(eval $(BUILD)/$1.gb lint-rom: $(patsubst %.c,$(BUILD)/rom/%.rel,$2 \
	$(GENERATED)/$1_art.c $(GENERATED)/$1_alone.c))

$(call cartridge,pong,$(wildcard src/games/pong/*.c))
$(call cartridge,nibbles,$(wildcard src/games/nibbles/*.c src/games/nibbles/ai/lookahead/*.c) \
	$(LEVEL_SOURCES))

.PHONY: rom lint-rom
rom: $(BUILD)/pong.gb $(BUILD)/nibbles.gb

lint-rom: $(ROM_OBJECTS)
	@! grep -hs . $(^:.rel=.asm.log) | grep .

LINTS += lint-rom
