// # What a game is
//
// A game is a pure step: from a state and one pad byte for each seat comes the next state. It reads
// no clock, key or file, and it draws nothing. So the same pads give the same game on a Game Boy,
// in a terminal and in a browser, and a list of pads is all that a replay or a network peer needs.
//
// This header is where the games meet everything else. Read `view.h` next, for how a state is
// shown, and then a game's rules.
#ifndef CORE_GAME_H
#define CORE_GAME_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/capacity.h"
#include "base/random.h"
#include "core/level.h"
#include "core/pad.h"
#include "core/view.h"

// ## What a step reports
//
// A step returns events, as bits, which become sounds, effects and countdowns. Programs see them
// through the library, so rules of version 1 keep to the first eight.
typedef uint16_t Events;
enum {
    EVENT_TICK = 0x01,   // a clock in the rules went down by one
    EVENT_BOUNCE = 0x02, // something met a wall
    EVENT_HIT = 0x04,    // something met a player
    EVENT_EAT = 0x08,
    EVENT_BONUS = 0x10,
    EVENT_POINT = 0x20, // a point, a round, a level or a life was decided
    EVENT_READY = 0x40, // a new round is laid out, and the players need a countdown
    EVENT_OVER = 0x80,
    EVENT_CRASH = 0x100,
    EVENT_POWER = 0x200, // a power-up or a key was taken
    EVENT_WARP = 0x400,
};

// A game for one is won or lost. In any other a side wins, or it is a draw. A side is one seat, or
// in a mode with teams every other seat.
enum {
    RESULT_UNFINISHED,
    RESULT_P1,
    RESULT_P2,
    RESULT_DRAW,
    RESULT_WON,
    RESULT_LOST,
    RESULT_P3,
    RESULT_P4,
    RESULT_COUNT
};
extern const char *const result_words[RESULT_COUNT];
uint8_t result_for_winner(uint8_t side);
uint8_t result_winner(uint8_t result); // a side, or NO_SEAT

// ## The state
//
// A state is plain data with no pointers, and holds its own random generator, so a copy of it is
// a save state. Its layout is the game's own business, except that it begins with a `Standing`.
enum { MAX_STARS = 3 };
typedef struct {
    uint8_t frames; // how long this state stays on screen before the next step: 1 or more
    uint8_t result;
    uint16_t record; // what a high-score table ranks. It never falls, and 0 enters no table.
    uint8_t stars;   // from 1 to MAX_STARS once player 1 has won a campaign's level
    uint16_t score[MAX_SEATS]; // of each side
} Standing;

// Checksums of version 1 cover exactly this many scores, whatever MAX_SEATS is.
enum { VERSION_1_SCORES = 2 };

// Room for the state of any game.
typedef union {
    Standing standing;
    uint32_t alignment;
    uint8_t bytes[STATE_CAPACITY];
} GameState;

// ## Options and players
//
// The menus, the command line, the settings and a replay's header all follow from a table of
// these. An option is a number, or one of a list of words if `words` is set.
typedef struct {
    const char *name;  // for flags and files
    const char *label; // for menus
    uint16_t min, max, default_value;
    const char *const *words; // one for each value from 0 to `max`
    const char *zero_word;    // for a number: what stands for 0, or NULL
} Option;

// A name for a pair of values of the options "width" and "height".
typedef struct {
    const char *name;
    uint8_t width, height;
} NamedSize;

// Files and packets name a player by its word. Only a cartridge's saves hold these numbers, and a
// cartridge has no master.
enum {
    PLAYER_HUMAN,
    PLAYER_EASY,
    PLAYER_NORMAL,
    PLAYER_HARD,
    PLAYER_EXPERT,
#if HAS_MASTER
    PLAYER_MASTER,
#endif
    PLAYER_NONE,
    PLAYER_PROGRAM,
    PLAYER_KINDS,
    PLAYER_STRONGEST = PLAYER_NONE - 1,
};
#define IS_COMPUTER(player) ((player) >= PLAYER_EASY && (player) <= PLAYER_STRONGEST)

extern const char *const player_words[PLAYER_KINDS];
extern const char *const switch_words[2]; // "off" and "on"

// Everything that decides a game, but for the pads.
typedef struct {
    const struct Game *game;
    const struct Mode *mode;
    uint16_t values[MAX_OPTIONS]; // in the order of the mode's options, then zeros
    uint8_t players[MAX_SEATS];   // the rules see only how many there are: see `setup_seats`
    const char *names[MAX_SEATS]; // of people and programs; NULL for "Player 1" and so on
    uint32_t seed;
    const Level *level; // or NULL for the mode's own field
} Setup;

// A computer player is outside the rules: it looks at the state and holds a pad, as a person
// does. Its memory starts as zeros, and it can take over a game at any step.
typedef struct {
    uint8_t skill; // PLAYER_EASY to PLAYER_STRONGEST
    uint8_t seat;
    Random random;
    uint32_t memory[AI_MEMORY_CAPACITY / 4];
} AiState;

// ## A mode
//
// How a person's buttons become the pad of a step.
enum {
    CONTROL_HOLD,     // the buttons that are down
    CONTROL_TURN,     // one queued arrow; the way ahead and the way back are not queued
    CONTROL_ANY_TURN, // the same, but the way back is queued too
};

// What `locate` finds: a seat's piece, by the seat's number, or what the players are after.
enum { LOCATE_TARGET = 0xFF };
typedef struct {
    int16_t x, y;
} Point;

