// libtwobit: Pong and Nibbles, one step at a time, for bots. Link with `pkg-config --libs twobit`.
//
// Each thread can have games of its own. A function that returns
// int32_t gives a negative TWOBIT_ERROR_ code when it fails, and then has changed nothing.
#ifndef TWOBIT_H
#define TWOBIT_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct Twobit Twobit;

enum {
    TWOBIT_OK = 0,
    TWOBIT_ERROR_ARGUMENT = -1,  // a null pointer, or a number out of range
    TWOBIT_ERROR_NAME = -2,      // no such game, mode or option
    TWOBIT_ERROR_VALUE = -3,     // an option's value is not allowed, or the options do not fit
    TWOBIT_ERROR_MODE = -4,      // this game or mode has no such thing
    TWOBIT_ERROR_OVER = -5,      // the game has ended
    TWOBIT_ERROR_RECORDING = -6, // the game has not been recorded from its first step
    TWOBIT_ERROR_MEMORY = -7,
    TWOBIT_ERROR_FILE = -8,   // errno has the cause
    TWOBIT_ERROR_FORMAT = -9, // a level, replay or saved state is damaged, or from a newer twobit
};

const char *twobit_error_text(int32_t error);

// Functions that read what a user wrote say here what was wrong with it. It may be NULL.
typedef struct {
    char text[512];
} TwobitMessage;

// ## Making a game
//
// `name` is "pong" or "nibbles". `options` may be NULL, or is like "mode=duel size=20x20 walls=on".
// Among them, "rules=1" chooses older rules, "players=4" fills more seats, and "p2=hard"
// gives a seat to a built-in player, who then plays it whatever pad it is given.
int32_t twobit_new(Twobit **game, const char *name, const char *options, uint32_t seed);
void twobit_free(Twobit *game);

// The same with a level file, whose path may be NULL, and with a message that names a bad word.
int32_t twobit_open(Twobit **game, const char *name, const char *options, const char *level_path,
                    uint32_t seed, TwobitMessage *message);

// Begins again with the same options.
int32_t twobit_restart(Twobit *game, uint32_t seed);

// Makes `to` exactly what `from` is, whatever game it held. Copy back to restore.
int32_t twobit_copy(Twobit *to, const Twobit *from);

// Makes a new copy, which is recorded if the game is.
int32_t twobit_clone(Twobit **clone, const Twobit *game);

// Keeps all that can be seen and draws the rest anew, so that a search on a copy cannot know where
// the next apple will fall. A recorded game refuses: copy it into one that is not recorded.
int32_t twobit_reseed(Twobit *game, uint32_t seed);

// Writes a game as bytes, which any machine and any later release can load. Returns how many it
// takes; if that is more than `capacity`, call again with more room.
int32_t twobit_save(const Twobit *game, uint8_t *bytes, size_t capacity);

// Makes a new game from such bytes. They may come from anywhere.
int32_t twobit_load(Twobit **game, const uint8_t *bytes, size_t count, TwobitMessage *message);

// ## Playing
//
// A pad is the sum of the buttons that are down.
enum { TWOBIT_RIGHT = 1, TWOBIT_LEFT = 2, TWOBIT_UP = 4, TWOBIT_DOWN = 8 };
enum { TWOBIT_A = 16, TWOBIT_B = 32 };

enum {
    TWOBIT_EVENT_TICK = 0x01, // of the countdown before a serve
    TWOBIT_EVENT_BOUNCE = 0x02,
    TWOBIT_EVENT_HIT = 0x04,
    TWOBIT_EVENT_EAT = 0x08,
    TWOBIT_EVENT_BONUS = 0x10,
    TWOBIT_EVENT_POINT = 0x20, // a point, a round, a level or a life was decided
    TWOBIT_EVENT_READY = 0x40, // a new round was laid out
    TWOBIT_EVENT_OVER = 0x80,

