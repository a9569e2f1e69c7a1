// From flags to a game. Unless a flag names the mode, it is one that has a use for them all.
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "formats/names.h"
#include "host/command.h"
#include "host/level_files.h"
#include "host/messages.h"

uint32_t seed_from_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (uint32_t)now.tv_sec * 1000000 + (uint32_t)(now.tv_nsec / 1000);
}

static const Option *option_named(const Mode *mode, const char *name) {
    return find_option(mode->options, mode->option_count, slice_of(name));
}

static bool is_number(const char *text) {
    return text[0] != '\0' && text[strspn(text, "-0123456789")] == '\0';
}

static uint8_t player_flag(const Command *command, uint8_t side, uint16_t otherwise) {
    Option option = side == 0 ? player_option : any_player_option;
    option.name = side == 0 ? "p1" : "p2";
    command_option(command, &option, &otherwise);
    return (uint8_t)otherwise;
}

// ## Choosing the mode
static bool is_a_game_option(const char *name) {
    for (const Game *const *game = games; *game != NULL; game++) {
        for (uint8_t i = 0; i < (*game)->mode_count; i++) {
            if (option_named((*game)->modes[i], name) != NULL) {
                return true;
            }
        }
    }
    return false;
}

static bool has_use_for(const Command *command, const Mode *mode, const Flag *flag) {
    if (strcmp(flag->name, "p1") == 0) {
        return mode->think != NULL || player_flag(command, 0, 0) == PLAYER_HUMAN;
    }
    if (strcmp(flag->name, "p2") == 0) {
        return (player_flag(command, 1, 0) != PLAYER_NONE) == (mode->sides == SIDES);
    }
    if (strcmp(flag->name, "size") == 0) {
        return option_named(mode, "width") != NULL;
    }
    if (strcmp(flag->name, "level") == 0) {
        return mode->takes_level || (is_number(flag->value) && option_named(mode, "level") != NULL);
    }
    return option_named(mode, flag->name) != NULL || !is_a_game_option(flag->name);
}

static const Flag *first_useless_flag(const Command *command, const Mode *mode) {
    for (uint8_t i = 0; i < command->flag_count; i++) {
        if (!has_use_for(command, mode, &command->flags[i])) {
            return &command->flags[i];
        }
    }
    return NULL;
}

// `--level N` means the campaign, if that takes the other flags, and else a built-in field.
static const Mode *guess_mode(const Command *command, const Mode *stored) {
    const Game *game = command->game;
    const char *level = command_flag(command, "level");
    const Mode *best = game->modes[0];
    int32_t best_fit = -1;
    for (uint8_t i = 0; i < game->mode_count; i++) {
        const Mode *mode = game->modes[i];
        bool is_classic = strcmp(mode->name, "classic") == 0;
        if ((is_classic && mode != stored) ||
            (command->verb == VERB_HOST && mode->sides != SIDES)) {
            continue;
        }
        int32_t fit = 0;
        if (first_useless_flag(command, mode) == NULL) {
            fit = level != NULL && option_named(mode, "level") != NULL ? 3 : mode == stored ? 2 : 1;
        }
        if (fit > best_fit) {
            best_fit = fit;
            best = mode;
        }
    }
    return best;
}

static const Mode *choose_mode(const Command *command, const Mode *stored) {
    const Game *game = command->game;
    const char *name = command_flag(command, "mode");
    name = name == NULL && command->verb == VERB_TRACE ? "classic" : name;
    const Mode *mode = name != NULL ? find_mode(game, slice_of(name)) : guess_mode(command, stored);
    char allowed[256];
    Writer writer = WRITER_FOR(allowed);
    if (mode == NULL) {
        modes_write_names(game, &writer);
        fatal(EXIT_USAGE, "the mode of %s must be %s, not \"%s\"", game->name, allowed,
              excerpt(name));
    }
    const Flag *useless = first_useless_flag(command, mode);
    if (useless != NULL) {
        write_text(&writer, mode->sides == SIDES ? "is for two players" : "is for one player");
        write_text(&writer, mode->think == NULL ? ", has no computer players" : "");
        write_text(&writer, " and takes --seed%s", mode->takes_level ? " --level" : "");
        for (uint8_t i = 0; i < mode->option_count; i++) {
            write_text(&writer, " --%s", mode->options[i].name);
        }
        fatal(EXIT_USAGE, "--%s %s does not go with %s in %s mode, which %s", useless->name,
              excerpt(useless->value), game->name, mode->name, allowed);
    }
    return mode;
}

// ## The rest
static void assign_flag(const Command *command, const char *name, Setup *setup) {
    const char *text = command_flag(command, name);
    char why[200];
    if (text != NULL &&
        setup_assign(setup, slice_of(name), slice_of(text), &WRITER_FOR(why)) != ASSIGNED) {
        fatal(EXIT_USAGE, "--%s", why);
    }
}

static const Level *read_level(const Command *command, const char *text) {
    static LevelFile file;
    Fault fault;
    uint32_t number;
    if (command_flag(command, "size") || command_flag(command, "width") ||
        command_flag(command, "height")) {
        fatal(EXIT_USAGE, "a level has a size of its own: give --level or --size, not both");
    }
    if (is_number(text) &&
        command_number(command, "level", 1, command->game->level_count, &number)) {
        return &command->game->levels[number - 1];
    }
    if (!level_load(&file, text, &fault)) {
        fatal(EXIT_FAILURE, "%s", describe_fault(text, &fault));
    }
    return &file.level;
}

static void settle(Setup *setup) {
    const char *reason = setup_settle(setup);
    if (reason != NULL) {
        char options[256] = "";
        options_write(setup, &WRITER_FOR(options));
        fatal(EXIT_USAGE, "%s:%s", reason, options);
    }
}

void command_setup(const Command *command, Setup *setup) {
    const Game *game = command->game;
    const Mode *stored = game->modes[shell_settings.games[game_index_of(game)].mode];
    const Mode *mode = choose_mode(command, stored);
    setup_defaults(setup, game, mode);
    shell_recall(setup);
    for (uint8_t side = 0; side < SIDES; side++) {
        bool is_simulated =
            command->verb == VERB_SIMULATE && side < mode->sides && mode->think != NULL;
        setup->players[side] =
            player_flag(command, side, is_simulated ? PLAYER_NORMAL : setup->players[side]);
    }
    for (uint8_t i = 0; i < mode->option_count; i++) {
        assign_flag(command, mode->options[i].name, setup);
    }
    assign_flag(command, "size", setup);
    if (mode->takes_level && command_flag(command, "level") != NULL) {
        setup->level = read_level(command, command_flag(command, "level"));
    }
    if (!command_number(command, "seed", 0, UINT32_MAX, &setup->seed)) {
        setup->seed = seed_from_clock();
    }
    settle(setup);
}
