#include "net/follower.h"

// All in frames.
enum {
    PLAYER_SEND_INTERVAL = 2,
    WATCHER_SEND_INTERVAL = 8,
    MAX_DRIFT = 12,       // a player who is further behind the host's clock jumps to it
    JITTER_BUFFER = 8,    // a watcher stays this far behind the log, and so never stutters
    MAX_WATCHER_LAG = 40, // and jumps when further behind than this
};

// ## Pace
//
// A clock that has drifted is corrected by a frame now and then, which nobody notices.
static uint32_t frames_due(Follower *follower, const Rollback *rollback) {
    int32_t ahead = (int32_t)(rollback->now - follower->host_now++);
    if (ahead < -MAX_DRIFT || ahead > MAX_DRIFT) {
        follower->drift = 0;
        return ahead < 0 ? (uint32_t)-ahead : 0;
    }
    follower->drift += ahead - follower->drift / 16;
    if (follower->drift > -24 && follower->drift < 24) {
        return 1;
    }
    bool is_early = follower->drift > 0;
    follower->drift = 0;
    return is_early ? 0 : 2;
}

static void advance_player(Follower *follower, Rollback *rollback, const Match *shown,
                           Buttons buttons) {
    const Timeline *timeline = &rollback->timeline;
    uint32_t limit = timeline_complete(timeline) + MAX_PREDICTION;
    uint32_t room = limit > rollback->now ? limit - rollback->now : 0;
    uint32_t due = frames_due(follower, rollback);
    uint32_t first = rollback->now;
    rollback_advance(rollback, shown, buttons, due < room ? due : room);
    if (first > 0 && rollback->now > first) {
        follower->has_news |= !buttons_equal(timeline_buttons(timeline, rollback->seat, first - 1),
                                             timeline_buttons(timeline, rollback->seat, first));
    }
}

// A watcher predicts nothing.
static void advance_watcher(Rollback *rollback) {
    uint32_t lag = timeline_complete(&rollback->timeline) - rollback->now;
    if (lag > MAX_WATCHER_LAG) {
        rollback->now += lag - JITTER_BUFFER;
    } else if (lag > 0) {
        rollback->now += lag > 2 * JITTER_BUFFER ? 2 : 1;
    }
}

void follower_advance(Follower *follower, Rollback *rollback, const Match *shown, Buttons buttons) {
    if (rollback->seat == NO_SEAT) {
        advance_watcher(rollback);
    } else {
        advance_player(follower, rollback, shown, buttons);
    }
    rollback_confirm(rollback, rollback->now);
}

// ## Packets
bool follower_write(Follower *follower, const Rollback *rollback, Inputs *inputs) {
    const Timeline *timeline = &rollback->timeline;
    uint8_t seat = rollback->seat;
    uint8_t interval = seat == NO_SEAT ? WATCHER_SEND_INTERVAL : PLAYER_SEND_INTERVAL;
    if (++follower->frames_since_sent < interval && !follower->has_news) {
        return false;
    }
    follower->frames_since_sent = 0;
    follower->has_news = false;
    for (uint8_t i = 0; i < MAX_SEATS; i++) {
        inputs->acknowledged[i] = timeline->known[i];
    }
    inputs->check = timeline_check(timeline);
    inputs->stream.first = 0;
    inputs->stream.run_count = 0;
    if (seat != NO_SEAT) {
        timeline_pack(timeline, seat, timeline->known[seat], rollback->now, &inputs->stream);
    }
    return true;
}

static void learn_stream(Rollback *rollback, uint8_t seat, const Stream *stream) {
    const uint32_t *known = &rollback->timeline.known[seat];
    uint32_t run_end = stream->first;
    for (uint8_t i = 0; i < stream->run_count; i++) {
        for (run_end += stream->runs[i].frames; *known < run_end;) {
            rollback_learn(rollback, seat, stream->runs[i].buttons);
        }
    }
}

bool follower_read(Follower *follower, Rollback *rollback, const Frames *frames) {
    const Timeline *timeline = &rollback->timeline;
    if (frames->seat_count != timeline->confirmed.seat_count) {
        return false;
    }
    for (uint8_t seat = 0; seat < frames->seat_count; seat++) {
        const Stream *stream = &frames->streams[seat];
        if (stream->first > timeline->known[seat] ||
            stream_end(stream) >= timeline->confirmed_frames + LOG_FRAMES) {
            return false;
        }
        // A latecomer asks for the next part of the log at once.
        follower->has_news |=
            stream->run_count == MAX_RUNS && stream_end(stream) > timeline->known[seat];
        learn_stream(rollback, seat, stream);
    }
    if (frames->now >= follower->last_host_now) {
        follower->host_now = follower->last_host_now = frames->now;
    }
    return true;
}
