#include <mgba/flags.h> // first, or the structs have other sizes

#include <mgba-util/vfs.h>
#include <mgba/core/core.h>
#include <mgba/gb/core.h>
#include <mgba/internal/gb/gb.h>
#include <mgba/internal/gb/io.h>
#include <mgba/internal/sm83/sm83.h>

#include "cartridge/console.h"
#include "support/testing.h"

enum { TICKS_A_CYCLE = 8, SERIAL_CYCLES = 1024, LONGEST_NAP = 64, STACK_BYTES = 384 };
enum { VBLANK_VECTOR = 0x40 };

struct Console {
    struct mCore *core;
    struct GB *gb;
    struct SM83Core *cpu;
    struct SM83Memory memory;
    const char *game;
    uint16_t steady_frame, wait_for_frame, loop_stack;
    bool is_asleep, has_run_frame, is_watched;
    uint64_t clock;
    uint32_t busy;
    uint32_t *profile;
    bool is_written[2][0x10000]; // for each bank of video RAM
    WriteHook *hook;

    Console *other;
    uint8_t serial_data, serial_control, damage;
    uint64_t serial_done;

    uint32_t pixels[160 * 144], super_pixels[SUPER_WIDTH * SUPER_HEIGHT];
};

static Console *running;
static WriteHook *next_hook;

// ## Symbols
static bool is_old(const char *game) {
    return strstr(game, "-1") != NULL;
}

static uint16_t look_up(const char *game, const char *name) {
    char path[128];
    char wanted[80];
    snprintf(wanted, sizeof wanted, "DEF %s%s 0x", strchr(name, '.') != NULL ? "" : "_", name);
    snprintf(path, sizeof path, is_old(game) ? "tests/samples/%s.noi" : BUILD "/rom/%s.noi", game);
    const char *line = strstr(contents(BUILD "/rom/layout.noi", NULL), wanted);
    line = line != NULL ? line : strstr(contents(path, NULL), wanted);
    EXPECT(line != NULL, "%s has no symbol %s", path, name);
    return (uint16_t)strtoul(line + strlen(wanted), NULL, 16);
}

uint16_t symbol(const char *game, const char *name) {
    static struct {
        char key[64];
        uint16_t value;
    } known[256];
    char key[64];
    snprintf(key, sizeof key, "%s %s", game, name);
    size_t i = 0;
    while (known[i].key[0] != '\0' && strcmp(known[i].key, key) != 0) {
        i++;
    }
    if (known[i].key[0] == '\0') {
        known[i].value = look_up(game, name);
        memcpy(known[i].key, key, sizeof key);
    }
    return known[i].value;
}

uint8_t *console_ram(Console *console, uint16_t address) {
    return &console->gb->memory.wram[address - 0xC000];
}

uint8_t *console_match(Console *console, const char *field) {
    return console_ram(console, symbol(console->game, "shell") + symbol(console->game, field));
}

uint8_t *console_selection(Console *console, const char *field) {
    return console_ram(console, symbol(console->game, "shell") + symbol(console->game, field));
}

const uint8_t *console_rom(Console *console) {
    return console->gb->memory.rom;
}

const uint8_t *console_objects(Console *console) {
    return console->gb->video.oam.raw;
}

uint8_t *console_save(Console *console) {
    return console->gb->memory.sram;
}

// ## Hazards
#define FORBID(condition, what)                                                                    \
    EXPECT(!(condition), "%s: %s, at %04x with pc %04x in bank %d", running->game, what, address,  \
           running->cpu->pc, running->gb->memory.currentBank)

static bool is_video_ram(uint16_t address) {
    return address >= 0x8000 && address < 0xA000;
}

static bool *written(uint16_t address) {
    return &running
                ->is_written[is_video_ram(address) && running->gb->video.vramCurrentBank][address];
}

