// Recording a game, and writing its replay.
#include <stdio.h>
#include <stdlib.h>

#include "formats/replay.h"
#include "ports/library/handle.h"

enum { FIRST_CAPACITY = 256 };

// The room doubles as it fills, up to the limit of a replay.
bool handle_reserve_steps(Twobit *game, uint32_t steps) {
    Replay *replay = &game->replay;
    if (steps <= replay->capacity || replay->capacity == REPLAY_MAX_STEPS) {
        return true;
    }
    uint32_t capacity = steps < REPLAY_MAX_STEPS / 2 ? 2 * steps : REPLAY_MAX_STEPS;
    StepPads *history = realloc(replay->history, capacity * sizeof *history);
    if (history != NULL) {
        replay->history = history;
        replay->capacity = capacity;
    }
    return history != NULL;
}

int32_t twobit_record(Twobit *game) {
    if (game == NULL) {
        return TWOBIT_ERROR_ARGUMENT;
    }
    if (game->is_recorded) {
        return TWOBIT_OK;
    }
    if (game->steps > 0 || game->is_reseeded) {
        return TWOBIT_ERROR_RECORDING;
    }
    if (!handle_reserve_steps(game, FIRST_CAPACITY)) {
        return TWOBIT_ERROR_MEMORY;
    }
    game->is_recorded = true;
    match_record(game->match, &game->replay);
    handle_connect(game);
    return TWOBIT_OK;
}

static bool write_file(const char *path, const Writer *text) {
    FILE *file = fopen(path, "wb");
    if (file == NULL) {
        return false;
    }
    bool is_whole = fwrite(text->bytes, 1, text->length, file) == text->length;
    return fclose(file) == 0 && is_whole;
}

int32_t twobit_write_replay(const Twobit *game, const char *path) {
    if (game == NULL || path == NULL) {
        return TWOBIT_ERROR_ARGUMENT;
    }
    if (!game->is_recorded) {
        return TWOBIT_ERROR_RECORDING;
    }
    GameState state;
    Writer measure = {NULL, 0, 0};
    replay_write(&game->replay, &state, &measure);
    Writer text = {malloc(measure.length + 1), measure.length + 1, 0};
    if (text.bytes == NULL) {
        return TWOBIT_ERROR_MEMORY;
    }
    replay_write(&game->replay, &state, &text);
    bool is_written = write_file(path, &text);
    free(text.bytes);
    return is_written ? TWOBIT_OK : TWOBIT_ERROR_FILE;
}
