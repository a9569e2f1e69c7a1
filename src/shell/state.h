// # The shell's state
//
// All that the shell remembers is in this one struct. There is one instance, at a fixed address,
// which a Game Boy reaches three times as fast as through a pointer.
#ifndef SHELL_STATE_H
#define SHELL_STATE_H

#include "core/art.h"
#include "match/playback.h"
#include "shell/port.h"

// ## What the menus set
//
// For the port to store. A port that loads them checks each value's range. Capacities shape these
// structs, so they are never stored as they are. They hold for the newest version of each mode.
typedef struct {
    uint16_t values[MAX_OPTIONS];
    uint16_t players[MAX_SEATS];
    const Level *level; // the chosen field, or NULL
} ModeSettings;

typedef struct {
    uint16_t mode;
    ModeSettings modes[MAX_MODES];
} GameSettings;

typedef struct {
    GameSettings games[MAX_GAMES];   // in the order of `games`
    uint16_t port[MAX_PORT_OPTIONS]; // in the order of the port's options
    char initials[INITIALS + 1];     // the last ones entered
} Settings;

// ## The screen and its menu
//
// What a line stands for.
enum { ITEM_NONE, ITEM_BUTTON, ITEM_CARD, ITEM_CHOICE, ITEM_FIELD };
typedef struct {
    uint8_t kind, index;
    union {
        void (*choose)(uint8_t index);
        const struct Card *card;
        const struct Choice *choice;
        Text *field;
    } as;
} MenuItem;

typedef struct {
    MenuItem items[MAX_LINES];
    MenuItem pointed; // the cursor stays with it, when lines above come or go
    uint32_t typed_number;
    uint16_t page_count;
    uint16_t idle_frames;
    uint8_t held_frames; // of an arrow, which then repeats
    uint8_t poll_frames;
    uint8_t day; // of the month, when the lines were written

    // Keys that were down when a match ended, and are held back until they have been let go.
    uint8_t stale_buttons, stale_frames;
    char stale_character;
} Menu;

// ## The match on screen
typedef struct {
    uint8_t phase, count; // as the view has them
    uint8_t activity;     // whenever no menu is open
    uint8_t intent;       // a menu's, for the next frame
    Input input;          // what the match is given
} MatchView;

// What a match on this machine leaves behind.
typedef struct {
    Outcome outcome;
    uint8_t rank;
    uint16_t played_frames; // counted only until the game is worth keeping
    uint16_t unsaved_frames;
    bool has_begun; // its first countdown is over, be that the match's or the rules' own
    bool is_open, has_failed;
    bool is_skipping; // to the end of a round that only computers are left in
} Keeping;

// The run to beat.
typedef struct {
    Replay run;
    Playback playback; // its match is on the heap
    bool is_friends;
    char name[11]; // the friend's, as far as a label has room
} Ghost;

enum { MEDALS = 3 };
typedef struct {
    uint32_t seed; // of the day that they are for
    uint16_t scores[MEDALS];
} Medals;

// ## What single screens remember
typedef struct {
    char letters[INITIALS + 1];
    uint8_t next;  // where the next typed letter goes: up to INITIALS
    bool is_fresh; // nothing has been changed yet
    bool is_dialling;
} Initials;

enum { GAMES_A_PAGE = MAX_LINES / 4, LEVELS_A_PAGE = 12 };

typedef struct {
    const struct Screen *opened_from; // of the demo, a replay or the list of unfinished games
    uint16_t page;                    // of a list, from 0
    uint32_t ids[GAMES_A_PAGE];       // of the unfinished games that its buttons stand for
    TableOrder tables;
    MenuItem title_item;
    uint16_t demo_frames;
    uint8_t modern_mode; // what Select comes back to from classic
    NamedSize custom_size;
    Initials initials;
    const struct Driver *driver;
    Playback playback;
    Text crashes; // of the round that it is in
} Screens;

// ## All of it
typedef struct {
    View view;
    uint8_t changes; // reach the view at the end of this frame, or of the next if none is running
    const Port *port;
    const struct Screen *screen;
    Menu menu;
    Screens screens;

    Settings settings;
    bool has_unsaved_settings;
    Plan chosen; // what Play on the title would start. Only the menus change it.
    Plan plan;   // of the match, wherever it came from

    MatchView shown;
    Keeping keeping;
    Medals medals;
#if HAS_GHOST
    Ghost ghost;
#endif
    AiState ais[MAX_SEATS];
    Match match;
} Shell;

extern Shell shell;

// These tell the port of the change.
void shell_sound(uint8_t sound);
void shell_set_note(const char *note);

#endif
