// # A game in time
//
// The rules know only steps. A `Play` lays them out over frames, 59.73 to the second: it counts
// down, waits between steps, queues quick turns, pauses, and starts the rematch.
//
// Like a state, it follows from its inputs alone and can be copied. Two machines that give it the
// same inputs stay alike even through pauses and rematches, which is all that the link cable and
// the network rely on.
#ifndef SHELL_PLAY_H
#define SHELL_PLAY_H

#include "core/game.h"

enum {
    PLAY_RUNNING,
    PLAY_COUNTDOWN,
    PLAY_PAUSED, // Start, from either side, pauses and resumes
    PLAY_ENDING, // there is a result, and the last picture stays for a moment
    PLAY_OVER,   // Start, from either side, begins the rematch, on the next seed
};

// What the last frame did to the state.
enum { PLAY_STILL, PLAY_STEPPED, PLAY_JUMPED };

// Three turns are a U-turn and one more; a longer queue would feel like lag.
enum { MAX_TURNS = 3 };
typedef struct {
    uint8_t count;
    uint8_t arrows[MAX_TURNS];
} TurnQueue;

typedef struct {
    uint8_t phase;
    uint8_t wait; // frames until the next step, or until the countdown or the ending is done
    uint8_t motion;
    uint8_t pads[SIDES]; // of the last step, when `motion` is PLAY_STEPPED
    uint8_t people;      // a bit for each side that a person plays
    uint8_t computers;   // the same for computers
    uint8_t undecided;   // those of them that have yet to choose the next step's pad
    Brain *brains;       // one for each side, or NULL if both pads come from the input
    TurnQueue turns[SIDES];
    Setup setup;
    GameState state;
} Play;

// The setup must have been settled.
void play_start(Play *play, const Setup *setup, Brain *brains);

// Runs one frame, and returns its events.
uint8_t play_frame(Play *play, const Input *input);

// The digit of the countdown, or 0.
enum { FRAMES_A_COUNT = 32 };
uint8_t play_count(const Play *play);

#endif
