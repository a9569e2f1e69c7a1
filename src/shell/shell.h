// # The shell, as a port sees it
//
// The shell is everything around a match: title, menus, pause, the end, high scores. It is written
// once, as a state machine that never blocks. A port owns the loop, the clock, the keys, the screen
// and the storage, and its whole duty is this:
//
//     store_open(&medium, chance); // unless it has a store of its own
//     settings_reset(&port);       // then overwrite `shell.settings` with what was stored
//     shell_open(&port);
//     draw(&shell.view);
//     for (;;) {                   // 59.73 times a second
//         shell_frame(&input);
//         draw(&shell.view);       // what `changed` names
//     }
//
// The other functions here that change the screen are called between frames or from a port's
// hooks. They change the view at once, and `changed` says so after the next frame.
#ifndef SHELL_SHELL_H
#define SHELL_SHELL_H

#include "shell/progress.h"
#include "shell/settings.h"

// ## Running it
//
// Opens on the list of games, or on the title if there is only one game.
void shell_open(const Port *port);

// In the menus the arrows move and change, A chooses and B goes back; an arrow that stays held
// repeats. On a title screen Start plays, and Select switches between modern and classic. With one
// person playing, every pad is theirs.
void shell_frame(const Input *input);

// Leaves for the title, and so suspends a game in progress. A port calls it before it exits.
void shell_close(void);

// Leaves any game, and shows a page that A or B leaves for the title. '\n' ends a line of the text.
void shell_notice(const char *heading, const char *text);
bool shell_shows_notice(void);

// For a port that goes round `shell_frame` for speed. Play is steady if a frame in which no button
// changes needs nothing but `match_tick` and the mode's `show_step`; unless that tick has events,
// and then it needs `play_follow` instead.
bool play_is_steady(void);
void play_follow(Events events);

// ## Matches that something else drives
//
// A replay, the link cable and the network each take the place of `match_frame`. A driver gets the
// local person's buttons as pad 0 of the input, and returns the frame's events. It sets `motion`:
// MOTION_JUMPED if the state did not get where it is by at most one step. Such matches have no
// sources or recording but the driver's own, and enter no table.
typedef struct Driver {
    Events (*frame)(Match *match, const Input *input);
    void (*leave)(void); // the player has left the match; may be NULL
    uint8_t seat;        // the local person's, or NO_SEAT
    bool is_replay;      // it has no pause or result menu. Those of other drivers press Start.

    // These may be NULL. The first writes those menus, below their headings. The second is
    // where `shell_back` leads, if not to the title. The third is what `shell_pause` does, if not
    // to press Start.
    void (*write_menu)(void);
    void (*back)(void);
    void (*turn_away)(void);
} Driver;

// Returns the match, which has just been started.
Match *shell_drive(const Setup *setup, const Driver *driver);

// ## For ports with more than a pad
//
// Goes straight into a game, which changes none of the menus' choices. The plan's level need not
// last.
void shell_play(const Plan *plan);

// Brings back an unfinished game, paused; or shows and returns why it cannot.
const char *shell_continue(uint32_t id);

// The user's levels or campaigns have been listed anew. The old ones must last until this returns.
void shell_levels_changed(void);

// For a port's hooks and actions.
void shell_list_unfinished(uint8_t page);
void shell_watch_score(const TableOrder *order, uint16_t table_index, uint8_t rank);
void shell_watch_last(const Setup *setup);

// Plays a replay, which must last until it is left. Start or A pauses; Up and Down set the speed;
// Left and Right seek, by five seconds while it plays and by one step while it is paused.
void shell_watch(const Replay *replay);
void shell_skip_round(bool is_back);      // to the next or the previous end of one
const Replay *shell_watched_replay(void); // or NULL
void shell_challenge(void);               // plays the watched game afresh, on the same seed

// Pauses a game that is running or counting down, as Start would, and suspends it; ends a demo.
void shell_pause(void);

// Goes back one screen; from a game, to its title.
void shell_back(void);

// A line about the game that has just ended here, to go with its replay; or else nothing.
void shell_write_boast(Text *text);

// The match on screen, or NULL in the menus.
const Match *shell_match(void);

// How many frames without input will change nothing on screen. A port may sleep through them and
// run them when it wakes. After SHELL_FOREVER it need not run them at all.
uint16_t shell_quiet_frames(void);

// The demo starts after fifteen idle seconds. This puts it off.
void shell_postpone_demo(void);

// ## For ports with a pointer or widgets of their own
//
// The pad that moves a seat's sprite towards a pixel of the screen, as far as its mode has arrows.
uint8_t shell_pad_towards(uint8_t seat, int16_t x, int16_t y);

// Puts the cursor on a line; and does what A would do there, or accepts the LINE_INITIALS.
void shell_point_at(uint8_t line);
void shell_choose(uint8_t line);

// Each value of a LINE_CHOICE has a name.
bool shell_choice_range(uint8_t line, Range *range);
void shell_choice_name(uint8_t line, uint32_t value, Text *name);
void shell_set_choice(uint8_t line, uint32_t value);

// Replaces the value of a LINE_FIELD or the LINE_INITIALS.
void shell_set_text(uint8_t line, const char *text);

// For a card with a small picture: the validated setup that a button, or a value of a choice,
// stands for. Returns false if it stands for none. Games, modes, fields and levels do.
bool shell_preview(uint8_t line, uint32_t value, Setup *setup);

#endif
