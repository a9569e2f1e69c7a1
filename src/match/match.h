// # A match
//
// A match is one game in progress. It has seats, and each seat has a source of pads. One loop asks
// the seats, steps the rules and records, whether a screen, a simulation, the library or the
// network is running it.
//
// The rules know only steps. A match can also lay them out over frames, 59.73 to the second: it
// counts down, waits between steps, queues quick turns, pauses, and starts the rematch. All of that
// follows from its inputs alone. Two machines that give it the same inputs stay alike, which is all
// that the link cable and the network rely on.
#ifndef MATCH_MATCH_H
#define MATCH_MATCH_H

#include "core/game.h"
#include "match/replay.h"

// ## Seats
//
// A source gives the pad for the next step, or one of these two, which are no pad of a game's.
// After ANSWER_PENDING the match waits, and asks again. After ANSWER_FORFEIT the best other side
// wins.
enum { ANSWER_FORFEIT = PAD_GAME_BUTTONS + 1, ANSWER_PENDING };
struct Match;
typedef uint8_t (*PadSource)(const struct Match *match, uint8_t seat);

// Three turns are a U-turn and one more; a longer queue would feel like lag.
enum { MAX_TURNS = 3 };

// A seat with no source is a person's, here or far away, and follows the input.
typedef struct {
    PadSource source;
    void *context; // the source's own
    uint8_t held;
    uint8_t turn_count;
    uint8_t turns[MAX_TURNS];
} Seat;

// ## The match
enum {
    MATCH_RUNNING,
    MATCH_COUNTDOWN,
    MATCH_PAUSED,
    MATCH_ENDING, // there is a result, and the last picture stays for a moment
    MATCH_OVER,   // a rematch begins on the next seed
};

// What the last frame did to the state.
enum { MOTION_NONE, MOTION_STEPPED, MOTION_JUMPED };

// A copy of its first `match_size` bytes is a match too, and shares its sources and recording.
typedef struct Match {
    uint8_t motion;
    uint8_t wait; // frames until the next step, or until the countdown or the ending is done
    uint8_t phase;
    uint8_t pads[MAX_SEATS]; // of the next step, as far as they are known
    Replay *recording;       // or NULL
    uint8_t sourced;         // a bit for each seat with a source
    uint8_t undecided;       // those that have yet to give the next step's pad
    uint8_t seat_count;
    bool awaits_arrow; // each countdown lasts until the person in seat 0 presses one
    Seat seats[MAX_SEATS];
    Setup setup;
    GameState state;
} Match;

size_t match_size(const Setup *setup);

// Begins with a person in each seat, and no recording. The setup must have been validated.
void match_start(Match *match, const Setup *setup);

// These may follow `match_start`. `ais` has one for each seat.
void match_seat(Match *match, uint8_t seat, PadSource source, void *context);
void match_seat_computers(Match *match, AiState *ais);
void match_record(Match *match, Replay *recording);

// Begins again on another seed, with the same sources and the recording begun anew.
void match_restart(Match *match, uint32_t seed);

// ## Step by step
//
// Asks the sources that have not yet answered. Returns whether there is a step to take: there is
// none while one is pending, or once the match has a result.
bool match_ask(Match *match);

// Takes one step with `pads`, and records it. The caller may have set any of them.
Events match_step(Match *match);

// ## Frame by frame
Events match_frame(Match *match, const Input *input);

// The same for a frame in which no button has changed.
Events match_tick(Match *match);

// What a press of Start asks for just now.
uint8_t match_intent_of_start(const Match *match);

// Sets the wait and the phase that follow a step. `match_tick` does this itself.
void match_pace(Match *match, Events events);

// For a driver that sets the phase by itself.
void match_enter(Match *match, uint8_t phase);

// The digit of the countdown, or 0.
enum { FRAMES_A_COUNT = 32 };
uint8_t match_count(const Match *match);

#endif
