// Recording a game, and writing its replay.
#include <stdio.h>
#include <stdlib.h>

#include "formats/replay.h"
#include "ports/library/handle.h"

enum { FIRST_CAPACITY = 256 };

// Past the limit of a replay, steps are no longer recorded.
bool handle_reserve_steps(Twobit *game, uint32_t steps) {
    return steps > REPLAY_MAX_STEPS || replay_reserve(&game->replay, steps);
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
    Writer text = GROWING_WRITER;
    replay_write(&game->replay, &state, &text);
    bool is_written = write_file(path, &text);
    free(text.bytes);
    return is_written ? TWOBIT_OK : TWOBIT_ERROR_FILE;
}
