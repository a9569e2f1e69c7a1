#include "posix/replay_files.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "formats/observation.h"
#include "match/playback.h"
#include "posix/messages.h"

enum { SIGNATURE_BYTES = 4096 };

static struct {
    const char *path;
    uint32_t games; // that have been written
    bool has_failed;
} copy;

// ## Writing
static bool is_regular(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

static bool holds_other_text(const char *path) {
    char start[SIGNATURE_BYTES];
    FILE *file = is_regular(path) ? fopen(path, "rb") : NULL;
    if (file == NULL) {
        return is_regular(path);
    }
    Slice text = {start, (uint32_t)fread(start, 1, sizeof start, file)};
    fclose(file);
    Reader reader;
    ParseError error;
    return text.length > 0 && !(reader_open(&reader, text, sizeof start, &error) &&
                                reader_signature(&reader, "replay", UINT32_MAX));
}

void replay_check_target(const char *path) {
    if (!file_can_replace(path)) {
        fatal(EXIT_FAILURE, "cannot record to %s: %s", path, strerror(errno));
    }
    if (holds_other_text(path)) {
        fatal(EXIT_FAILURE, "cannot record to %s: that file is not a replay", path);
    }
}

bool replay_save(const char *path, const Replay *replay) {
    static GameState state;
    Writer writer = GROWING_WRITER;
    replay_write(replay, &state, &writer);
    if (replay->is_cut) {
        warning("%s has only the game's first %u steps", path, replay->steps);
    }
    errno = ENOMEM;
    bool is_saved = !writer_overflowed(&writer) && file_replace(path, writer_text(&writer));
    free(writer.bytes);
    return is_saved;
}

// ## --record
void recording_copy_to(const char *path) {
    replay_check_target(path);
    copy.path = path;
}

// A pipe or a device takes one game after another.
static Path next_copy_path(void) {
    Path path;
    snprintf(path.text, sizeof path.text, "%s", copy.path);
    const char *dot = strrchr(copy.path, '.');
    const char *end = dot != NULL && dot > copy.path && dot[-1] != '/' && strchr(dot, '/') == NULL
                          ? dot
                          : strchr(copy.path, '\0');
    for (uint32_t number = copy.games + 1; copy.games > 0 && is_regular(path.text); number++) {
        snprintf(path.text, sizeof path.text, "%.*s-%u%s", (int)(end - copy.path), copy.path,
                 number, end);
    }
    return path;
}

// A game that was left in its countdown is written only if that takes the place of nothing.
void recording_save_copy(Slice text, bool has_begun) {
    struct stat status;
    if (copy.path == NULL ||
        (!has_begun && (copy.games > 0 || (stat(copy.path, &status) == 0 && status.st_size > 0)))) {
        return;
    }
    Path path = next_copy_path();
    errno = ENOMEM;
    if (text.length == 0 || !file_replace(path.text, text)) {
        warning("cannot record (%s): %s", strerror(errno), path.text);
        copy.has_failed = true;
    }
    copy.games += has_begun;
}

bool recording_has_failed(void) {
    return copy.has_failed;
}

// ## Reading
const Replay *replay_load(const char *path, const GameState **last_state, ParseError *error) {
    static ReplayFile file;
    static GameState state;
    Slice text;
    bool is_read =
        file_read(path, REPLAY_FILE_LIMIT, &text, error) && replay_read(&file, &state, text, error);
    file_free(text);
    *last_state = &state;
    return is_read ? &file.replay : NULL;
}

const Replay *replay_load_or_exit(const char *path, const GameState **last_state) {
    ParseError error;
    const Replay *replay = replay_load(path, last_state, &error);
    if (replay == NULL) {
        fatal(EXIT_FAILURE, "%s", describe_error(path, &error));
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

int replay_print_json(const char *path) {
    static Match match;
    const Replay *replay = replay_load_or_exit(path, &(const GameState *){NULL});
    Playback playback;
    match_start(&match, &replay->setup);
    playback_start(&playback, replay, &match);
    Writer line = GROWING_WRITER;
    for (uint32_t step = 0; playback.step == step && !ferror(stdout);) {
        line.length = 0;
        observation_write_replayed(replay, &match.state, step, &line);
        if (writer_overflowed(&line)) {
            fatal(EXIT_FAILURE, "out of memory");
        }
        puts(line.bytes);
        playback_seek(&playback, ++step);
    }
    free(line.bytes);
    return EXIT_SUCCESS;
}
