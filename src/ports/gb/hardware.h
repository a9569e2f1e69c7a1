// The Game Boy's registers, under Pan Docs' names, and the routines that must be assembly.
#ifndef PORTS_GB_HARDWARE_H
#define PORTS_GB_HARDWARE_H

#include <stdbool.h>
#include <stdint.h>

// A register at 0xFF00 + offset. Newer versions of SDCC want the whole address.
#if __SDCC_VERSION_MAJOR == 4 && __SDCC_VERSION_MINOR < 3
#define REGISTER(offset) __sfr __at(offset)
#else
#define REGISTER(offset) __sfr __at(0xFF00 + (offset))
#endif

REGISTER(0x00) P1;
REGISTER(0x01) SB;
REGISTER(0x02) SC;
REGISTER(0x04) DIV;
REGISTER(0x05) TIMA;
REGISTER(0x06) TMA;
REGISTER(0x07) TAC;
REGISTER(0x24) NR50;
REGISTER(0x25) NR51;
REGISTER(0x26) NR52;
REGISTER(0x40) LCDC;
REGISTER(0x44) LY;
REGISTER(0x47) BGP;
REGISTER(0x48) OBP0;
REGISTER(0x49) OBP1;
REGISTER(0x68) BCPS;
REGISTER(0x6A) OCPS;
REGISTER(0xFF) IE;
enum { MIDDLE_LINE_INTERRUPT = 0x02 };

// Variables in high RAM, which video.s shares. They are not declared as registers, because SDCC 4.2
// reads a register that is tested for zero from the wrong address.
extern volatile bool frame_is_due;
extern volatile bool objects_have_changed;  // has the next VBlank copy `objects` to OAM
extern volatile uint8_t upper_half_control; // LCDC for the upper half of the screen
enum { TILES_FROM_8000 = 0x97, TILES_AROUND_9000 = 0x87, SECOND_MAP = 0x08 };

#define AT(address) ((uint8_t *)(address))
#define POKE(address, value) (*(volatile uint8_t *)(address) = (value))

typedef struct {
    uint8_t y, x, tile, attributes;
} Object;
enum { OBJECTS = 40 };
#define OAM ((Object *)0xFE00)
#define objects ((Object *)0xC000)

// Whether work of so many cycles would end in the first half of the frame. The rest is for the
// batteries, and a margin. A line of the screen takes 114 cycles.
enum { FIRST_LINE = 64, VBLANK_LINE = 144, LINES = 154, HALF_A_FRAME = 8778 };
#define HAS_TIME_FOR(cycles)                                                                       \
    ((uint8_t)(LY - FIRST_LINE) < (HALF_A_FRAME - 500 - (cycles)) / 114 && !frame_is_due)

// Whether a third of the frame is left, at least.
#define IS_FAR_FROM_DUE (LY >= FIRST_LINE && !frame_is_due)

// Whether a sixth of it is.
#define HAS_TIME_TO_SPARE ((uint8_t)(LY - (FIRST_LINE - 26)) >= 26 && !frame_is_due)

// Set at power-on.
extern bool is_color, is_super;

// The buttons that were down after the oldest change that is waiting.
extern volatile uint8_t pad_changes_waiting;
uint8_t pad_take_change(void);

// How many bytes at the start of two rows are the same.
uint8_t bytes_alike(const void *first, const void *second, uint8_t count);

// `to` must be a multiple of the size, and the count more than 0. A block takes under three lines.
enum { BLOCK_BYTES = 64 };
void bytes_copy_blocks(uint8_t *to, const uint8_t *from, uint8_t count);

// Halts until the next frame is due. That is half way down the screen, so that there is time for a
// step before the VBlank in which its sprites are shown.
void wait_for_frame(void);

// Video memory is out of reach while a line is being drawn. These wait for the gaps in between.
void video_put(uint8_t *to, uint8_t value);
void video_put_tile(uint8_t *to, const uint8_t *tile);
void video_put_glyph(const uint8_t *rows, uint8_t *to);
void video_put_glyph_on_bar(const uint8_t *rows, uint8_t *to);
void video_copy_map(uint8_t bank); // from the first map to the second
void video_clear_tiles(uint8_t *to, uint8_t count);
void video_blend(uint8_t *to, const uint8_t *from, uint8_t mask, uint8_t rows);

#define PLACE(tile, palette) ((uint16_t)((palette) << 8 | (tile)))
void video_put_place(uint8_t *in_map, uint16_t place);

#endif
