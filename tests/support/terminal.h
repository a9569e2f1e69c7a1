// The built program on a pseudo-terminal, with libvterm to read the screen.
#ifndef TESTS_SUPPORT_TERMINAL_H
#define TESTS_SUPPORT_TERMINAL_H

#include <sys/types.h>
#include <termios.h>
#include <vterm.h>

#include "formats/replay.h"
#include "support/sandbox.h"

typedef struct {
    int columns, rows;
    bool has_kitty_keys, has_sync;
    bool grants_one_flag;       // of the kitty protocol's, as Zellij does
    bool has_wide_blocks;       // it reports characters of ambiguous width as two columns
    bool prints_unknown;        // the last letter of a question that it does not know
    bool is_light;              // its background
    int round_trip, read_speed; // in milliseconds, and in bytes a second; 0 for no limit
} Kind;

typedef struct {
    Kind kind;
    pid_t pid;
    int master, slave;
    int status; // -1 while it runs
    struct termios first_modes;
    VTerm *vterm;
    size_t length, answered;
    int64_t opened_at, replies_due;
    char replies[512];    // on their way to the program
    char output[8 << 20]; // all that it has written
} Terminal;

// Runs a shell command in the sandbox; its last program should come after `exec`.
Terminal *terminal_of_kind(Kind kind, const char *command);

// `twobit` with these arguments, at 80x24.
Terminal *twobit(const char *arguments);

// The same in any kind of terminal, once it has drawn and has the terminal's replies.
Terminal *twobit_in(Kind kind, const char *arguments);

// Ends whatever is still running.
int terminals_close(void **fixture);
#define IN_TERMINAL(test) cmocka_unit_test_setup_teardown(test, sandbox_open, terminals_close)

void type(Terminal *terminal, const char *keys);
void type_late(Terminal *terminal, const char *keys); // after the round trip
void resize(Terminal *terminal, int columns, int rows);

// These keep every open terminal going. They wait for up to 15 seconds, and then fail.
void pass(int duration); // in milliseconds: only to show that nothing happens
void await(Terminal *terminal, const char *text);
void await_gone(Terminal *terminal, const char *text);
void await_changes(Terminal *terminal, int count); // of the picture
void await_handshake(Terminal *terminal);          // until the program has our replies
int await_exit(Terminal *terminal);
#define AWAIT(terminal, condition)                                                                 \
    for (int64_t deadline = milliseconds() + 15000; !(condition); pass(5))                         \
    expect_on_screen(terminal, milliseconds() < deadline, #condition)
void expect_on_screen(Terminal *terminal, bool holds, const char *what); // or prints it, and fails

int64_t milliseconds(void);

// Until the next call.
const char *screen_of(Terminal *terminal);
VTermScreenCell cell_at(Terminal *terminal, int column, int row);

int count_in(const char *text, const char *part);

// Where a text first stands on the screen, which it waits for.
VTermPos place_of(Terminal *terminal, const char *text);
void click_at(Terminal *terminal, VTermPos place);

// The first row in which a column has something, from row `from` on; or -1.
int first_mark(Terminal *terminal, int column, int from);

// Line modes, cursor, screen, mouse and keyboard protocol must be as they were at first.
void assert_restored(Terminal *terminal);

// Quits, and returns the last game's replay.
const Replay *quit_for_replay(Terminal *terminal, GameState *last_state);

// One side's pads, with equal neighbours and rests left out: like "UDU".
const char *moves_in(const Replay *replay, int side);

#endif
