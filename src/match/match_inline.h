// The part of the match loop that runs in nearly every frame. It is inline because a Game Boy
// reaches a match at a fixed address three times as fast as through a pointer. SDCC copies an
// inline function into every file that sees it, so these are kept out of match.h.
#ifndef MATCH_MATCH_INLINE_H
#define MATCH_MATCH_INLINE_H

#include "match/match.h"

// Sets what follows a step, and returns its events.
static inline Events match_pace(Match *match, Events events) {
    match->motion = MOTION_STEPPED;
    match->wait = match->state.standing.frames;
    if (events & (EVENT_OVER | EVENT_READY)) {
        match_enter(match, events & EVENT_OVER ? MATCH_ENDING : MATCH_COUNTDOWN);
    }
    return events;
}

// `match_frame` for a frame in which no button has changed.
static inline Events match_tick(Match *match) {
    if (match->has_pads_ready && match->wait == 1) {
        return match_pace(match, match->step(&match->state, match->pads));
    }
    return match->tick(match);
}

#endif