    // Only in Nibbles, from version 2 of its rules.
    TWOBIT_EVENT_CRASH = 0x100,
    TWOBIT_EVENT_POWER = 0x200, // a power-up or a key was taken
    TWOBIT_EVENT_WARP = 0x400,
};

// One frame of Pong or one move of Nibbles. Returns the sum of its events.
int32_t twobit_step(Twobit *game, int32_t pad1, int32_t pad2);

// The same for any number of seats, with a pad for each.
enum { TWOBIT_MAX_SEATS = 4 };
int32_t twobit_seats(const Twobit *game);
int32_t twobit_step_all(Twobit *game, const int32_t *pads, size_t count);

// The pad that a built-in player would hold in a seat, from 0. It remembers what it has seen, so
// ask once before each step.
enum { TWOBIT_EASY = 1, TWOBIT_NORMAL, TWOBIT_HARD, TWOBIT_EXPERT, TWOBIT_MASTER };
int32_t twobit_player_pad(Twobit *game, int32_t seat, int32_t level);

// ## Looking
enum { TWOBIT_UNFINISHED, TWOBIT_P1, TWOBIT_P2, TWOBIT_DRAW, TWOBIT_WON, TWOBIT_LOST };
enum { TWOBIT_P3 = TWOBIT_LOST + 1, TWOBIT_P4 };
int32_t twobit_result(const Twobit *game);

// A side is a seat. In doubles, seats 0 and 2 are side 0, and the others are side 1.
int32_t twobit_score(const Twobit *game, int32_t side);

// Nibbles is measured in cells and Pong in pixels, from the top left.
typedef struct {
    int32_t x, y;
} TwobitPoint;

int32_t twobit_size(const Twobit *game, TwobitPoint *size);

// A snake's head or a paddle's top left corner; and the ball's, or the newest apple's place.
// If the newest apple is gone it is another's, and with none left the result is TWOBIT_ERROR_MODE.
enum { TWOBIT_PLAYER1, TWOBIT_PLAYER2, TWOBIT_TARGET, TWOBIT_PLAYER3, TWOBIT_PLAYER4 };
int32_t twobit_position(const Twobit *game, int32_t thing, TwobitPoint *position);

// What a cell of Nibbles holds. Those from TWOBIT_WALL to TWOBIT_DOOR are deadly, and those after
// TWOBIT_SNAKE2 are only in version 2 of the rules.
enum { TWOBIT_EMPTY, TWOBIT_APPLE, TWOBIT_BONUS, TWOBIT_WALL, TWOBIT_SNAKE1, TWOBIT_SNAKE2 };
enum { TWOBIT_SNAKE3 = TWOBIT_SNAKE2 + 1, TWOBIT_SNAKE4, TWOBIT_DOOR, TWOBIT_WARP };
enum { TWOBIT_KEY = TWOBIT_WARP + 1, TWOBIT_SHRINK, TWOBIT_SLOW, TWOBIT_GHOST, TWOBIT_LIFE };
int32_t twobit_cell(const Twobit *game, int32_t x, int32_t y);

// All of them, row by row. `capacity` must be at least width times height.
int32_t twobit_cells(const Twobit *game, uint8_t *cells, size_t capacity);

// Everything that a program in that seat is told, as one JSON object. As with snprintf, the result
// is the whole text's length, and the text is cut to fit.
int32_t twobit_json(const Twobit *game, int32_t seat, char *text, size_t capacity);

// The same facts with no JSON to parse. A path is like "snakes.0.lives", "balls.0.vx",
// "snakes.1.body" or "paddles.*.y". Writes the numbers at or under it, as many as fit, and returns
// how many there are. A heading is given as its pad, and an item's kind as its cell.
int32_t twobit_numbers(const Twobit *game, const char *path, int32_t *numbers, size_t capacity);

// Why snakes crashed in the last step, like "P1 hit a wall", or "" if none did. Returns the text's
// length. A saved state does not keep the causes, so after loading one, step before you ask.
int32_t twobit_crashes(const Twobit *game, TwobitMessage *message);

