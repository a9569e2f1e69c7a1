#include "net/version_1.h"

#include "net/clock.h"

// The side that is ahead drops one frame in FRAMES_A_WAIT, which nobody notices.
enum { FRAMES_A_WAIT = 8, FRAMES_A_ROUND_TRIP = 30 };

// A later version keeps the first one's options in their order, and may add values and options.
const char *version_1_setup(const Setup *setup, Setup *old) {
    const Mode *mode = mode_in_version(setup->mode, 1);
    if (mode == NULL || mode->max_seats < 2 || mode->min_seats > 2) {
        return "it does not have this mode";
    }
    setup_defaults(old, setup->game, mode);
    old->players[1] = PLAYER_HUMAN;
    old->seed = setup->seed;
    old->level = setup->level;
    for (uint8_t i = 0; i < setup->mode->option_count; i++) {
        uint16_t value = setup->values[i];
        if (i < mode->option_count && value >= mode->options[i].min &&
            value <= mode->options[i].max) {
            old->values[i] = value;
        } else if (value != setup->mode->options[i].default_value) {
            return "its rules do not have these options";
        }
    }
    return setup_validate(old) != NULL ? "its rules do not take this field" : NULL;
}

// ## Keeping the clocks in step
//
// Each side is ahead of the other's last word by the link's delay. If one is ahead by more than the
// other, its clock is early, and it alone would take all the corrections.
static int32_t lead(const Rollback *rollback) {
    return (int32_t)(rollback->now - rollback->timeline.known[rollback->seat ^ 1]);
}

static bool must_wait(Version1 *peer, const Rollback *rollback) {
    if (lead(rollback) >= V1_MAX_PREDICTION ||
        rollback->now - peer->acknowledged >= MAX_V1_BUTTONS) {
        return true;
    }
    peer->imbalance += lead(rollback) - peer->their_lead - peer->imbalance / 16;
    if (peer->frames_since_wait < FRAMES_A_WAIT) {
        peer->frames_since_wait++;
        return false;
    }
    if (peer->imbalance < 3 * 16) {
        return false;
    }
    peer->frames_since_wait = 0;
    peer->imbalance -= 2 * 16;
    return true;
}

void version_1_advance(Version1 *peer, Rollback *rollback, const Match *shown, Buttons buttons) {
    rollback_advance(rollback, shown, buttons, must_wait(peer, rollback) ? 0 : 1);
    rollback->timeline.known[rollback->seat] = rollback->now;
    int32_t frames = lead(rollback) + peer->their_lead - 2;
    if (rollback->now % FRAMES_A_ROUND_TRIP == 0) {
        peer->round_trip = frames > 0 ? (uint16_t)(frames * FRAME_MICROSECONDS / 1000) : 0;
    }
}

// ## Packets
void version_1_write(const Version1 *peer, const Rollback *rollback, V1Pads *pads) {
    const Timeline *timeline = &rollback->timeline;
    pads->acknowledged = timeline->known[rollback->seat ^ 1];
    pads->first = peer->acknowledged;
    pads->count = (uint8_t)(rollback->now - pads->first);
    pads->lead = (uint8_t)lead(rollback);
    pads->check = timeline_check(timeline);
    pads->seed = timeline->confirmed.setup.seed;
    pads->steps = timeline->steps;
    for (uint8_t i = 0; i < pads->count; i++) {
        pads->buttons[i] = timeline_buttons(timeline, rollback->seat, pads->first + i);
    }
}

bool version_1_read(Version1 *peer, Rollback *rollback, const V1Pads *pads) {
    uint8_t seat = rollback->seat ^ 1;
    uint32_t known = rollback->timeline.known[seat];
    uint32_t end = pads->first + pads->count;
    if (pads->acknowledged > rollback->now || pads->first > known ||
        end > rollback->now + V1_MAX_PREDICTION || pads->check.frames > rollback->now ||
        pads->check.frames % FRAMES_A_CHECK != 0) {
        return false;
    }
    if (end >= known) {
        peer->their_lead = (int8_t)pads->lead;
    }
    for (uint32_t frame = known; frame < end; frame++) {
        rollback_learn(rollback, seat, pads->buttons[frame - pads->first]);
    }
    if (pads->acknowledged > peer->acknowledged) {
        peer->acknowledged = pads->acknowledged;
    }
    if (pads->check.frames > peer->their_check.frames) {
        peer->their_check = pads->check;
    }
    return true;
}