// Why a level ended as it did: what each star asks for, and the parts that add up to the score.
enum { MAX_SCORE_PARTS = 3 };
typedef struct {
    const char *star_labels[MAX_STARS];
    bool has_star[MAX_STARS];
    const char *part_labels[MAX_SCORE_PARTS]; // NULL after the last
    uint16_t parts[MAX_SCORE_PARTS];
} Account;

// A mode is one version of one set of rules. Once a replay of it can exist, its steps may never
// change: other rules are a new version, which points to the old.
typedef struct Mode {
    const char *name;  // for flags and files
    const char *title; // for people, or NULL if the name will do: see `mode_title`
    uint8_t rules_version;
    const struct Mode *previous_version;
    const char *summary; // one short sentence, for menus

    uint8_t min_seats, max_seats;
    bool has_teams; // seats 0 and 2 play against 1 and 3
    uint8_t control;
    uint8_t buttons; // those that it has a use for. With turn controls, A and B count as held.

    const Option *options; // the two that matter most come first
    uint8_t option_count;  // write it as COUNT_WITHIN(options, MAX_OPTIONS)
    const NamedSize *sizes;
    uint8_t size_count;
    bool takes_level;
    bool is_daily; // its options are a date: year, month and day

    // A campaign is a row of matches. Its first option is the level's number, from 1, and these
    // give each level's name and perhaps a hint. If it takes a level, it plays that in place of the
    // numbered one.
    const char *(*level_name)(uint8_t number);
    const char *(*level_hint)(uint8_t number);
    const char *(*rival_name)(uint8_t number);            // of seat 1, if there is one
    void (*explain)(const void *state, Account *account); // gets one of zeros
    const struct Mode *first_world; // the menus show this one as a further world of that

    const char *record_label; // what `Standing.record` counts, or NULL if nothing
    uint16_t state_size;      // at most
    uint8_t memory_size;      // how much of an AiState's memory `policy` uses, or 0 for all of it
    uint16_t (*state_size_for)(const Setup *setup); // NULL if it is always `state_size`
    const struct Look *look;

    // **Starting.** `validate` may be NULL. It sees options that are each in range, sets whatever a
    // level or a date overrules, and returns NULL, or the reason why they do not go together.
    // `start` gets a state of zeros.
    const char *(*validate)(Setup *setup);
    Events (*start)(void *state, const Setup *setup);

    // **Stepping.** Never called once there is a result. The checksum covers an explicit encoding
    // of the state, because `int`, padding and capacities differ between machines.
    Events (*step)(void *state, const uint8_t *pads);
    uint32_t (*checksum)(const void *state);

    // **Showing.** `show` describes a state from nothing, into an empty view. `show_step` adds
    // what the last step changed. A game with a field also gives its cells, a row at a time.
    void (*show)(const void *state, View *view);
    void (*show_step)(const void *state, Events events, View *view);
    void (*show_row)(const void *state, uint8_t y, uint8_t *kinds);

    // **Optional.** Where the last step's events took place. Where a thing is, if it is there: a
    // sprite's top left pixel on the screen, or else a cell. The arrow that a seat is following,
    // for the turn controls. A computer player's pad for the next step. And a character to debug by
    // for some of the field's cells, written to `marks[y * columns + x]`.
    void (*show_effects)(const void *state, Events events, View *view);
    bool (*locate)(const void *state, uint8_t thing, Point *point);
    uint8_t (*heading)(const void *state, uint8_t seat);
    uint8_t (*policy)(const void *state, AiState *ai);
    void (*annotate)(const void *state, char *marks);
} Mode;

// ## A game
//
// A game is a name, its art, and the newest version of each of its modes. The first mode is the
// default, and a mode named "classic" comes last.
typedef struct Game {
    const char *name;
    const char *alias; // another name for the command line, or NULL
    const char *title;
    const struct Art *art;
    const Mode *const *modes;
    uint8_t mode_count;  // write it as COUNT_WITHIN(modes, MAX_MODES)
    const Level *levels; // built in, for modes that take one
    uint8_t level_count;
} Game;

// Which games a program holds is decided when it is linked. The list ends with NULL.
extern const Game *const games[];

// A game's place in `games`, and that of any version of a mode among its game's.
uint8_t game_index_of(const Game *game);
uint8_t mode_index_of(const Game *game, const Mode *mode);

// That version of the mode's rules, or NULL if there is none up to this mode's own.
const Mode *mode_in_version(const Mode *mode, uint8_t rules_version);
const Mode *mode_in_first_version(const Mode *mode);

const char *mode_title(const Mode *mode);

// The index of an option, or `option_count`.
uint8_t mode_option_named(const Mode *mode, const char *name);

// ## Setting one up
//
// Fills a setup with the mode's default options and players, seed 0 and no level.
void setup_defaults(Setup *setup, const Game *game, const Mode *mode);

// Returns NULL if the setup can be played, or else the reason. Call it before `game_start`.
const char *setup_validate(Setup *setup);

// How many pads the rules read, and how many scores they keep. The seats are filled from 0 up.
uint8_t setup_seats(const Setup *setup);
uint8_t setup_sides(const Setup *setup);
#define SIDE_OF(mode, seat) ((uint8_t)((mode)->has_teams ? (seat)&1 : (seat)))

// A bit for each seat that has this kind of player.
uint8_t setup_seats_of(const Setup *setup, uint8_t player);

// How many bytes of a state are in use.
uint16_t setup_state_size(const Setup *setup);

Events game_start(void *state, const Setup *setup);
void ai_start(AiState *ai, const Setup *setup, uint8_t seat);
size_t ai_size(const Mode *mode); // how many of an AiState's bytes are in use

#endif