// The game as a Game Boy Color shows it, at twice the size: rows of red, green and blue bytes.
enum { TWOBIT_PICTURE_WIDTH = 320, TWOBIT_PICTURE_HEIGHT = 288 };
int32_t twobit_picture(const Twobit *game, uint8_t *pixels, size_t capacity);

// ## Replays
//
// Call this before the first step. The game is then recorded for good, anew after each restart.
int32_t twobit_record(Twobit *game);

// Writes the game so far as a file for `twobit replay`.
int32_t twobit_write_replay(const Twobit *game, const char *path);

// To go through a replay, step `start`, or a copy of it, with each step's pads in turn.
enum { TWOBIT_NAME_SIZE = 64 };
typedef struct {
    Twobit *start; // the game before its first step, with no built-in player in any seat
    uint8_t *pads; // TWOBIT_MAX_SEATS for each step
    int32_t steps;
    int32_t result;
    int32_t is_forfeit; // then the last step leaves the game unfinished, and only `result` tells
    char players[TWOBIT_MAX_SEATS][TWOBIT_NAME_SIZE]; // a name, or a word like "human" or "hard"
} TwobitReplay;

// Reads the text of a replay from any release, and tests its checksums. It may come from anywhere.
int32_t twobit_read_replay(TwobitReplay *replay, const char *text, size_t length,
                           TwobitMessage *message);
void twobit_free_replay(TwobitReplay *replay);

// ## Batches
//
// A batch steps many games in one call, for a learner. Its agents are the seats that have no
// built-in player. docs/library.md describes the actions, observations and rewards.
typedef struct TwobitBatch TwobitBatch;

// Makes `count` games that are set up as `model` is, and recorded if it is. Their seeds count up
// from its seed. `options` may be NULL, or is like "observation=window window=11 limit=1000".
int32_t twobit_batch_new(TwobitBatch **batch, const Twobit *model, int32_t count,
                         const char *options, TwobitMessage *message);
void twobit_batch_free(TwobitBatch *batch);

typedef struct {
    int32_t agents;
    int32_t seats[TWOBIT_MAX_SEATS]; // of each agent
    int32_t actions;                 // each is a number below this
    int32_t pads[16];                // of each action
    int32_t is_float;                // whether an observation is of floats, or else of bytes
    int32_t columns, rows;           // a vector has 0 rows
    int32_t low, high;               // the bounds of its values
    int32_t bytes;                   // of one agent's observation
} TwobitShape;

int32_t twobit_batch_shape(const TwobitBatch *batch, TwobitShape *shape);

// Restarts the games for which `mask` is not 0, and writes the observations of all. With no mask,
// all restart. With no seeds, each game's seed follows from its last.
int32_t twobit_batch_reset(TwobitBatch *batch, const uint32_t *seeds, const uint8_t *mask,
                           void *observations);

// Each array has an entry for each game. In the first three, that holds one for each agent.
// Returns how many games have ended: by the rules (terminated), or at the limit (truncated).
int32_t twobit_batch_step(TwobitBatch *batch, const int64_t *actions, void *observations,
                          float *rewards, uint8_t *terminated, uint8_t *truncated);

// Writes the scores of the first `sides` sides of each game, game after game.
int32_t twobit_batch_scores(const TwobitBatch *batch, int32_t *scores, int32_t sides);

// Writes each game's result.
int32_t twobit_batch_results(const TwobitBatch *batch, uint8_t *results);

// One of the games, to look at, copy, save or write a replay of; or NULL if there is no such game.
const Twobit *twobit_batch_game(const TwobitBatch *batch, int32_t index);

// Makes one of them a copy of a game with the same mode, options, size and players.
int32_t twobit_batch_set(TwobitBatch *batch, int32_t index, const Twobit *game);

#ifdef __cplusplus
}
#endif

#endif
