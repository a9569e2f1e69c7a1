#include "posix/suspended_files.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "match/playback.h"
#include "posix/messages.h"
#include "posix/replay_files.h"

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

static ReplayFile loaded;

static Path path_of(const Game *game, const Mode *mode) {
    char name[NAME_MAX];
    snprintf(name, sizeof name, "suspended/%s-%s.txt", game->name, mode->name);
    return data_path(name);
}

// Only a flag can name a program, so a game with one could never be continued.
static bool has_programs(const Setup *setup) {
    return setup_seats_of(setup, PLAYER_PROGRAM) != 0;
}

bool suspended_save(const Match *match, uint32_t game_id) {
    Path path = path_of(match->setup.game, match->setup.mode);
    if (has_programs(&match->setup) ||
        (file_make_folders(path.text) &&
         file_replace(path.text, replay_text(recording_room(), &game_id)))) {
        return true;
    }
    warning("cannot save the game (%s): %s", strerror(errno), path.text);
    return false;
}

bool suspended_exists(const Game *game, const Mode *mode) {
    return access(path_of(game, mode).text, F_OK) == 0;
}

static const char *why_not_playable(const Game *game, const Mode *mode, const GameState *state) {
    const Setup *setup = &loaded.replay.setup;
    if (setup->game != game || strcmp(setup->mode->name, mode->name) != 0) {
        return "it holds a game of another mode";
    }
    if (has_programs(setup)) {
        return "a game with a bot cannot be continued";
    }
    bool has_ended =
        state->standing.result != RESULT_UNFINISHED || loaded.replay.forfeit_result != 0;
    return has_ended ? "that game has ended" : NULL;
}

const char *suspended_load(const Game *game, const Mode *mode, Setup *setup, uint32_t *game_id) {
    static GameState state;
    static Fault fault;
    Slice text;
    bool is_read = file_read(path_of(game, mode).text, REPLAY_FILE_LIMIT, &text, &fault) &&
                   suspended_read(&loaded, game_id, &state, text, &fault);
    file_free(text);
    *setup = loaded.replay.setup;
    return is_read ? why_not_playable(game, mode, &state) : fault.cause;
}

void suspended_restore(Match *match) {
    playback_restore(&loaded.replay, match);
}

void suspended_discard(const Game *game, const Mode *mode) {
    unlink(path_of(game, mode).text);
}

static bool is_later(struct timespec time, struct timespec other) {
    return time.tv_sec != other.tv_sec ? time.tv_sec > other.tv_sec : time.tv_nsec > other.tv_nsec;
}

void suspended_find_latest(const Game *only_game, const char *only_mode, Setup *setup) {
    const Game *found_game = NULL;
    const Mode *found_mode = NULL;
    struct timespec latest = {0};
    for (const Game *const *game = games; *game != NULL; game++) {
        for (uint8_t i = 0; i < (*game)->mode_count; i++) {
            const Mode *mode = (*game)->modes[i];
            struct stat status;
            if ((only_game == NULL || only_game == *game) &&
                (only_mode == NULL || slice_is(slice_of(only_mode), mode->name)) &&
                stat(path_of(*game, mode).text, &status) == 0 &&
                (found_mode == NULL || is_later(status.st_mtim, latest))) {
                latest = status.st_mtim;
                found_game = *game;
                found_mode = mode;
            }
        }
    }
    if (found_mode == NULL) {
        fatal(EXIT_FAILURE, "there is no %sgame to continue",
              only_game != NULL || only_mode != NULL ? "such " : "");
    }
    const char *reason = suspended_load(found_game, found_mode, setup, &(uint32_t){0});
    if (reason != NULL) {
        fatal(EXIT_FAILURE, "%s: %s", path_of(found_game, found_mode).text, reason);
    }
}
