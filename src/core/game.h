// # What a game is
//
// A game is a pure step: from a state and one pad byte for each player comes the next state. It
// reads no clock, key or file, and it draws nothing. So the same pads give the same game on a
// Game Boy, in a terminal and in a browser, and a list of pads is all that a replay or a network
// peer needs.
//
// This header is where the games meet everything else. Read `view.h` next, for how a state is
// shown, and then a game's rules.
#ifndef CORE_GAME_H
#define CORE_GAME_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "core/capacity.h"
#include "core/level.h"
#include "core/pad.h"
#include "core/random.h"
#include "core/view.h"

// ## What a step reports
//
// A step returns events, as bits. The shell turns them into sounds and countdowns.
enum {
    EVENT_TICK = 0x01,   // a clock in the rules went down by one
    EVENT_BOUNCE = 0x02, // something met a wall
    EVENT_HIT = 0x04,    // something met a player
    EVENT_EAT = 0x08,
    EVENT_BONUS = 0x10,
    EVENT_POINT = 0x20, // a point, a round, a level or a life was decided
    EVENT_READY = 0x40, // a new round is laid out, and the players need a countdown
    EVENT_OVER = 0x80
};

// A game for two ends in one of the first three results, and a game for one in the last two.
enum { RESULT_UNFINISHED, RESULT_P1, RESULT_P2, RESULT_DRAW, RESULT_WON, RESULT_LOST };

// ## The state
//
// A state is plain data with no pointers, and holds its own random generator, so a copy of it is
// a save state. Its layout is the game's own business, except that it begins with a `Standing`.
typedef struct {
    uint8_t frames; // how long this state stays on screen before the next step: 1 or more
    uint8_t result;
    uint16_t score[SIDES];
    uint16_t record; // what a high-score table ranks; 0 never enters one
} Standing;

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
    uint16_t least, most, usual;
    const char *const *words; // one for each value from 0 to `most`
} Option;

enum { MAX_OPTIONS = 6, MAX_MODES = 4 };

enum { PLAYER_HUMAN, PLAYER_EASY, PLAYER_NORMAL, PLAYER_HARD, PLAYER_EXPERT, PLAYER_NONE };

extern const char *const player_words[PLAYER_NONE + 1];
extern const char *const switch_words[2]; // "off" and "on"

// Everything that decides a game, but for the pads.
typedef struct {
    const struct Game *game;
    const struct Mode *mode;
    uint16_t values[MAX_OPTIONS]; // in the order of the mode's options, then zeros
    uint8_t players[SIDES];       // the rules never look at these
    uint32_t seed;
    const Level *level; // or NULL for an open field
} Setup;

// A computer player is outside the rules: it looks at the state and holds a pad, as a person
// does. Its memory starts as zeros.
typedef struct {
    uint8_t skill; // PLAYER_EASY to PLAYER_EXPERT
    uint8_t side;
    Random random;
    uint32_t memory[BRAIN_CAPACITY / 4];
} Brain;

// ## A mode
//
// How a person's buttons become the pad of a step.
enum {
    CONTROL_HOLD,     // the buttons that are down
    CONTROL_TURN,     // one queued arrow; the way ahead and the way back are not queued
    CONTROL_ANY_TURN, // the same, but the way back is queued too
};

// A mode is one set of rules. Once a replay of it can exist, its steps may never change.
typedef struct Mode {
    const char *name;
    uint8_t rules_version;
    uint8_t sides; // how many pads it reads
    uint8_t control;
    bool takes_level;
    const char *record_label; // what `Standing.record` counts, or NULL if nothing
    const Option *options;    // the two that matter most come first
    uint8_t option_count;
    uint16_t state_size;
    uint8_t memory_size; // how much of a brain's memory `think` uses, or 0 for all of it
    const struct Look *look;

    // **Starting.** `settle` may be NULL. It sees options that are each in range, sets those that
    // a level overrules, and returns NULL, or the reason why they do not go together. `start`
    // gets a state of zeros.
    const char *(*settle)(Setup *setup);
    uint8_t (*start)(void *state, const Setup *setup);

    // **Stepping.** Never called once there is a result. The checksum covers an explicit encoding
    // of the state, because `int` and padding differ between machines.
    uint8_t (*step)(void *state, uint8_t pad1, uint8_t pad2);
    uint32_t (*checksum)(const void *state);

    // **Showing.** `show` describes a state from nothing, into an empty view. `show_step` adds
    // what the last step changed. A game with a field also gives its cells, a row at a time.
    void (*show)(const void *state, View *view);
    void (*show_step)(const void *state, uint8_t events, View *view);
    void (*show_row)(const void *state, uint8_t y, uint8_t *cells);

    // **Optional.** The arrow that a side is following, for the turn controls; the computer
    // player's pad for the next step; and a character to debug by for some of the field's cells,
    // written to `marks[y * columns + x]`.
    uint8_t (*heading)(const void *state, uint8_t side);
    uint8_t (*think)(const void *state, Brain *brain);
    void (*annotate)(const void *state, char *marks);
} Mode;

// ## A game
//
// A game is a name, its art, and its modes. The first mode is the usual one, and a mode named
// "classic" comes last.
typedef struct Game {
    const char *name;
    const char *alias; // another name for the command line, or NULL
    const char *title;
    const struct Art *art;
    const Mode *const *modes;
    uint8_t mode_count;
    const Level *levels; // built in
    uint8_t level_count;
} Game;

// Which games a program holds is decided when it is linked. The list ends with NULL.
extern const Game *const games[];

// A game's place in `games`, and a mode's among its game's.
uint8_t game_index_of(const Game *game);
uint8_t mode_index_of(const Game *game, const Mode *mode);

// ## Running one
//
// Fills a setup with the mode's usual options and players, seed 0 and no level.
void setup_defaults(Setup *setup, const Game *game, const Mode *mode);

// Returns NULL if the setup can be played, or else the reason. Call it before `game_start`.
const char *setup_settle(Setup *setup);

uint8_t game_start(void *state, const Setup *setup);
void brain_start(Brain *brain, const Setup *setup, uint8_t side);
size_t brain_size(const Mode *mode); // how many of a Brain's bytes are in use

#define IS_COMPUTER(player) ((player) != PLAYER_HUMAN && (player) != PLAYER_NONE)

#endif
