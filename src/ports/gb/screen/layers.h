// The layers of the screen, from the back to the front, and the fade. screen.c puts them together.
#ifndef PORTS_GB_SCREEN_LAYERS_H
#define PORTS_GB_SCREEN_LAYERS_H

#include "tiles/tiles.h"

// ## tilemap.c
//
// The background: 20x18 places, each showing a tile in a palette.
//
// Usually places share tiles. The lower 128 are the scene's pictures, and the upper 128 are a cache
// of letters. For a field of small cells, each place has a tile of its own, which makes a bitmap.
#define MAP_AT(x, y) (AT(0x9800) + (uint16_t)(y)*32 + (x))
#define SHARED_TILE(number) (AT(0x9000) + (uint16_t)(number)*TILE_BYTES)

// The first letter in the cache is always a space.
enum { FIRST_LETTER_TILE = 128, EMPTY_TILE = FIRST_LETTER_TILE };

// In a bitmap the cells have this palette, and the letters keep palette 0.
enum { BITMAP_PALETTE = 1 };
extern bool tilemap_is_bitmap;
extern uint8_t *const bitmap_rows[TILE_ROWS];

void tilemap_open(bool is_bitmap);
void tilemap_load(uint8_t first, const Picture *picture);

void tilemap_put_letters(uint8_t x, uint8_t y, const uint8_t *letters, uint8_t count);

// Letters enter the cache as they are put, or sooner. Once it is full, every letter on screen must
// be put again.
extern bool tilemap_is_full;
bool tilemap_has_letter(uint8_t letter);
void tilemap_load_letter(uint8_t letter);
void tilemap_forget_letters(void);

// The quickest way to change the first row from one bar to another, whose letters are in the cache.
void tilemap_change_bar(const uint8_t *letters);

// Text can take some frames to draw. Meanwhile the second map shows a still of the first. That
// cannot keep a bitmap's tiles from changing, so there it leaves the places blank that are about
// to.
void tilemap_copy_still(void);
void tilemap_blank_in_still(uint8_t x, uint8_t y);
void tilemap_show_still(void);
void tilemap_hide_still(void); // at the next VBlank

// Leaves only the ground in so many places of a bitmap's row.
void tilemap_wipe(uint8_t x, uint8_t y, uint8_t count);

// ## scenery.c
//
// What lies behind the letters: a title's picture, or a game's backdrop and field.

// The letters as they are shown. The scenery keeps to the places with LETTER_NONE.
extern uint8_t shown_letters[TILE_ROWS][TILE_COLUMNS];

// Loads the scene's tiles. `scenery_read_field` then looks at every cell; neither draws anything.
void scenery_open(void);
void scenery_read_field(void);

// Draws so many places of a row.
void scenery_draw(uint8_t x, uint8_t y, uint8_t count);

// The view's changed cells are drawn as time allows. The second returns whether any are left.
void scenery_take_changes(void);
bool scenery_draw_some_changes(void);
void scenery_finish_changes(void);

// Gives one kind of cell its other frame, which moves every cell of that kind.
void scenery_animate(void);

// In pixels of the screen.
extern uint8_t cell_size, field_left, field_top;

// ## panel.c
//
// Lays a view's lines, or its message, out on the screen's tiles. All menus keep to one grid: the
// cursor, labels from the left, and values to the right.
typedef struct {
    uint8_t left, top, columns, rows;
} Box;

// The tiles that the text takes up, with its frame. It may have no rows.
extern Box panel;

// Whether the view's note stands in for a missing message, as a level's hint does at its start.
extern bool panel_shows_note;

// The cursor nods. Its row is known once that has been written, and else past the screen.
extern bool panel_is_cursor_out;
extern uint8_t panel_cursor_row;

// A box over a game is put in the middle, and may then be moved up or down.
void panel_lay_out(void);

// Writes over the letters of a row of the screen, if the panel has that row.
void panel_row(uint8_t y, uint8_t *letters);

// Draws a letter into a tile. This is the bank that has the font.
void panel_put_letter(uint8_t *tile, uint8_t letter);
void panel_change_bar(const uint8_t *letters); // as `tilemap_change_bar`, in a bitmap

// ## text.c
//
// Brings the letters on screen up to date, so that none is seen half drawn.

// Into a screen that is faded out, or behind a still.
void text_draw_rows(uint8_t first, uint8_t count);

// The rows of the panel, and of the one before it. They all change at one VBlank.
void text_show_panel(const Box *old);
void text_prepare_still(bool is_idle_menu);

// A step that scores has taken much of its frame already, so the status follows as time allows. The
// second returns whether there is more to do.
void text_show_status(void); // at once, like a panel
void text_outdate_status(void);
bool text_draw_some_status(void);
extern bool text_is_status_late;

// ## sprites.c
//
// A view's sprites, as the Game Boy's objects of 8x16 pixels.

// The sprites take the first objects, and so stand in front. The effects have the others, and the
// first tiles: a bitmap leaves only those.
enum { SPRITE_OBJECTS = 20, EFFECT_TILES = 22 };
#define OBJECT_TILE(number) (AT(0x8000) + (uint16_t)(number)*TILE_BYTES)

// Loads the scene's shapes, and hides every object.
void sprites_open(void);

// Notices a sprite with a new shape, or one that has come, gone or got under the panel. The second
// is for a panel that has changed.
void sprites_follow_view(void);
void sprites_follow_panel(void);

// Whether a sprite comes within `margin` pixels of a box, from above or below.
bool sprite_touches(uint8_t index, const Box *box, uint8_t margin);

// Has a sprite flash, or look as usual again.
void sprite_set_flash(uint8_t index, bool is_on);

// ## effects.c
//
// What the cartridge adds to a game with spare objects: the countdown, the player's mark, sparks,
// and the ball's trail.
void effects_open(void);

// Moves a message's panel, or the pause menu, to where it covers no head, ball or crash.
void effects_place_message(void);

// Shows or hides the countdown's digit. In a new layout it finds a place afresh, and the player's
// piece is marked for as long as it lasts, or the level waits.
void effects_show_count(bool is_new_layout);

// Once a frame, unless the look is plain.
void effects_frame(void);

// Once a frame, for sparks over a title's picture.
void effects_twinkle(void);

// ## fade.c
//
// Fades between scenes. At each step every shade takes the place of the one below it, until all are
// the ground. That serves four greys and colours alike.
void fade_out(void);

// Into the palettes of the view's scene.
void fade_in(void);

// ## super.c and border.c
//
// Only for a Super Game Boy, while the screen is faded out. The first comes before the first scene.
void super_open(void);
void super_show_scene(void);

void border_put_tiles(uint8_t *to);
void border_put_map(uint8_t *to);

#endif
