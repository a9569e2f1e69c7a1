#include "host/replay_files.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "host/messages.h"

static Replay recording;
static Writer written;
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

void recording_start(const Play *play) {
    replay_begin(&recording, &play->setup);
}

void recording_step(const Play *play) {
    replay_add(&recording, play->pads[0], play->pads[1]);
}

void recording_cut(uint32_t steps) {
    recording.steps = steps < recording.steps ? steps : recording.steps;
}

void recording_end(const Play *play) {
    (void)play;
    static GameState state;
    Writer measured = {0};
    replay_write(&recording, &state, &measured);
    bool is_first = written.bytes == NULL;
    free(written.bytes);
    written = writer_with_room(&measured);
    replay_write(&recording, &state, &written);

    // A game that was left before its first step does not take the place of the one before.
    bool has_steps = recording.steps > 0;
    Path last = last_replay_path();
    if ((has_steps || access(last.text, F_OK) != 0) &&
        (!file_make_folders(last.text) || !file_replace(last.text, recording_text()))) {
        warning("cannot save the replay (%s): %s", strerror(errno), last.text);
    }
    if (copy_path != NULL && (has_steps || is_first) &&
        !file_replace(copy_path, recording_text())) {
        warning("cannot record (%s): %s", strerror(errno), copy_path);
        copy_has_failed = true;
    }
}

bool recording_has_failed(void) {
    return copy_has_failed;
}

Slice recording_text(void) {
    return (Slice){written.bytes, written.length};
}

const Replay *replay_load(const char *path, const GameState **last_state, Fault *fault) {
    static Replay replay;
    static GameState state;
    Slice text;
    bool is_read = file_read(path, REPLAY_FILE_LIMIT, &text, fault) &&
                   replay_read(&replay, &state, text, fault);
    file_free(text);
    *last_state = &state;
    return is_read ? &replay : NULL;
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
