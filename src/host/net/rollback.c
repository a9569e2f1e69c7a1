#include "host/net/rollback.h"

#include <string.h>

// What must never be shown or heard on a guess.
enum { VERDICTS = EVENT_POINT | EVENT_OVER | EVENT_READY };

// The side that is ahead drops one frame in this many, which nobody notices.
enum { FRAMES_A_WAIT = 8 };

_Static_assert(MAX_PACKET_BUTTONS + MOST_AHEAD <= ROLLBACK_RING, "buttons must outlast their use");

void rollback_start(Rollback *rollback, const Setup *setup, uint8_t side) {
    memset(rollback, 0, sizeof *rollback);
    rollback->side = side;
    play_start(&rollback->confirmed, setup, NULL);
}

// ## Running frames
//
// If both players press Start at about the same time, the second press must not undo the first. So
// the two spare bits of `held` say what its player meant by it.
static uint8_t meaning_of_start(const Play *play) {
    return play->phase == PLAY_PAUSED ? PAD_SELECT : play->phase == PLAY_OVER ? PAD_START : 0;
}

static uint8_t run_frame(const Rollback *rollback, Play *play, uint32_t frame) {
    Input input = {{0}, {0}, 0};
    for (uint8_t side = 0; side < SIDES; side++) {
        uint32_t known = rollback->known[side];
        Buttons buttons =
            rollback->buttons[side][(frame < known ? frame : known - 1) % ROLLBACK_RING];
        bool start_is_stale = (buttons.held & ~PAD_GAME_BUTTONS) != meaning_of_start(play);
        input.held[side] = buttons.held & PAD_GAME_BUTTONS;
        input.pressed[side] = frame >= known   ? 0
                              : start_is_stale ? buttons.pressed & PAD_GAME_BUTTONS
                                               : buttons.pressed;
    }
    return play_frame(play, &input);
}

static uint32_t checksum_slot(uint32_t frames) {
    return frames % ROLLBACK_RING / FRAMES_A_CHECKSUM;
}

static void confirm(Rollback *rollback) {
    Play *play = &rollback->confirmed;
    while (rollback->confirmed_frames < rollback->known[0] &&
           rollback->confirmed_frames < rollback->known[1]) {
        uint8_t events = run_frame(rollback, play, rollback->confirmed_frames++);
        if (rollback->confirmed_frames > rollback->heard_frames || (events & VERDICTS)) {
            rollback->confirmed_events |= events;
        }
        rollback->steps =
            play->motion == PLAY_JUMPED ? 0 : rollback->steps + (play->motion == PLAY_STEPPED);
        if (rollback->confirmed_frames % FRAMES_A_CHECKSUM == 0) {
            rollback->checksums[checksum_slot(rollback->confirmed_frames)] =
                play->setup.mode->checksum(&play->state) + play->phase;
        }
        if (rollback->on_confirmed != NULL) {
            rollback->on_confirmed(play);
        }
    }
    uint32_t checked = rollback->their_checked_frames;
    bool can_compare = checked > 0 && checked <= rollback->confirmed_frames &&
                       rollback->confirmed_frames - checked < ROLLBACK_RING;
    if (can_compare && rollback->checksums[checksum_slot(checked)] != rollback->their_checksum) {
        rollback->has_desynced = true;
    }
}

// Runs a copy of the confirmed game up to a frame, or up to a verdict. Returns the frame reached,
// which is one short of `end` or more if it stopped at a verdict; `shown` is then past that.
static uint32_t guess(const Rollback *rollback, Play *shown, uint32_t end, uint8_t *events) {
    memcpy(shown, &rollback->confirmed,
           offsetof(Play, state) + rollback->confirmed.setup.mode->state_size);
    for (uint32_t frame = rollback->confirmed_frames; frame < end; frame++) {
        uint8_t new_events = run_frame(rollback, shown, frame);
        if (new_events & VERDICTS) {
            return frame;
        }
        *events |= frame >= rollback->heard_frames ? new_events : 0;
    }
    return end;
}

