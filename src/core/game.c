#include "core/game.h"

#include "base/bytes.h"

const char *const player_words[PLAYER_KINDS] = {
    "human",  "easy",    "normal", "hard", "expert",
#if HAS_MASTER
    "master",
#endif
    "none",   "program",
};
const char *const switch_words[2] = {"off", "on"};

// ## Results
const char *const result_words[RESULT_COUNT] = {"unfinished", "p1",   "p2", "draw",
                                                "won",        "lost", "p3", "p4"};

static const uint8_t winning_results[] = {RESULT_P1, RESULT_P2, RESULT_P3, RESULT_P4};

uint8_t result_for_winner(uint8_t side) {
    return winning_results[side];
}

uint8_t result_winner(uint8_t result) {
    for (uint8_t side = 0; side < MAX_SEATS; side++) {
        if (winning_results[side] == result) {
            return side;
        }
    }
    return NO_SEAT;
}

// ## Finding rules
uint8_t game_index_of(const Game *game) {
    uint8_t index = 0;
    while (games[index] != game) {
        index++;
    }
    return index;
}

uint8_t mode_index_of(const Game *game, const Mode *mode) {
    uint8_t index = 0;
    while (mode_in_version(game->modes[index], mode->rules_version) != mode) {
        index++;
    }
    return index;
}

const Mode *mode_in_version(const Mode *mode, uint8_t rules_version) {
    while (mode != NULL && mode->rules_version != rules_version) {
        mode = mode->previous_version;
    }
    return mode;
}

const Mode *mode_in_first_version(const Mode *mode) {
    while (mode->previous_version != NULL) {
        mode = mode->previous_version;
    }
    return mode;
}

const char *mode_title(const Mode *mode) {
    return mode->title != NULL ? mode->title : mode->name;
}

uint8_t mode_option_named(const Mode *mode, const char *name) {
    uint8_t index = 0;
    while (index < mode->option_count && !strings_equal(mode->options[index].name, name)) {
        index++;
    }
    return index;
}

// ## Setups
void setup_defaults(Setup *setup, const Game *game, const Mode *mode) {
    bytes_clear(setup, sizeof *setup);
    setup->game = game;
    setup->mode = mode;
    for (uint8_t i = 0; i < mode->option_count; i++) {
        setup->values[i] = mode->options[i].default_value;
    }
    uint8_t rival = mode->policy != NULL ? PLAYER_NORMAL : PLAYER_HUMAN;
    setup->players[0] = PLAYER_HUMAN;
    for (uint8_t seat = 1; seat < MAX_SEATS; seat++) {
        setup->players[seat] = seat < mode->min_seats ? rival : PLAYER_NONE;
    }
}

uint8_t setup_seats(const Setup *setup) {
    uint8_t seats = 0;
    while (seats < MAX_SEATS && setup->players[seats] != PLAYER_NONE) {
        seats++;
    }
    return seats;
}

uint8_t setup_sides(const Setup *setup) {
    return setup->mode->has_teams ? 2 : setup_seats(setup);
}

uint8_t setup_seats_of(const Setup *setup, uint8_t player) {
    uint8_t seats = 0;
    for (uint8_t seat = MAX_SEATS; seat-- > 0;) {
        seats = (uint8_t)(seats << 1 | (setup->players[seat] == player));
    }
    return seats;
}

static const char *check_players(const Setup *setup) {
    const Mode *mode = setup->mode;
    uint8_t seats = setup_seats(setup);
    for (uint8_t seat = 0; seat < MAX_SEATS; seat++) {
        uint8_t player = setup->players[seat];
        if (player == PLAYER_NONE) {
            continue;
        }
        if (seat >= mode->max_seats) {
            return seat == 1 ? "this mode is for one player" : "this mode has fewer players";
        }
        if (seat > seats || player >= PLAYER_KINDS) {
            return "the players must fill the seats in order";
        }
        if (IS_COMPUTER(player) && mode->policy == NULL) {
            return "this mode has no computer players";
        }
    }
    return seats < mode->min_seats ? "each seat needs a player" : NULL;
}

const char *setup_validate(Setup *setup) {
    const Mode *mode = setup->mode;
    for (uint8_t i = 0; i < mode->option_count; i++) {
        const Option *option = &mode->options[i];
        if (setup->values[i] < option->min || setup->values[i] > option->max) {
            return "an option is out of range";
        }
    }
    if (setup->level != NULL && !mode->takes_level) {
        return "this mode takes no level";
    }
    const char *reason = check_players(setup);
    return reason != NULL || mode->validate == NULL ? reason : mode->validate(setup);
}

// ## Starting
uint16_t setup_state_size(const Setup *setup) {
    const Mode *mode = setup->mode;
    return mode->state_size_for != NULL ? mode->state_size_for(setup) : mode->state_size;
}

Events game_start(void *state, const Setup *setup) {
    bytes_clear(state, setup_state_size(setup));
    ((Standing *)state)->frames = 1;
    return setup->mode->start(state, setup);
}

size_t ai_size(const Mode *mode) {
    return mode->memory_size > 0 ? offsetof(AiState, memory) + mode->memory_size : sizeof(AiState);
}

// Each player draws from a generator of its own, so thinking never disturbs the game's.
void ai_start(AiState *ai, const Setup *setup, uint8_t seat) {
    bytes_clear(ai, ai_size(setup->mode));
    ai->skill = setup->players[seat];
    ai->seat = seat;
    random_seed(&ai->random, setup->seed ^ (UINT32_C(0x80000000) >> seat));
}
