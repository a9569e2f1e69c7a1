#include "host/storage.h"

#include <errno.h>

#include "formats/viewer.h"
#include "host/command.h"
#include "host/level_files.h"
#include "host/replay_files.h"
#include "host/score_file.h"
#include "host/settings_file.h"

static Port port;

static void keep_settings(void) {
    settings_file_save(&port);
}

static void read_table(const Setup *setup, Table *table) {
    StoredTable stored;
    score_file_find(setup, &stored);
    *table = stored.table;
}

static bool keep_outcome(const Setup *setup, const Outcome *outcome) {
    return score_file_add(setup, outcome, recording_text());
}

static void watch_file(Path path) {
    const GameState *last_state;
    Fault fault;
    const Replay *replay = replay_load(path.text, &last_state, &fault);
    if (replay != NULL) {
        viewer_open(replay);
    } else {
        shell_notice("No replay",
                     fault.line == 0 && errno == ENOENT ? "None has been kept" : fault.cause);
    }
}

static void watch_score(const Setup *setup, uint8_t rank) {
    StoredTable stored;
    score_file_find(setup, &stored);
    watch_file(kept_replay_path(stored.replays[rank]));
}

static void watch_last(uint8_t action, const Setup *setup) {
    (void)action;
    (void)setup;
    watch_file(last_replay_path());
}

static Port port = {
    .actions = (const char *const[]){"Last replay"},
    .action_count = 1,
    .act = watch_last,
    .fresh_seed = seed_from_clock,
    .keep_settings = keep_settings,
    .read_table = read_table,
    .keep_outcome = keep_outcome,
    .user_level = user_level,
    .record_start = recording_start,
    .record_step = recording_step,
    .record_end = recording_end,
    .watch = watch_score,
};

Port *storage_port(void) {
    return &port;
}
