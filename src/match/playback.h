// # Playback
//
// A replay is one more source of pads. This file seats it in a match, and moves through it at any
// speed and in either direction.
#ifndef MATCH_PLAYBACK_H
#define MATCH_PLAYBACK_H

#include "match/match.h"

// At speed n a frame counts as 2^n quarters of a frame.
enum { PLAYBACK_NORMAL_SPEED = 2, PLAYBACK_TOP_SPEED = 6 };

typedef struct {
    const Replay *replay;
    Match *match;
    uint32_t step;     // how many have been played
    uint32_t frames;   // how long those last
    uint32_t quarters; // of a frame, since the last step
    uint8_t speed;

    // A round ends with EVENT_POINT.
    uint16_t round; // from 1
    bool is_round_over;

    // Hears of each step, even while seeking, and of each return to the start as EVENT_READY. It
    // may be NULL.
    void (*listener)(Events events);
} Playback;

// The match must just have been started on the replay's setup.
void playback_start(Playback *playback, const Replay *replay, Match *match);

// One frame at the playback's speed. Like `match_frame`, it sets the match's motion.
Events playback_frame(Playback *playback);

// Goes to a step, or to the end if that comes first.
void playback_seek(Playback *playback, uint32_t step);

// Goes this many frames of play forward or back.
void playback_skip(Playback *playback, int32_t frames);

// Goes to the next or the previous end of a round, or else to that end of the replay.
void playback_skip_round(Playback *playback, bool is_back);

// Brings a match that has just been started, with sources and a recording of its own, to where a
// replay ends.
void playback_restore(const Replay *replay, Match *match);

#endif
