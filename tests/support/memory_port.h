// A port for the shell that keeps everything in memory, and draws only what it is told has changed.
// After each frame it checks that against a full repaint.
#ifndef TESTS_SUPPORT_MEMORY_PORT_H
#define TESTS_SUPPORT_MEMORY_PORT_H

#include "shell/shell.h"
#include "store/state.h"
#include "support/memory_medium.h"

extern const Medium *test_medium;
extern Date date_today;
extern const Campaign *own_campaign, *second_campaign;

// A second program on the same medium takes turns with the first. This swaps the two.
typedef struct {
    Shell shell;
    Store store;
} Window;

void switch_window(Window *other);

// Starts the program again, without letting it save anything first.
void reopen_window(void);

// A game's table that changed last.
Table latest_table(const Game *game);

// Opens the shell with nothing stored, and goes straight into a game if one is named.
void open_shell(const char *words);
void play_game(const char *words, uint32_t seed);

void run_frame(uint8_t pressed, char typed);
void run_frames(int count);
void play_well_until(uint16_t record);
void run_until_menu(void);

// The first line that begins with this text, or -1.
int line_of(const char *start);
void choose_line(const char *start);
void set_line(const char *start, const char *value);
void set_line_quietly(const char *start, const char *value); // with no frame after it

#define EXPECT_LINE(start) EXPECT(line_of(start) >= 0, "no line \"%s\" in:\n%s", start, all_lines())
const char *all_lines(void);

#endif
