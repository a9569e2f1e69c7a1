// Making, restarting and copying a game.
#include <stdlib.h>
#include <string.h>

#include "ports/library/handle.h"

// ## Room
//
// A handle's parts only grow, and keep what they hold, so a failure changes nothing.
static bool reserve_match(Twobit *game, const Setup *setup) {
    size_t size = match_size(setup);
    if (game->match != NULL && size <= game->match_room) {
        return true;
    }
    Match *match = realloc(game->match, size);
    if (match != NULL) {
        game->match = match;
        game->match_room = size;
    }
    return match != NULL;
}

static bool reserve_ai(Twobit *game, uint8_t seat, const Mode *mode) {
    size_t size = ai_size(mode);
    if (game->ais[seat] != NULL && size <= game->ai_rooms[seat]) {
        return true;
    }
    AiState *ai = realloc(game->ais[seat], size);
    if (ai != NULL) {
        game->ais[seat] = ai;
        game->ai_rooms[seat] = size;
    }
    return ai != NULL;
}

// ## Seats
AiState *handle_ai(Twobit *game, uint8_t seat) {
    if (!(game->thinking >> seat & 1)) {
        if (!reserve_ai(game, seat, game->match->setup.mode)) {
            return NULL;
        }
        ai_start(game->ais[seat], &game->match->setup, seat);
        game->thinking |= (uint8_t)(1 << seat);
    }
    return game->ais[seat];
}

static uint8_t ask_built_in_player(const Match *match, uint8_t seat) {
    const Twobit *game = match->seats[seat].context;
    return match->setup.mode->policy(&match->state, game->ais[seat]);
}

void handle_connect(Twobit *game) {
    Match *match = game->match;
    for (uint8_t seat = 0; seat < match->seat_count; seat++) {
        if (IS_COMPUTER(match->setup.players[seat])) {
            match_seat(match, seat, ask_built_in_player, game);
        }
    }
    match->recording = game->is_recorded ? &game->replay : NULL;
    game->quick_pads = game->is_recorded || match->sourced != 0 ? 0 : PAD_GAME_BUTTONS + 1;
}

// A computer player that is only asked for advice starts when it is first asked.
static bool start_seated_ais(Twobit *game) {
    game->thinking = 0;
    for (uint8_t seat = 0; game->match->sourced >> seat != 0; seat++) {
        if ((game->match->sourced >> seat & 1) && handle_ai(game, seat) == NULL) {
            return false;
        }
    }
    return true;
}

// ## A game's life
Twobit *handle_create(const Setup *setup, SharedLevel *level) {
    Twobit *game = calloc(1, sizeof *game);
    if (game != NULL && reserve_match(game, setup)) {
        game->environment = environments[game_index_of(setup->game)];
        game->level = shared_level_retain(level);
        match_start(game->match, setup);
        handle_connect(game);
        if (start_seated_ais(game)) {
            return game;
        }
    }
    twobit_free(game);
    return NULL;
}

int32_t twobit_open(Twobit **game, const char *name, const char *options, const char *level_path,
                    uint32_t seed, TwobitMessage *message) {
    Writer why = message_writer(message);
    if (game == NULL || name == NULL) {
        return report_error(&why, TWOBIT_ERROR_ARGUMENT);
    }
    SharedLevel *level = NULL;
    Setup setup;
    int32_t error = level_path != NULL ? shared_level_load(&level, level_path, &why) : TWOBIT_OK;
    if (error == TWOBIT_OK) {
        error = setup_from_text(&setup, slice_of(name), slice_of(options != NULL ? options : ""),
                                shared_level_get(level), &why);
    }
    if (error == TWOBIT_OK) {
        setup.seed = setup.mode->is_daily ? setup.seed : seed;
        Twobit *made = handle_create(&setup, level);
        error = made != NULL ? TWOBIT_OK : report_error(&why, TWOBIT_ERROR_MEMORY);
        *game = made != NULL ? made : *game;
    }
    shared_level_release(level);
    return error;
}

int32_t twobit_new(Twobit **game, const char *name, const char *options, uint32_t seed) {
    return twobit_open(game, name, options, NULL, seed, NULL);
}

