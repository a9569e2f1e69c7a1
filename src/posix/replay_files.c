#include "posix/replay_files.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "posix/messages.h"

static const char *copy_path;
static bool copy_has_failed;

Path last_replay_path(void) {
    return data_path("replays/last.replay");
}

Path kept_replay_path(uint32_t number) {
    char name[32];
    snprintf(name, sizeof name, "replays/%08x.replay", number);
    return data_path(name);
}

void recording_copy_to(const char *path) {
    if (!file_can_replace(path)) {
        fatal(EXIT_FAILURE, "cannot record to %s: %s", path, strerror(errno));
    }
    copy_path = path;
}

Replay *recording_room(void) {
    static Replay recording;
    return &recording;
}

Slice replay_text(const Replay *replay, const uint32_t *game_id) {
    static GameState state;
    static Writer writer;
    do {
        writer_make_room(&writer);
        if (game_id != NULL) {
            suspended_write(replay, *game_id, &state, &writer);
        } else {
            replay_write(replay, &state, &writer);
        }
    } while (writer_overflowed(&writer));
    return writer_text(&writer);
}

// A game that was left before its first step does not take the place of the one before.
void recording_save(void) {
    static bool has_copied;
    bool has_steps = recording_room()->steps > 0;
    Slice text = replay_text(recording_room(), NULL);
    Path last = last_replay_path();
    if ((has_steps || access(last.text, F_OK) != 0) &&
        (!file_make_folders(last.text) || !file_replace(last.text, text))) {
        warning("cannot save the replay (%s): %s", strerror(errno), last.text);
    }
    if (copy_path != NULL && (has_steps || !has_copied) && !file_replace(copy_path, text)) {
        warning("cannot record (%s): %s", strerror(errno), copy_path);
        copy_has_failed = true;
    }
    has_copied = true;
}

bool recording_has_failed(void) {
    return copy_has_failed;
}

const Replay *replay_load(const char *path, const GameState **last_state, Fault *fault) {
    static ReplayFile file;
    static GameState state;
    Slice text;
    bool is_read =
        file_read(path, REPLAY_FILE_LIMIT, &text, fault) && replay_read(&file, &state, text, fault);
    file_free(text);
    *last_state = &state;
    return is_read ? &file.replay : NULL;
}

const Replay *replay_load_or_exit(const char *path, const GameState **last_state) {
    Fault fault;
    const Replay *replay = replay_load(path, last_state, &fault);
    if (replay == NULL) {
        fatal(EXIT_FAILURE, "%s", describe_fault(path, &fault));
    }
    return replay;
}

int replay_report(const char *path) {
    const GameState *state;
    const Replay *replay = replay_load_or_exit(path, &state);
    char line[128];
    replay_write_summary(replay, state, &WRITER_FOR(line));
    puts(line);
    return EXIT_SUCCESS;
}