// ## Keeping the clocks in step
//
// Each side is ahead of the other's last word by the link's delay. If one is ahead by more than the
// other, its clock is early, and it alone would take all the corrections.
static int32_t lead(const Rollback *rollback) {
    return (int32_t)(rollback->known[rollback->side] - rollback->known[rollback->side ^ 1]);
}

static bool must_wait(Rollback *rollback) {
    if (lead(rollback) >= MOST_AHEAD ||
        rollback->known[rollback->side] - rollback->acknowledged >= MAX_PACKET_BUTTONS) {
        return true;
    }
    rollback->imbalance += lead(rollback) - rollback->their_lead - rollback->imbalance / 16;
    if (rollback->frames_since_wait < FRAMES_A_WAIT) {
        rollback->frames_since_wait++;
        return false;
    }
    if (rollback->imbalance < 3 * 16) {
        return false;
    }
    rollback->frames_since_wait = 0;
    rollback->imbalance -= 2 * 16;
    return true;
}

uint8_t rollback_frame(Rollback *rollback, Buttons buttons, Play *shown) {
    uint32_t *now = &rollback->known[rollback->side];
    rollback->unsent_presses |= buttons.pressed;
    if (!must_wait(rollback)) {
        uint8_t held = (buttons.held & PAD_GAME_BUTTONS) | meaning_of_start(shown);
        rollback->buttons[rollback->side][(*now)++ % ROLLBACK_RING] =
            (Buttons){held, rollback->unsent_presses};
        rollback->unsent_presses = 0;
    }
    confirm(rollback);
    uint8_t events = rollback->confirmed_events;
    rollback->confirmed_events = 0;
    rollback->shown_frames = guess(rollback, shown, *now, &events);
    if (rollback->shown_frames < *now) {
        guess(rollback, shown, rollback->shown_frames, &events);
    }
    if (rollback->shown_frames > rollback->heard_frames) {
        rollback->heard_frames = rollback->shown_frames;
    }
    shown->motion = PLAY_JUMPED;
    return events;
}

// ## Packets
void rollback_send(const Rollback *rollback, PadsPacket *packet) {
    packet->acknowledged = rollback->known[rollback->side ^ 1];
    packet->first = rollback->acknowledged;
    packet->count = (uint8_t)(rollback->known[rollback->side] - packet->first);
    packet->lead = (int8_t)lead(rollback);
    packet->checked_frames = rollback->confirmed_frames / FRAMES_A_CHECKSUM * FRAMES_A_CHECKSUM;
    packet->checksum = rollback->checksums[checksum_slot(packet->checked_frames)];
    for (uint8_t i = 0; i < packet->count; i++) {
        packet->buttons[i] = rollback->buttons[rollback->side][(packet->first + i) % ROLLBACK_RING];
    }
}

bool rollback_receive(Rollback *rollback, const PadsPacket *packet) {
    uint32_t ours = rollback->known[rollback->side];
    uint32_t *theirs = &rollback->known[rollback->side ^ 1];
    uint32_t end = packet->first + packet->count;
    if (packet->acknowledged > ours || packet->first > *theirs || end > ours + MOST_AHEAD ||
        packet->checked_frames > ours || packet->checked_frames % FRAMES_A_CHECKSUM != 0) {
        return false;
    }
    if (end >= *theirs) {
        rollback->their_lead = packet->lead;
    }
    for (; *theirs < end; ++*theirs) {
        rollback->buttons[rollback->side ^ 1][*theirs % ROLLBACK_RING] =
            packet->buttons[*theirs - packet->first];
    }
    if (packet->acknowledged > rollback->acknowledged) {
        rollback->acknowledged = packet->acknowledged;
    }
    if (packet->checked_frames > rollback->their_checked_frames) {
        rollback->their_checked_frames = packet->checked_frames;
        rollback->their_checksum = packet->checksum;
    }
    confirm(rollback);
    return true;
}