void twobit_free(Twobit *game) {
    if (game == NULL) {
        return;
    }
    for (uint8_t seat = 0; seat < MAX_SEATS; seat++) {
        free(game->ais[seat]);
    }
    shared_level_release(game->level);
    replay_free(&game->replay);
    free(game->match);
    free(game);
}

// The daily game's seed comes from its date.
int32_t twobit_restart(Twobit *game, uint32_t seed) {
    if (game == NULL) {
        return TWOBIT_ERROR_ARGUMENT;
    }
    Match *match = game->match;
    match->setup.seed = seed;
    if (match->setup.mode->is_daily) {
        setup_validate(&match->setup);
    }
    match_restart(match, match->setup.seed);
    game->steps = 0;
    game->is_reseeded = false;
    start_seated_ais(game); // they have their room already
    return TWOBIT_OK;
}

// A replay has one seed, so it could not tell of this.
int32_t twobit_reseed(Twobit *game, uint32_t seed) {
    if (game == NULL) {
        return TWOBIT_ERROR_ARGUMENT;
    }
    if (game->is_recorded) {
        return TWOBIT_ERROR_RECORDING;
    }
    Match *match = game->match;
    match->setup.seed = seed; // for the computer players that have yet to start
    game->environment->reseed(match->setup.mode, &match->state, seed);
    for (uint8_t seat = 0; seat < MAX_SEATS; seat++) {
        if (game->thinking >> seat & 1) {
            random_seed(&game->ais[seat]->random, seed + seat + 1);
        }
    }
    game->is_reseeded = true;
    return TWOBIT_OK;
}

// ## Copies
static bool reserve_for_copy(Twobit *to, const Twobit *from) {
    const Mode *mode = from->match->setup.mode;
    for (uint8_t seat = 0; from->thinking >> seat != 0; seat++) {
        if ((from->thinking >> seat & 1) && !reserve_ai(to, seat, mode)) {
            return false;
        }
    }
    return reserve_match(to, &from->match->setup) &&
           (!to->is_recorded || handle_reserve_steps(to, from->replay.steps + 1));
}

int32_t twobit_copy(Twobit *to, const Twobit *from) {
    if (to == NULL || from == NULL) {
        return TWOBIT_ERROR_ARGUMENT;
    }
    if (to == from) {
        return TWOBIT_OK;
    }
    if (to->is_recorded && !from->is_recorded) {
        return TWOBIT_ERROR_RECORDING;
    }
    if (!reserve_for_copy(to, from)) {
        return TWOBIT_ERROR_MEMORY;
    }
    const Setup *setup = &from->match->setup;
    memcpy(to->match, from->match, match_size(setup));
    for (uint8_t seat = 0; from->thinking >> seat != 0; seat++) {
        if (from->thinking >> seat & 1) {
            memcpy(to->ais[seat], from->ais[seat], ai_size(setup->mode));
        }
    }
    if (to->is_recorded) {
        replay_begin(&to->replay, setup);
        to->replay.steps = from->replay.steps;
        to->replay.is_cut = from->replay.is_cut;
        memcpy(to->replay.history, from->replay.history, from->replay.steps * sizeof(StepPads));
    }
    if (to->level != from->level) {
        shared_level_release(to->level);
        to->level = shared_level_retain(from->level);
    }
    to->environment = from->environment;
    to->steps = from->steps;
    to->is_reseeded = from->is_reseeded;
    to->thinking = from->thinking;
    handle_connect(to);
    return TWOBIT_OK;
}

int32_t twobit_clone(Twobit **clone, const Twobit *game) {
    if (clone == NULL || game == NULL) {
        return TWOBIT_ERROR_ARGUMENT;
    }
    Twobit *made = calloc(1, sizeof *made);
    if (made == NULL) {
        return TWOBIT_ERROR_MEMORY;
    }
    made->is_recorded = game->is_recorded;
    int32_t error = twobit_copy(made, game);
    if (error == TWOBIT_OK) {
        *clone = made;
    } else {
        twobit_free(made);
    }
    return error;
}
