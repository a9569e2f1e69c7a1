#include "posix/storage.h"

#include <errno.h>

#include "posix/bots/bots.h"
#include "posix/clock.h"
#include "posix/level_files.h"
#include "posix/replay_files.h"
#include "posix/score_file.h"
#include "posix/settings_file.h"
#include "posix/suspended_files.h"
#include "shell/online/online.h"

static Port port;

static void save_settings(void) {
    settings_file_save(&port);
}

static void read_table(const Setup *setup, Table *table) {
    StoredTable stored;
    score_file_find(setup, &stored);
    *table = stored.table;
}

static bool save_outcome(const Setup *setup, const Outcome *outcome) {
    return score_file_add(setup, outcome, replay_text(recording_room(), NULL));
}

static const char *table_at(const Game *game, uint16_t index, Table *table) {
    StoredTable stored;
    const char *title = score_file_at(game, index, &stored);
    *table = stored.table;
    return title;
}

static void watch_file(Path path) {
    const GameState *last_state;
    Fault fault;
    const Replay *replay = replay_load(path.text, &last_state, &fault);
    if (replay != NULL) {
        shell_watch(replay);
    } else {
        shell_notice("No replay",
                     fault.line == 0 && errno == ENOENT ? "None has been kept" : fault.cause);
    }
}

static void watch_score(const Game *game, uint16_t table_index, uint8_t rank) {
    StoredTable stored;
    score_file_at(game, table_index, &stored);
    watch_file(kept_replay_path(stored.replays[rank]));
}

void watch_last_replay(const Setup *setup) {
    (void)setup;
    watch_file(last_replay_path());
}

Port *storage_port(void) {
    static const PortAction actions[] = {
        {"Host", online_host}, {"Join", online_join}, {"Last replay", watch_last_replay}};
    static Storage storage = {
        .save_settings = save_settings,
        .read_table = read_table,
        .save_outcome = save_outcome,
        .table_count = score_file_count,
        .table_at = table_at,
        .suspend = suspended_save,
        .has_suspended = suspended_exists,
        .load_suspended = suspended_load,
        .restore = suspended_restore,
        .discard_suspended = suspended_discard,
        .autosaves = true,
        .save_replay = recording_save,
        .watch = watch_score,
        .user_level = user_level,
        .user_campaign = user_campaign,
    };
    storage.recording = recording_room();
    port = (Port){.storage = &storage,
                  .actions = actions,
                  .action_count = COUNT_WITHIN(actions, MAX_PORT_ACTIONS),
                  .fresh_seed = seed_from_clock,
                  .today = clock_today,
                  .seat_programs = bots_seat};
    return &port;
}
