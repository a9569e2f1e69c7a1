#include "core/game.h"

#include "core/bytes.h"

const char *const player_words[PLAYER_NONE + 1] = {"human", "easy",   "normal",
                                                   "hard",  "expert", "none"};
const char *const switch_words[2] = {"off", "on"};

uint8_t game_index_of(const Game *game) {
    uint8_t index = 0;
    while (games[index] != game) {
        index++;
    }
    return index;
}

uint8_t mode_index_of(const Game *game, const Mode *mode) {
    uint8_t index = 0;
    while (game->modes[index] != mode) {
        index++;
    }
    return index;
}

void setup_defaults(Setup *setup, const Game *game, const Mode *mode) {
    bytes_clear(setup, sizeof *setup);
    setup->game = game;
    setup->mode = mode;
    for (uint8_t i = 0; i < mode->option_count; i++) {
        setup->values[i] = mode->options[i].usual;
    }
    setup->players[0] = PLAYER_HUMAN;
    setup->players[1] = PLAYER_NONE;
    if (mode->sides == SIDES) {
        setup->players[1] = mode->think != NULL ? PLAYER_NORMAL : PLAYER_HUMAN;
    }
}

static const char *check_players(const Setup *setup) {
    const Mode *mode = setup->mode;
    for (uint8_t side = 0; side < SIDES; side++) {
        uint8_t player = setup->players[side];
        if (side >= mode->sides) {
            return player == PLAYER_NONE ? NULL : "this mode is for one player";
        }
        if (player >= PLAYER_NONE) {
            return "each side needs a player";
        }
        if (player != PLAYER_HUMAN && mode->think == NULL) {
            return "this mode has no computer players";
        }
    }
    return NULL;
}

const char *setup_settle(Setup *setup) {
    const Mode *mode = setup->mode;
    for (uint8_t i = 0; i < mode->option_count; i++) {
        const Option *option = &mode->options[i];
        if (setup->values[i] < option->least || setup->values[i] > option->most) {
            return "an option is out of range";
        }
    }
    if (setup->level != NULL && !mode->takes_level) {
        return "this mode takes no level";
    }
    const char *reason = check_players(setup);
    return reason != NULL || mode->settle == NULL ? reason : mode->settle(setup);
}

uint8_t game_start(void *state, const Setup *setup) {
    bytes_clear(state, setup->mode->state_size);
    ((Standing *)state)->frames = 1;
    return setup->mode->start(state, setup);
}

size_t brain_size(const Mode *mode) {
    return mode->memory_size > 0 ? offsetof(Brain, memory) + mode->memory_size : sizeof(Brain);
}

// Each player draws from a generator of its own, so thinking never disturbs the game's.
void brain_start(Brain *brain, const Setup *setup, uint8_t side) {
    bytes_clear(brain, brain_size(setup->mode));
    brain->skill = setup->players[side];
    brain->side = side;
    random_seed(&brain->random, setup->seed ^ (side == 0 ? UINT32_C(1) << 31 : UINT32_C(1) << 30));
}
