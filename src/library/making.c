// Making, restarting and copying a game.
#include <stdlib.h>
#include <string.h>

#include "formats/words.h"
#include "library/handle.h"

const char *twobit_error_text(int32_t error) {
    static const char *const texts[] = {
        [TWOBIT_OK] = "no error",
        [-TWOBIT_ERROR_ARGUMENT] = "a pointer is null or a number is out of range",
        [-TWOBIT_ERROR_NAME] = "no such game, mode or option",
        [-TWOBIT_ERROR_VALUE] = "an option's value is not allowed, or the options do not fit",
        [-TWOBIT_ERROR_MODE] = "this game or mode has no such thing",
        [-TWOBIT_ERROR_OVER] = "the game has ended",
        [-TWOBIT_ERROR_RECORDING] = "the game has not been recorded from its first step",
        [-TWOBIT_ERROR_MEMORY] = "out of memory",
        [-TWOBIT_ERROR_FILE] = "the file cannot be written",
    };
    return error < TWOBIT_ERROR_FILE ? "unknown error" : texts[error < 0 ? -error : 0];
}

// ## Options
static bool take_option(Slice *options, Slice *name, Slice *value) {
    Slice word = slice_take_word(options);
    slice_split(word, '=', name, value);
    return word.length > 0;
}

static const Mode *mode_named_in(const Game *game, Slice options) {
    const Mode *mode = game->modes[0];
    for (Slice name, value; mode != NULL && take_option(&options, &name, &value);) {
        mode = slice_is(name, "mode") ? find_mode(game, value) : mode;
    }
    return mode;
}

static int32_t set_option(Setup *setup, Slice name, Slice value) {
    const Mode *mode = setup->mode;
    const Option *option = find_option(mode->options, mode->option_count, name);
    if (option == NULL) {
        return slice_is(name, "mode") ? TWOBIT_OK : TWOBIT_ERROR_NAME;
    }
    bool is_allowed = option_read(option, value, &setup->values[option - mode->options]);
    return is_allowed ? TWOBIT_OK : TWOBIT_ERROR_VALUE;
}

static int32_t set_size(Setup *setup, Slice size) {
    Slice width;
    Slice height;
    slice_split(size, 'x', &width, &height);
    int32_t error = set_option(setup, slice_of("width"), width);
    return error != TWOBIT_OK ? error : set_option(setup, slice_of("height"), height);
}

static int32_t read_setup(Setup *setup, Slice game_name, Slice options) {
    const Game *game = find_game(game_name);
    const Mode *mode = game != NULL ? mode_named_in(game, options) : NULL;
    if (mode == NULL) {
        return TWOBIT_ERROR_NAME;
    }
    setup_defaults(setup, game, mode);
    setup->players[1] = mode->sides == SIDES ? PLAYER_HUMAN : PLAYER_NONE;
    for (Slice name, value; take_option(&options, &name, &value);) {
        int32_t error =
            slice_is(name, "size") ? set_size(setup, value) : set_option(setup, name, value);
        if (error != TWOBIT_OK) {
            return error;
        }
    }
    return setup_settle(setup) == NULL ? TWOBIT_OK : TWOBIT_ERROR_VALUE;
}

// ## A game's life
int32_t twobit_new(Twobit **game, const char *name, const char *options, uint32_t seed) {
    if (game == NULL || name == NULL) {
        return TWOBIT_ERROR_ARGUMENT;
    }
    Setup setup;
    int32_t error = read_setup(&setup, slice_of(name), slice_of(options != NULL ? options : ""));
    if (error != TWOBIT_OK) {
        return error;
    }
    Twobit *made = malloc(sizeof *made);
    if (made == NULL) {
        return TWOBIT_ERROR_MEMORY;
    }
    made->setup = setup;
    made->replay = NULL;
    *game = made;
    return twobit_restart(made, seed);
}

void twobit_free(Twobit *game) {
    if (game != NULL) {
        free(game->replay);
        free(game);
    }
}

int32_t twobit_restart(Twobit *game, uint32_t seed) {
    if (game == NULL) {
        return TWOBIT_ERROR_ARGUMENT;
    }
    game->setup.seed = seed;
    game->has_stepped = false;
    memset(game->is_thinking, 0, sizeof game->is_thinking);
    game_start(&game->state, &game->setup);
    if (game->replay != NULL) {
        replay_begin(game->replay, &game->setup);
    }
    return TWOBIT_OK;
}

int32_t twobit_copy(Twobit *to, const Twobit *from) {
    if (to == NULL || from == NULL) {
        return TWOBIT_ERROR_ARGUMENT;
    }
    if (to == from) {
        return TWOBIT_OK;
    }
    if (to->replay != NULL) {
        if (from->replay == NULL) {
            return TWOBIT_ERROR_RECORDING;
        }
        replay_begin(to->replay, &from->setup);
        to->replay->steps = from->replay->steps;
        memcpy(to->replay->pads, from->replay->pads, (size_t)from->replay->steps * SIDES);
    }
    to->setup = from->setup;
    to->has_stepped = from->has_stepped;
    memcpy(&to->state, &from->state, from->setup.mode->state_size);
    for (uint8_t side = 0; side < SIDES; side++) {
        to->is_thinking[side] = from->is_thinking[side];
        if (from->is_thinking[side]) {
            memcpy(&to->brains[side], &from->brains[side], brain_size(from->setup.mode));
        }
    }
    return TWOBIT_OK;
}
