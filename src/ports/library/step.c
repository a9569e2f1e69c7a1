// Steps, how a game stands, the built-in players, and recording.
#include <stdio.h>
#include <stdlib.h>

#include "formats/replay.h"
#include "ports/library/handle.h"

SAME(TWOBIT_UP, PAD_UP);
SAME(TWOBIT_B, PAD_B);
SAME(TWOBIT_EVENT_EAT, EVENT_EAT);
SAME(TWOBIT_EVENT_WARP, EVENT_WARP);
SAME(TWOBIT_EXPERT, PLAYER_EXPERT);
SAME(TWOBIT_MASTER, PLAYER_MASTER);
SAME(TWOBIT_LOST, RESULT_LOST);
SAME(TWOBIT_P4, RESULT_P4);
SAME(TWOBIT_MAX_SEATS, MAX_SEATS);

__attribute__((noinline)) int32_t handle_step(Twobit *game) {
    if (game->is_recorded && !handle_reserve_steps(game, game->replay.steps + 1)) {
        return TWOBIT_ERROR_MEMORY;
    }
    game->steps++;
    match_ask(game->match);
    return match_step(game->match);
}

static bool take_pads(Match *match, int32_t pad1, int32_t pad2) {
    match->pads[0] = (uint8_t)pad1;
    match->pads[1] = (uint8_t)pad2;
    return match->state.standing.result == RESULT_UNFINISHED;
}

// Most bots have nobody to ask and nothing to record, and one comparison checks that and the pads.
// Their steps go round the match loop, which would add 90 instructions. A test holds the two
// equal.
int32_t twobit_step(Twobit *game, int32_t pad1, int32_t pad2) {
    if (game == NULL) {
        return TWOBIT_ERROR_ARGUMENT;
    }
    Match *match = game->match;
    uint32_t both = (uint32_t)(pad1 | pad2);
    if (both < game->quick_pads && take_pads(match, pad1, pad2)) {
        game->steps++;
        return match->setup.mode->step(&match->state, match->pads);
    }
    if (both > PAD_GAME_BUTTONS) {
        return TWOBIT_ERROR_ARGUMENT;
    }
    return take_pads(match, pad1, pad2) ? handle_step(game) : TWOBIT_ERROR_OVER;
}

int32_t twobit_step_all(Twobit *game, const int32_t *pads, size_t count) {
    if (game == NULL || pads == NULL || count != game->match->seat_count) {
        return TWOBIT_ERROR_ARGUMENT;
    }
    int32_t all[MAX_SEATS] = {0};
    for (size_t seat = 0; seat < count; seat++) {
        all[seat] = pads[seat];
    }
    if ((uint32_t)(all[2] | all[3]) > PAD_GAME_BUTTONS) {
        return TWOBIT_ERROR_ARGUMENT;
    }
    uint8_t *held = game->match->pads;
    held[2] = (uint8_t)all[2];
    held[3] = (uint8_t)all[3];
    int32_t events = twobit_step(game, all[0], all[1]);
    held[2] = 0; // twobit_step leaves these two as they are
    held[3] = 0;
    return events;
}

int32_t twobit_seats(const Twobit *game) {
    return game == NULL ? TWOBIT_ERROR_ARGUMENT : game->match->seat_count;
}

int32_t twobit_result(const Twobit *game) {
    return game == NULL ? TWOBIT_ERROR_ARGUMENT : game->match->state.standing.result;
}

// A program may ask after two players in any game.
static bool is_in_range(int32_t index, uint8_t count) {
    return index >= 0 && (index < 2 || index < count);
}

int32_t twobit_score(const Twobit *game, int32_t side) {
    if (game == NULL || !is_in_range(side, side < 2 ? 2 : setup_sides(&game->match->setup))) {
        return TWOBIT_ERROR_ARGUMENT;
    }
    return game->match->state.standing.score[side];
}

int32_t twobit_player_pad(Twobit *game, int32_t seat, int32_t level) {
    if (game == NULL || !is_in_range(seat, game->match->seat_count) || !IS_COMPUTER(level)) {
        return TWOBIT_ERROR_ARGUMENT;
    }
    const Match *match = game->match;
    const Mode *mode = match->setup.mode;
    if (mode->policy == NULL || seat >= match->seat_count || (match->sourced >> seat & 1)) {
        return TWOBIT_ERROR_MODE;
    }
    if (match->state.standing.result != RESULT_UNFINISHED) {
        return TWOBIT_ERROR_OVER;
    }
    AiState *ai = handle_ai(game, (uint8_t)seat);
    if (ai == NULL) {
        return TWOBIT_ERROR_MEMORY;
    }
    ai->skill = (uint8_t)level;
    return mode->policy(&match->state, ai);
}

// ## Recording
enum { FIRST_CAPACITY = 256 };

// Past the limit of a replay, steps are no longer recorded.
bool handle_reserve_steps(Twobit *game, uint32_t steps) {
    return replay_reserve(&game->replay, steps < REPLAY_MAX_STEPS ? steps : REPLAY_MAX_STEPS);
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
    int32_t error = writer_overflowed(&text)  ? TWOBIT_ERROR_MEMORY
                    : write_file(path, &text) ? TWOBIT_OK
                                              : TWOBIT_ERROR_FILE;
    free(text.bytes);
    return error;
}
