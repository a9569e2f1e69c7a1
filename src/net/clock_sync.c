#include "net/clock_sync.h"

// All in frames.
enum {
    MAX_DRIFT = 12,       // a player who is further behind the server's clock jumps to it
    JITTER_BUFFER = 8,    // a watcher stays this far behind the log, and so never stutters
    MAX_WATCHER_LAG = 40, // and jumps when further behind than this
};

// Packets may come out of order.
void clock_sync_hear(ClockSync *sync, uint32_t server_now) {
    if (server_now >= sync->last_heard) {
        sync->server_now = sync->last_heard = server_now;
    }
}

static uint32_t due_for_player(ClockSync *sync, const Rollback *rollback) {
    int32_t ahead = (int32_t)(rollback->now - sync->server_now++);
    if (ahead < -MAX_DRIFT || ahead > MAX_DRIFT) {
        sync->drift = 0;
        return ahead < 0 ? (uint32_t)-ahead : 0;
    }
    sync->drift += ahead - sync->drift / 16;
    if (sync->drift > -24 && sync->drift < 24) {
        return 1;
    }
    bool is_early = sync->drift > 0;
    sync->drift = 0;
    return is_early ? 0 : 2;
}

static uint32_t due_for_watcher(const Rollback *rollback) {
    uint32_t lag = input_log_complete(&rollback->log) - rollback->now;
    if (lag > MAX_WATCHER_LAG) {
        return lag - JITTER_BUFFER;
    }
    return lag > 2 * JITTER_BUFFER ? 2 : lag > 0;
}

uint32_t clock_sync_frames_due(ClockSync *sync, const Rollback *rollback) {
    return rollback->seat == NO_SEAT ? due_for_watcher(rollback) : due_for_player(sync, rollback);
}