static void check_reach(uint16_t address) {
    const struct GB *gb = running->gb;
    int mode = gb->memory.io[GB_REG_LCDC] & 0x80 ? gb->video.mode : 0;
    FORBID(is_video_ram(address) && mode == 3, "video RAM in mode 3");
    FORBID((address == 0xFF69 || address == 0xFF6B) && mode == 3, "a palette in mode 3");
    FORBID(address >= 0xFE00 && address < 0xFF00 && mode >= 2, "OAM in mode 2 or 3");
    FORBID(address >= 0xA000 && address < 0xC000 && !gb->memory.sramAccess, "disabled battery RAM");
}

static void check_screen_switch(uint16_t address, bool goes_on) {
    const struct GB *gb = running->gb;
    FORBID(!goes_on && gb->video.mode != 1, "the LCD goes off outside VBlank");
    for (int bank = 0; goes_on && bank <= (gb->model == GB_MODEL_CGB); bank++) {
        FORBID(memchr(&running->is_written[bank][0x8000], false, 0x2000), "noise in video RAM");
    }
    FORBID(goes_on && memchr(&running->is_written[0][0xFE00], false, 160), "noise in OAM");
}

static uint8_t load(struct SM83Core *cpu, uint16_t address) {
    bool is_ram = is_video_ram(address) || (address >= 0xC000 && address < 0xFF00) ||
                  (address >= 0xFF80 && address < 0xFFFF);
    check_reach(address);
    FORBID(is_ram && !*written(address), "a read of what was never written");
    if (address == 0xFF01 || address == 0xFF02) {
        return address == 0xFF01 ? running->serial_data : running->serial_control;
    }
    return running->memory.load8(cpu, address);
}

static void store(struct SM83Core *cpu, uint16_t address, int8_t signed_value) {
    uint8_t value = (uint8_t)signed_value;
    value = running->hook != NULL ? running->hook(running, address, value) : value;
    check_reach(address);
    FORBID(address == 0xFF46 && cpu->pc < 0xFF80, "OAM DMA from outside high RAM");
    if (address == 0xFF40 && ((running->gb->memory.io[GB_REG_LCDC] ^ value) & 0x80)) {
        check_screen_switch(address, value & 0x80);
    }
    *written(address) = true;
    if (address == 0xFF01) {
        running->serial_data = value;
    } else if (address == 0xFF02) {
        running->serial_control = value;
        running->serial_done = running->clock + SERIAL_CYCLES;
    } else if (address != 0xFF4F || running->gb->model == GB_MODEL_CGB) { // else it has no effect
        running->memory.store8(cpu, address, (int8_t)value);
    }
}

// mGBA would sleep until the next interrupt in one go, and run far ahead of a linked console.
static void halt(struct SM83Core *cpu) {
    const struct GBMemory *memory = &running->gb->memory;
    uint16_t address = cpu->pc;
    FORBID(!memory->ime, "HALT with interrupts off, which can hit the HALT bug");
    FORBID(memory->sramAccess, "battery RAM left enabled");
    running->is_asleep = true;
}

static void check_header(const uint8_t *rom) {
    uint8_t sum = 0;
    for (int i = 0x134; i <= 0x14C; i++) {
        sum = sum - rom[i] - 1;
    }
    assert_int_equal(rom[0x14D], sum);
    assert_int_equal(rom[0x147], 0x1B); // MBC5 with a battery
    assert_int_equal(rom[0x149],
                     rom[0x148] >= 2 ? 3 : 2); // 32 KiB; release 1 had 8, with 64 of ROM
}

static void ignore(struct mLogger *logger, int category, enum mLogLevel level, const char *format,
                   va_list arguments) {
    (void)logger;
    (void)category;
    (void)arguments;
    EXPECT(!(level & (mLOG_FATAL | mLOG_GAME_ERROR)), "mGBA says: %s", format);
}

// ## Power
static void fill_with_noise(uint8_t *bytes, size_t count, unsigned *seed) {
    for (size_t i = 0; i < count; i++) {
        bytes[i] = (uint8_t)rand_r(seed);
    }
}

