// A Game Boy in libmgba, which fails the test at anything that a real one would not forgive.
#ifndef TESTS_CARTRIDGE_CONSOLE_H
#define TESTS_CARTRIDGE_CONSOLE_H

#include <stdbool.h>
#include <stdint.h>

enum { FRAME_CYCLES = 17556, SAVE_BYTES = 32768, ROM_BYTES = 262144 };
enum { GAME_BOY, GAME_BOY_COLOR, MODELS, SUPER_GAME_BOY };
enum { SUPER_WIDTH = 256, SUPER_HEIGHT = 224, SUPER_LEFT = 48, SUPER_TOP = 40 };

typedef struct Console Console;

// A game is a cartridge of this build, or with "-1" after its name the sample of release 1.
// All memory begins as noise, and so does the battery RAM unless a save is given.
Console *console_open(const char *game, int model, uint32_t noise, const uint8_t *save);
void console_close(Console *console);

// An address in the cartridge of a game, or an offset from layout.c.
uint16_t symbol(const char *game, const char *name);
uint8_t *console_ram(Console *console, uint16_t address);
uint8_t *console_match(Console *console, const char *field);
uint8_t *console_selection(Console *console, const char *field);
const uint8_t *console_rom(Console *console);
const uint8_t *console_objects(Console *console);
uint8_t *console_save(Console *console);

// ## Running
//
// One turn of the cartridge's loop with these buttons down. Returns the M-cycles outside HALT.
uint32_t console_tick(Console *console, uint8_t buttons);
void console_wait(Console *console, uint32_t ticks);
void console_press(Console *console, uint8_t buttons);

// Holds the buttons until the screen has shown one more picture, whatever the cartridge is doing.
const uint32_t *console_next_picture(Console *console, uint8_t buttons);

// The pieces of a turn, for running two at once. `console_advance` is true at the end of a turn.
void console_hold(Console *console, uint8_t buttons);
bool console_advance(Console *console);
uint32_t console_take_cycles(Console *console); // outside HALT, since the last call
uint64_t console_clock(const Console *console);

// ## Looking
//
// These let the picture catch up first. The text is read off the pixels, a row of tiles a line.
const uint32_t *console_pixels(Console *console);
const char *console_text(Console *console);

// Pictures are drawn only when looked at, unless this is on. Then `console_last_pixels` is current.
void console_watch(Console *console, bool is_on);
const uint32_t *console_last_pixels(Console *console);
const uint32_t *console_super_pixels(Console *console); // with the border
char text_of_glyph(int glyph);
const char *text_in(const uint32_t *pixels);

// ## Meddling
//
// Sees each write before it happens, and returns the value to write.
typedef uint8_t WriteHook(Console *console, uint16_t address, uint8_t value);
void console_on_write(Console *console, WriteHook *hook);
void console_on_next_power_on(WriteHook *hook);

// Joins the link port to another console's, or to nothing. Each byte that comes in is XORed with
// `damage`, which is then reset.
void console_plug(Console *console, Console *other);
void console_damage_next_byte(Console *console, uint8_t damage);

// Adds each busy cycle to the counter for its place in the ROM.
void console_profile(Console *console, uint32_t *counters);

#endif
