// # A game as an environment for bots
//
// What the library needs of a game beyond its modes and its observer. Each game gives it in
// `agent/`, which only the library links.
#ifndef CORE_ENVIRONMENT_H
#define CORE_ENVIRONMENT_H

#include "base/codec.h"
#include "core/game.h"

// For a function that is to be compiled anew for each call, with that call's constants.
#define SPECIALIZED static inline __attribute__((always_inline))

// ## Observations
//
// The same seat of many games with the same setup, and where each one's observation goes.
typedef struct {
    const Mode *mode;
    const void *const *states;
    size_t count;
    uint8_t seat;
    Point shape;
    uint8_t *observations;
    size_t stride; // in bytes
} ObservationRequest;

// One way to tell a state as an array.
typedef struct {
    const char *name;
    bool is_float;     // or else of bytes
    int16_t low, high; // the bounds of its values
    bool has_window;   // whether `shape` heeds its last argument

    // Columns and rows. A vector has 0 rows.
    Point (*shape)(const Mode *mode, const void *state, uint8_t window);
    void (*observe)(const ObservationRequest *request);
} Encoding;

// ## Steps
//
// Some games of one mode, each with an agent in seat 0 and a built-in player in seat 1.
enum { GAMES_A_SPAN = 128 };

typedef struct {
    void *const *states;
    AiState *const *rivals;
    const int64_t *actions;
    const bool *has_ended; // those are left alone
    size_t count;          // up to GAMES_A_SPAN
    Events *events;        // gets those of each game's step
} StepRequest;

// ## The environment
//
// No step without one of these events has a reward.
enum { REWARDING_EVENTS = EVENT_EAT | EVENT_BONUS | EVENT_POINT | EVENT_CRASH };

typedef struct {
    const uint8_t *actions; // the pad of each
    uint8_t action_count;
    const Encoding *encodings; // the default comes first
    uint8_t encoding_count;

    // What the last step was worth to a seat.
    int32_t (*reward)(const Mode *mode, const void *state, uint8_t seat,
                      const uint16_t *scores_before);

    // Optional: a loop of the game's own, which steps one mode faster than the batch's can.
    const Mode *quick_mode;
    void (*step_quickly)(const StepRequest *request);

    // Draws anew all that chance has in store.
    void (*reseed)(const Mode *mode, void *state, uint32_t seed);

    // Saves or loads what changes in play, after the standing. A state to be loaded has just been
    // started on the same setup. The codec must fail on any that the rules could not step safely.
    void (*transfer)(const Mode *mode, void *state, Codec *codec);

    // For a game that is played on cells, or else NULL: how many, and the kinds of `count` of them,
    // from `first` rightwards. They are as in a view, but ground that is out of reach is a wall.
    Point (*size)(const Mode *mode, const void *state);
    void (*read_cells)(const Mode *mode, const void *state, Point first, int32_t count,
                       uint8_t *kinds);
} Environment;

// One for each of `games`, in the same order.
extern const Environment *const environments[];

#endif