static struct mCore *load_cartridge(const char *game, int model, uint32_t *pixels) {
    static struct mLogger logger = {.log = ignore};
    char path[128];
    snprintf(path, sizeof path, is_old(game) ? "tests/samples/%s.gb" : BUILD "/%s.gb", game);
    mLogSetDefaultLogger(&logger);
    struct mCore *core = GBCoreCreate();
    core->init(core);
    mCoreInitConfig(core, NULL);
    const char *name = model == GAME_BOY ? "DMG" : model == SUPER_GAME_BOY ? "SGB" : "CGB";
    mCoreConfigSetValue(&core->config, "cgb.hybridModel", name);
    mCoreConfigSetValue(&core->config, "cgb.sgbModel", name);
    core->setVideoBuffer(core, pixels, model == SUPER_GAME_BOY ? SUPER_WIDTH : 160);
    assert_true(mCoreLoadFile(core, path));
    core->loadSave(core, VFileMemChunk(NULL, SAVE_BYTES));
    ((struct GB *)core->board)->video.sgbBorders = model == SUPER_GAME_BOY;
    core->reset(core);
    return core;
}

Console *console_open(const char *game, int model, uint32_t noise, const uint8_t *save) {
    Console *console = calloc(1, sizeof *console);
    EXPECT(console != NULL, "out of memory");
    console->core = load_cartridge(
        game, model, model == SUPER_GAME_BOY ? console->super_pixels : console->pixels);
    struct GB *gb = console->gb = console->core->board;
    assert_int_equal(gb->model, model == GAME_BOY         ? GB_MODEL_DMG
                                : model == SUPER_GAME_BOY ? GB_MODEL_SGB
                                                          : GB_MODEL_CGB);
    check_header(gb->memory.rom);
    gb->allowOpposingDirections = true;
    fill_with_noise(gb->memory.wram, GB_SIZE_WORKING_RAM, &noise);
    fill_with_noise(gb->memory.hram, GB_SIZE_HRAM, &noise);
    fill_with_noise(gb->video.vram, GB_SIZE_VRAM, &noise);
    fill_with_noise(gb->video.oam.raw, GB_SIZE_OAM, &noise);
    fill_with_noise(gb->memory.sram, SAVE_BYTES, &noise);
    if (save != NULL) {
        memcpy(gb->memory.sram, save, SAVE_BYTES);
    }
    console->game = game;
    console->hook = next_hook;
    next_hook = NULL;
    console->steady_frame = symbol(game, strstr(game, "-1") ? "shell_frame" : "steady_frame");
    console->wait_for_frame = symbol(game, "wait_for_frame");
    console->cpu = gb->cpu;
    console->memory = gb->cpu->memory;
    gb->cpu->memory.load8 = load;
    gb->cpu->memory.store8 = store;
    gb->cpu->irqh.halt = halt;
    console_tick(console, 0);
    return console;
}

void console_close(Console *console) {
    mCoreConfigDeinit(&console->core->config);
    console->core->deinit(console->core);
    free(console);
}

// ## The link port
static void finish_transfer(Console *console, uint8_t byte) {
    console->serial_data = byte ^ console->damage;
    console->damage = 0;
    console->serial_control &= 0x7F;
    console->gb->memory.io[GB_REG_IF] |= 1 << GB_IRQ_SIO;
    GBUpdateIRQs(console->gb);
}

static void drive_transfer(Console *console) {
    Console *other = console->other;
    uint8_t answer = 0xFF;
    if (other != NULL && (other->serial_control & 0x81) == 0x80) {
        answer = other->serial_data;
        finish_transfer(other, console->serial_data);
    }
    finish_transfer(console, answer);
}

void console_plug(Console *console, Console *other) {
    console->other = other;
}

void console_damage_next_byte(Console *console, uint8_t damage) {
    console->damage = damage;
}

// ## Running
static void nap(Console *console) {
    struct SM83Core *cpu = console->cpu;
    int32_t cycles = (cpu->nextEvent - cpu->cycles + TICKS_A_CYCLE - 1) / TICKS_A_CYCLE;
    cycles = cycles < 1 ? 1 : cycles > LONGEST_NAP ? LONGEST_NAP : cycles;
    cpu->cycles += cycles * TICKS_A_CYCLE;
    console->clock += cycles;
    while (cpu->cycles >= cpu->nextEvent) {
        cpu->irqh.processEvents(cpu);
    }
}

