// The cartridge's screen: a bitmap of 20x18 tiles, and sprites.
#ifndef PORTS_GB_SCREEN_H
#define PORTS_GB_SCREEN_H

#include "ports/tiles/lettering.h"

// Draws what the view says has changed. A new scene fades in, which takes some frames. Sprites that
// merely move need no call.
void screen_draw(void);

// Whether it needs calling even so: the status waits for a frame with time to spare.
extern bool screen_has_work;

// Cells beyond the first few of a step wait too, but must be drawn before the shell's next frame.
extern uint8_t field_changes_left;
void field_finish_changes(void);

// ## Between the screen's files
extern uint8_t screen_letters[TILE_ROWS][TILE_COLUMNS]; // as they are shown
extern uint8_t *const screen_rows[TILE_ROWS];           // in video memory

void field_lay_out(void);
void field_draw_changes(bool has_panel);

// Draws the cells in those of a row's tiles that have just been wiped.
void field_draw_row(uint8_t tile_row, const bool *is_wiped);

void sprites_load(void);
void sprites_show_count(void);
void sprites_avoid(const Panel *panel);

void fade_out(void);
void fade_in(void);

#endif
