// A view as characters. The files are listed from the smallest parts to the whole window.
#ifndef PORTS_TERMINAL_DRAW_DRAW_H
#define PORTS_TERMINAL_DRAW_DRAW_H

#include "base/text.h"
#include "core/art.h"
#include "net/packet.h"
#include "ports/terminal/tty/tty.h"

// ## palette.c
//
// The colours, for a dark or a light terminal with any number of them. Text has a contrast of at
// least 4.5:1 with its ground, and a piece 3:1.

// From HUE_GREEN on, each hue is followed by a shade of itself, which is for pieces only.
typedef uint8_t Hue;
enum {
    HUE_GROUND,
    HUE_LAWN, // the ground of a field or a court, and its other colour where it is chequered
    HUE_CHEQUER,
    HUE_BAR, // under a menu's cursor
    HUE_FRAME,
    HUE_WALL,
    HUE_DIM,
    HUE_TEXT,
    HUE_GREEN,
    HUE_CYAN = HUE_GREEN + 2,
    HUE_CORAL = HUE_CYAN + 2,
    HUE_VIOLET = HUE_CORAL + 2,
    HUE_YELLOW = HUE_VIOLET + 2,
    HUE_RED = HUE_YELLOW + 2,
    HUES = HUE_RED + 2
};
#define SHADE_OF(hue) ((Hue)((hue) >= HUE_GREEN ? (hue) | 1 : (hue)))
#define IS_GROUND(hue) ((hue) <= HUE_CHEQUER)

bool palette_has_color(void);
bool palette_is_light(void);
Color palette_color(Hue hue);
Style palette_style(Hue foreground, Hue background);

// The ground's colour on a hue, which stands out even without colour.
Style palette_inverse(Hue hue);

// The closest that the terminal has to 0xRRGGBB.
Color palette_nearest(uint32_t rgb);

// A player's colour in the game on view: that of their sprite, or of their body in a field.
Hue palette_seat(uint8_t seat);
Hue palette_role(uint8_t role);

// ## text.c
//
// Text on the grid. Users' text is safe here: what the terminal cannot show becomes '?'.

// Whether to draw with more than ASCII.
bool text_has_unicode(void);

// Whether the font also has eighth blocks, quadrants and other symbols; and one of those if it has.
bool text_has_symbols(void);
const char *text_symbol(const char *symbol, const char *ascii);

// In columns.
int32_t text_width(const char *text);

// Draws at most `room` columns, and returns how many it drew.
int32_t text_draw(int32_t x, int32_t y, const char *text, int32_t room, Style style);

void text_center(Box row, const char *text, Style style);

// Takes as much off a text as fits a row, breaking at a space if there is one.
Text text_take_row(const char **text, int32_t width);

// Frames around text, or around a game.
typedef enum {
    FRAME_LINE,
    FRAME_OPEN, // an edge that can be crossed
    FRAME_WALL,
} FrameKind;

// Draws a frame around a box, and clears the box to a hue.
void panel_draw(Box inside, FrameKind kind, Hue ground);

// A line across a panel, which joins its frame.
void panel_rule(Box row);

// Writes a caption into the top of the frame, at the left.
void panel_caption(Box inside, const char *caption, Hue hue);

// ## blocks.c
//
// Shapes finer than a character, made of Unicode's block elements.

// A character as two square dots, one above the other. Many fonts leave seams between full
// blocks; a background of the same colour hides them, at the price of some bytes.
void blocks_put_dots(int32_t x, int32_t y, Hue top, Hue bottom, bool is_seamless);
bool blocks_is_bare(int32_t x, int32_t y); // only ground has been drawn there

// A rectangle over whatever is on the grid.
typedef struct {
    Box clip; // in characters
    Hue hue;
    char letter; // for ASCII
    bool is_round;
} Brush;

// The box is in quadrants, which are half a column by half a row; or in columns and eighths of a
// row, and at least one row high.
void blocks_fill_quadrants(Box box, Brush brush);
void blocks_fill_eighths(Box box, Brush brush);

// A figure of 3x5 dots, each `size` dots wide, from a character at its top left.
void blocks_digit(int32_t x, int32_t y, int32_t size, uint8_t digit, Brush brush);

// A link as a QR code. Its size is in characters, and empty if this terminal cannot draw one.
Box qr_code_size(const RoomLink *link);
void qr_code_draw(const RoomLink *link, int32_t x, int32_t y);

// ## title.c
//
// A game's title picture, at any size.

// The largest box of the picture's shape that fits, at 0, 0.
Box title_fit(const Art *art, int32_t width, int32_t height);

