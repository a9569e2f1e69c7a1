// # Art
//
// What a port needs in order to draw and play a game that it knows nothing about. All of it is
// made by the build from the files under `assets/`, and only ports read it.
#ifndef CORE_ART_H
#define CORE_ART_H

#include <stdbool.h>
#include <stdint.h>

#include "core/view.h"

// ## For screens with pixels
//
// A pixel is one of four shades, from 0, the background, to 3, which stands out most. A Game Boy
// shows them from white to black, and anything with colour looks them up in a palette.
//
// A tile is 8x8 pixels in the Game Boy's layout: for each row a byte of the shades' low bits, then
// a byte of their high bits, with the leftmost pixel in bit 7.
enum { TILE_BYTES = 16, MAX_PALETTES = 8, MAX_TITLE_TILES = 128, MAX_BACKDROP_TILES = 32 };

// Five bits each of red (lowest), green and blue. Text uses a game's palette 0.
typedef struct {
    uint16_t colors[4];
} Palette;

typedef struct {
    uint8_t columns, rows; // in tiles
    uint8_t tile_count;
    const uint8_t *tiles;
    const uint8_t *map;      // a tile's number for each place, row by row
    const uint8_t *palettes; // a title's palette for each place; a backdrop has none, and uses 0
} Picture;

// Cells are the same in every game. One is a whole tile if the field then fits, and else 4x4 or 2x2
// pixels. Those repeat across their rows, ready to be masked into any place of a tile.
typedef struct {
    uint8_t tile[TILE_BYTES];
    uint8_t medium[4 * 2];
    uint8_t small[2 * 2];
    uint8_t palette;    // of the whole tile; the smaller sizes share palette 0
    bool is_animated;   // it takes turns with its tile in `cell_second_frames`
    uint8_t padding[2]; // a power of two spares a Game Boy a multiplication
} CellArt;

// The plain kinds come first. A wall adds the arrow bits of the walls that it joins.
enum {
    CELL_WRAPPING_EDGE = PLAIN_KINDS,
    CELL_WALLS,
    CELL_BODIES = CELL_WALLS + 16,
    CELL_COUNT = CELL_BODIES + MAX_SEATS * PART_COUNT
};
extern const CellArt cell_art[CELL_COUNT];
extern const uint8_t cell_second_frames[CELL_WALLS][TILE_BYTES];
extern const Palette cell_palettes[MAX_PALETTES];

// Laid out as a shape's tiles are. The marks are 16 wide, and the others 8.
extern const uint8_t sprite_mark_above[], sprite_mark_below[];
extern const uint8_t sprite_plate[], sprite_spark[], sprite_trail[], sprite_trail_end[];

// A Super Game Boy's colours for whole tiles, and its border, as its commands take them.
enum { BORDER_TILES = 128, BORDER_MAP_BYTES = 0x860 };
extern const Palette super_board_palette;
extern const uint8_t border_tiles[BORDER_TILES * 2 * TILE_BYTES];
extern const uint16_t border_map[BORDER_MAP_BYTES / 2];

// ## For screens with characters
//
// Colour roles. A terminal chooses the colour for each, to suit its background.
enum {
    ROLE_NONE,
    ROLE_DIM,
    ROLE_PLAIN,
    ROLE_P1,
    ROLE_P1_HEAD,
    ROLE_P2,
    ROLE_P2_HEAD,
    ROLE_FOOD,
    ROLE_BONUS,
    ROLE_P3,
    ROLE_P4,
};

// A rectangle that stands for a part of a backdrop, in screen pixels.
typedef struct {
    uint8_t x, y, width, height;
    bool dashed;
} Stripe;

// ## For both
//
// A Game Boy draws a shape in pieces of 8x16 pixels, and has room for this many in one look.
enum { MAX_SHAPE_WIDTH = 32, MAX_SHAPE_HEIGHT = 48, MAX_SHAPE_PIECES = 48 };
typedef struct {
    uint8_t width, height; // in pixels. Shade 0 is clear.
    uint8_t palette;
    const uint8_t *tiles; // strips 8 wide from left to right, each padded to a multiple of 16 rows
    uint8_t role;
    char letter;
    bool is_round; // a ball, for a port that draws at its own resolution
} Shape;

// How one mode is drawn.
typedef struct Look {
    bool is_plain;           // an ancestor's look: flat blocks, with no gliding, trails or effects
    bool large_status;       // two scores stand 16 pixels high, on either side of the middle
    const Picture *backdrop; // 20x18 tiles behind the sprites and cells, or NULL
    const Stripe *stripes;
    uint8_t stripe_count;
    const Shape *shapes;
    uint8_t shape_count;
} Look;

// ## Sound
//
// A voice is a square wave or noise that plays notes up to one with `frames` 0.
enum { PITCH_REST = 0, PITCH_LOWEST = 36, PITCH_HIGHEST = 107 };
typedef struct {
    uint8_t pitch; // as in MIDI: 69 is 440 Hz. For noise, higher is brighter.
    uint8_t frames;
} Note;

enum { WAVE_PULSE_12, WAVE_PULSE_25, WAVE_SQUARE, WAVE_NOISE };
typedef struct {
    uint8_t wave;
    uint8_t volume; // at the start of each note: 0 to 15
    uint8_t decay;  // the volume drops by 1 every `decay` 64ths of a second: 1 to 7, or 0 for never
    const Note *notes;
} Voice;

enum {
    SOUND_TICK,
    SOUND_BOUNCE,
    SOUND_HIT,
    SOUND_EAT,
    SOUND_BONUS,
    SOUND_POINT,
    SOUND_WIN,
    SOUND_LOSE,
    SOUND_MOVE,
    SOUND_CHOOSE,
    SOUND_DRAW,
    SOUND_CRASH,
    SOUND_POWER,
    SOUND_WARP,
    SOUND_COUNT
};

extern const Voice sounds[SOUND_COUNT];

// ## A game's art
//
// A port that draws its own titles can be built without these, which makes it smaller.
#ifdef ART_WITHOUT_TITLES
#define HAS_TITLE_PICTURES 0
#else
#define HAS_TITLE_PICTURES 1
#endif

typedef struct Art {
    const Palette *palettes;
    uint8_t palette_count;
    const Picture *title; // 20x9 tiles
    const Voice *tune;    // two voices of equal length, neither of them noise; it repeats
} Art;

// ## The font
//
// One bit a pixel, a byte a row. `font` holds ASCII from the space on, and then these pictures.
enum {
    FONT_FIRST = ' ',
    FONT_STAR = 95,
    FONT_HOLLOW_STAR,
    FONT_CURSOR, // in two positions
    FONT_LOCK = FONT_CURSOR + 2,
    FONT_STATS, // one for each kind of stat after STAT_SCORE
    FONT_GLYPHS = FONT_STATS + STAT_KINDS - 1
};
extern const uint8_t font[FONT_GLYPHS][8];
extern const uint8_t large_digits[10][16];

#endif
