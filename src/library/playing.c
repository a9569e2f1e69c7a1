// Steps, the built-in players and recording.
#include <stdio.h>
#include <stdlib.h>

#include "library/handle.h"

// The header's numbers are a promise, and are passed straight through while the core's agree.
#define SAME(outer, inner) _Static_assert((int)(outer) == (int)(inner), #inner " has moved")
SAME(TWOBIT_UP, PAD_UP);
SAME(TWOBIT_B, PAD_B);
SAME(TWOBIT_EVENT_EAT, EVENT_EAT);
SAME(TWOBIT_EVENT_OVER, EVENT_OVER);
SAME(TWOBIT_EXPERT, PLAYER_EXPERT);
SAME(TWOBIT_LOST, RESULT_LOST);

int32_t twobit_step(Twobit *game, int32_t pad1, int32_t pad2) {
    if (game == NULL || (uint32_t)(pad1 | pad2) > PAD_GAME_BUTTONS) {
        return TWOBIT_ERROR_ARGUMENT;
    }
    if (game->state.standing.result != RESULT_UNFINISHED) {
        return TWOBIT_ERROR_OVER;
    }
    if (game->replay != NULL) {
        replay_add(game->replay, (uint8_t)pad1, (uint8_t)pad2);
    }
    game->has_stepped = true;
    return game->setup.mode->step(&game->state, (uint8_t)pad1, (uint8_t)pad2);
}

int32_t twobit_result(const Twobit *game) {
    return game == NULL ? TWOBIT_ERROR_ARGUMENT : game->state.standing.result;
}

int32_t twobit_score(const Twobit *game, int32_t side) {
    return game == NULL || side < 0 || side >= SIDES ? TWOBIT_ERROR_ARGUMENT
                                                     : game->state.standing.score[side];
}

int32_t twobit_player_pad(Twobit *game, int32_t side, int32_t level) {
    if (game == NULL || side < 0 || side >= SIDES || level < TWOBIT_EASY || level > TWOBIT_EXPERT) {
        return TWOBIT_ERROR_ARGUMENT;
    }
    const Mode *mode = game->setup.mode;
    if (mode->think == NULL || side >= mode->sides) {
        return TWOBIT_ERROR_MODE;
    }
    if (game->state.standing.result != RESULT_UNFINISHED) {
        return TWOBIT_ERROR_OVER;
    }
    Brain *brain = &game->brains[side];
    if (!game->is_thinking[side]) {
        brain_start(brain, &game->setup, (uint8_t)side);
        game->is_thinking[side] = true;
    }
    brain->skill = (uint8_t)level;
    return mode->think(&game->state, brain);
}

// ## Replays
//
// The room for every step is taken here, so that no step has to ask for any.
int32_t twobit_record(Twobit *game) {
    if (game == NULL) {
        return TWOBIT_ERROR_ARGUMENT;
    }
    if (game->replay != NULL) {
        return TWOBIT_OK;
    }
    if (game->has_stepped) {
        return TWOBIT_ERROR_RECORDING;
    }
    game->replay = malloc(sizeof *game->replay);
    if (game->replay == NULL) {
        return TWOBIT_ERROR_MEMORY;
    }
    replay_begin(game->replay, &game->setup);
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
    if (game->replay == NULL) {
        return TWOBIT_ERROR_RECORDING;
    }
    GameState state;
    Writer measure = {NULL, 0, 0};
    replay_write(game->replay, &state, &measure);
    Writer text = {malloc(measure.length + 1), measure.length + 1, 0};
    if (text.bytes == NULL) {
        return TWOBIT_ERROR_MEMORY;
    }
    replay_write(game->replay, &state, &text);
    bool is_written = write_file(path, &text);
    free(text.bytes);
    return is_written ? TWOBIT_OK : TWOBIT_ERROR_FILE;
}