void title_draw(const Art *art, Box box);

// ## cells.c
//
// What each kind of cell looks like, at each size.
typedef struct {
    uint8_t kind;
    int32_t x, y; // in the field, for patterns that stay put while a body moves over them
} Cell;

Hue cell_hue(Cell cell);

// In ASCII; and as two characters on its colour, or NULL for a kind that is known by its shape.
char cell_letter(uint8_t kind);
const char *cell_badge(uint8_t kind);

// For a legend; NULL for a kind that needs no explaining.
const char *cell_name(uint8_t kind);

// For a kind with a name: its badge, and a sign of one character.
void cell_draw_badge(int32_t x, int32_t y, uint8_t kind);
void cell_draw_sign(int32_t x, int32_t y, uint8_t kind);
uint32_t cell_sign(uint8_t kind);

// Two cells, one above the other, in one character: as two dots of colour, or else as a letter.
bool cell_halves_are_dots(void);
void cell_draw_halves(int32_t x, int32_t y, Cell top, Cell bottom, const char marks[2]);

// One cell in two columns.
void cell_draw_pair(int32_t x, int32_t y, Cell cell);

// One dot of a cell that is `size` dots wide and high, from 3 up; HUE_LAWN where it is clear.
Hue cell_dot(Cell cell, int32_t size, int32_t x, int32_t y);

// ## effects.c
//
// Brief answers to what happens in a game: sparks, flashes, and the mark of a crash.

// After each frame. Returns whether the picture changes.
bool effects_update(void);

// Whether one is under way, so that frames must not be slept through.
bool effects_are_active(void);

// Whether a seat has just had an effect of this kind.
bool effects_flash(uint8_t kind, uint8_t seat);

void effects_draw(void);

// ## field.c
//
// A field of square cells, as large as there is room for. One that is too large scrolls.
Viewport field_fit(int32_t width, int32_t height); // at 0, 0, for the caller to place
void field_draw(void);                             // with its frame

// ## court.c
//
// The same for sprites on a court, with any cells under them. It is wider than a Game Boy's screen,
// since windows are.
Viewport court_fit(int32_t width, int32_t height);
void court_draw(void);

// ## status.c
//
// Who is playing, and the numbers that are always on show.

// "You", "P2" or a player's own name; with how good they are, for a computer.
Text status_player(uint8_t seat);

// In one row, such as the top of a frame; or in framed panels that fill a box.
void status_draw_row(Box row);
Box status_draw_panels(Box box); // returns the room that is left in them

// ## legend.c
//
// What the things on the field are. It goes in the panel if it fits, or else under or over the
// field.
void legend_draw(Box panel, Box below, Box above);

// ## play.c
//
// A game in progress: its field or court, its numbers, and what stands over them.
void play_draw(Box room);

// A place for a box of this size: near the middle, but clear of the heads and the ball if it can
// be.
Box play_clear_place(Box room, int32_t width, int32_t height);
void play_draw_ghost(Box units);
Text screen_note(void); // what stands in the row under the game

// The characters that a rectangle of the game covers, and the unit in the middle of a character.
Box viewport_cover(Box units);
Point viewport_unit_at(int32_t x, int32_t y);

// Where a seat's piece is, or LOCATE_TARGET, in units. Returns false if it is nowhere.
bool viewport_locate(uint8_t thing, Box *units);

// ## menu.c
//
// The view's lines, in a framed panel. They wrap if they are too wide, and scroll if too many.

// Sizes include the frame. The width is the least that would wrap no line, within the limits.
int32_t menu_width(int32_t min, int32_t max);
int32_t menu_height(int32_t width);

// The caption is for a menu that does not begin with a heading.
void menu_draw(Box box, const char *caption);

// The text of the first line of this style, or NULL.
const char *menu_text_of(uint8_t style);

// ## hints.c
//
// The row that says what the keys do just now. The mouse can click its commands.

// `only_exits` is for a window that is too small to play in.
void hints_draw(Box row, bool only_exits);

// ## screen.c
//
// The whole window: the shell's view, with a row for notes and one for hints under it.

// After each frame. Changes add up until they are drawn.
void screen_note_changes(void);
void screen_invalidate(void);

// Draws, if anything has changed and the terminal can take it.
void screen_draw(void);

bool screen_fits(void);

// Shows a warning or a confirmation for a few seconds. Users' text is safe in it.
void screen_say(const char *text);

// What the mouse can point at. A target lies over those that were added before.
void targets_add(Box box, TargetKind kind, uint8_t index);
Target targets_at(int32_t x, int32_t y);

#endif