static void run_instruction(Console *console) {
    struct SM83Core *cpu = console->cpu;
    uint16_t address = cpu->pc;
    uint32_t place = address < 0x4000 ? address
                     : address < 0x8000
                         ? console->gb->memory.currentBank * 0x4000 + address - 0x4000
                         : VBLANK_VECTOR; // all code in RAM is that interrupt's
    FORBID(address >= 0x8000 && (address < 0xC000 || !*written(address)), "code that is noise");
    FORBID(cpu->sp < 0xE000 - STACK_BYTES, "a stack that is too deep");
    do {
        SM83Tick(cpu);
        console->clock++;
        console->busy++;
        if (console->profile != NULL) {
            console->profile[place]++;
        }
    } while (cpu->executionState != SM83_CORE_FETCH);
}

bool console_advance(Console *console) {
    struct SM83Core *cpu = console->cpu;
    running = console;
    bool is_drawn = console->is_watched || console->gb->model == GB_MODEL_SGB; // which reads it
    console->gb->video.frameskipCounter = is_drawn ? 0 : 2;
    if ((console->serial_control & 0x81) == 0x81 && console->clock >= console->serial_done) {
        drive_transfer(console);
    }
    console->is_asleep &= !cpu->irqPending;
    if (console->is_asleep) {
        nap(console);
        return false;
    }
    run_instruction(console);
    if (cpu->pc == console->steady_frame) {
        assert_true(console->loop_stack == 0 || console->loop_stack == cpu->sp);
        console->loop_stack = cpu->sp;
        console->has_run_frame = true;
    }
    bool is_done = console->has_run_frame && cpu->pc == console->wait_for_frame &&
                   cpu->sp == console->loop_stack;
    console->has_run_frame &= !is_done;
    return is_done;
}

void console_hold(Console *console, uint8_t buttons) {
    running = console;
    console->core->setKeys(console->core, (uint8_t)(buttons << 4 | buttons >> 4));
}

uint32_t console_tick(Console *console, uint8_t buttons) {
    uint64_t deadline = console->clock + 600 * FRAME_CYCLES;
    console->busy = 0;
    console_hold(console, buttons);
    while (!console_advance(console)) {
        EXPECT(console->clock < deadline, "%s hangs near %04x", console->game, console->cpu->pc);
    }
    return console->busy;
}

void console_wait(Console *console, uint32_t ticks) {
    for (; ticks > 0; ticks--) {
        console_tick(console, 0);
    }
}

void console_press(Console *console, uint8_t buttons) {
    console_tick(console, buttons);
    console_tick(console, 0);
}

const uint32_t *console_next_picture(Console *console, uint8_t buttons) {
    uint32_t pictures = console->gb->video.frameCounter;
    console_watch(console, true);
    console_hold(console, buttons);
    while (console->gb->video.frameCounter == pictures) {
        console_advance(console);
    }
    return console_last_pixels(console);
}

uint32_t console_take_cycles(Console *console) {
    uint32_t cycles = console->busy;
    console->busy = 0;
    return cycles;
}

uint64_t console_clock(const Console *console) {
    return console->clock;
}

void console_watch(Console *console, bool is_on) {
    console->is_watched = is_on;
}

const uint32_t *console_super_pixels(Console *console) {
    console_wait(console, 4);
    return console->super_pixels;
}

const uint32_t *console_last_pixels(Console *console) {
    for (int y = 0; console->gb->model == GB_MODEL_SGB && y < 144; y++) {
        memcpy(&console->pixels[y * 160],
               &console->super_pixels[(SUPER_TOP + y) * SUPER_WIDTH + SUPER_LEFT],
               160 * sizeof *console->pixels);
    }
    return console->pixels;
}

void console_on_write(Console *console, WriteHook *hook) {
    console->hook = hook;
}

void console_on_next_power_on(WriteHook *hook) {
    next_hook = hook;
}

void console_profile(Console *console, uint32_t *counters) {
    console->profile = counters;
}
