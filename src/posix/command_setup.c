// From flags to a game. Unless a flag names the mode, it is one that has a use for them all.
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "formats/setup_text.h"
#include "net/packet.h"
#include "posix/clock.h"
#include "posix/command.h"
#include "posix/level_files.h"
#include "posix/messages.h"

// The command that is being set up, and what its --level names unless that is a number.
static const Command *current;
static LevelChoice named;

static bool command_plays(const Command *command) {
    return command->verb == VERB_PLAY || command->verb == VERB_HOST;
}

static bool is_number(const char *text) {
    return text[0] != '\0' && text[strspn(text, "-0123456789")] == '\0';
}

static uint8_t seat_of(const Flag *flag) {
    uint8_t seat = 0;
    while (seat < MAX_SEATS && strcmp(flag->name, seat_words[seat]) != 0) {
        seat++;
    }
    return seat;
}

static uint8_t player_of(const Flag *flag) {
    return command_player(flag->name, flag->value, seat_of(flag) > 0);
}

// ## Choosing the mode
static bool any_mode_takes(Slice name) {
    for (const Game *const *game = games; *game != NULL; game++) {
        for (uint8_t i = 0; i < (*game)->mode_count; i++) {
            if (mode_takes((*game)->modes[i], name)) {
                return true;
            }
        }
    }
    return false;
}

static bool takes_player(const Mode *mode, uint8_t seat, uint8_t player) {
    if (player == PLAYER_NONE) {
        return seat >= mode->min_seats;
    }
    bool is_chosen_by_level = seat > 0 && mode->level_name != NULL;
    return seat < mode->max_seats && !is_chosen_by_level &&
           (mode->policy != NULL || !IS_COMPUTER(player));
}

static bool has_use_for(const Mode *mode, const Flag *flag) {
    bool is_campaign = mode->level_name != NULL;
    if (seat_of(flag) < MAX_SEATS) {
        return takes_player(mode, seat_of(flag), player_of(flag));
    }
    if (strcmp(flag->name, "players") == 0) {
        // As many as one match can hold choose a mode that seats them all. Any more take turns.
        uint32_t count = 2;
        command_number(current, "players", 2, MAX_MEMBERS, &count);
        bool takes_turns = count > MAX_SEATS || command_flag(current, "mode") != NULL;
        return count <= mode->max_seats || (takes_turns && mode->max_seats > 1);
    }
    if (strcmp(flag->name, "level") == 0) {
        return named.campaign != NULL
                   ? mode->takes_level && is_campaign
                   : mode->takes_level || (is_campaign && is_number(flag->value));
    }
    return mode_takes(mode, slice_of(flag->name)) || !any_mode_takes(slice_of(flag->name));
}

static const Flag *first_useless_flag(const Command *command, const Mode *mode) {
    for (uint8_t i = 0; i < command->flag_count; i++) {
        if (!has_use_for(mode, &command->flags[i])) {
            return &command->flags[i];
        }
    }
    return NULL;
}

static bool is_for_rivals(const Mode *mode) {
    return mode->max_seats > 1 && mode->level_name == NULL;
}

// How well a mode suits the command; negative if it is never taken unasked. `--level N` means a
// campaign if that takes the other flags, and else a built-in field. Of two campaigns it means the
// one that has only its own levels.
static int32_t fitness(const Command *command, const Mode *mode, const Mode *stored) {
    const char *number = command_flag(command, "level");
    const char *rules = command_flag(command, "rules");
    uint8_t first_version = mode_in_first_version(mode)->rules_version;
    bool needs_rivals = command->verb == VERB_HOST || command->verb == VERB_ARENA;
    if ((strcmp(mode->name, "classic") == 0 && mode != stored) ||
        (needs_rivals && !is_for_rivals(mode)) ||
        (rules != NULL && strtol(rules, NULL, 10) < first_version)) {
        return -1;
    }
    if (first_useless_flag(command, mode) != NULL) {
        return mode->is_daily && command_flag(command, "daily") != NULL;
    }
    bool is_campaign = mode->level_name != NULL;
    if (is_campaign && number != NULL && is_number(number)) {
        return mode->takes_level ? 6 : 7;
    }
    if (is_campaign && named.level != NULL) {
        return named.level->goal > 0 ? 6 : 2;
    }
    return mode == stored ? 5 : is_campaign || mode->is_daily ? 3 : 4;
}

// Scripts must not depend on the menus, nor on what the menus offer first.
static const Mode *stored_mode(const Command *command) {
    const Game *game = command->game;
    return command->verb == VERB_PLAY ? game->modes[shell.settings.games[game_index_of(game)].mode]
                                      : NULL;
}

static const Mode *guess_mode(const Command *command) {
    const Game *game = command->game;
    const Mode *best = game->modes[0];
    int32_t best_fitness = -1;
    for (uint8_t i = 0; i < game->mode_count; i++) {
        int32_t fit = fitness(command, game->modes[i], stored_mode(command));
        if (fit > best_fitness) {
            best_fitness = fit;
            best = game->modes[i];
        }
    }
    return best;
}

static _Noreturn void refuse_flag(const Game *game, const Mode *mode, const Flag *flag) {
    static const char *const counts[] = {"", "one player", "two players", "three players",
                                         "four players"};
    char allowed[MESSAGE_CAPACITY / 2];
    Writer writer = WRITER_FOR(allowed);
    write_text(&writer, "is for %s%s", mode->min_seats < mode->max_seats ? "up to " : "",
               counts[is_for_rivals(mode) ? mode->max_seats : 1]);
    write_text(&writer, mode->policy == NULL ? ", has no computer players" : "");
    write_text(&writer, " and takes --seed%s",
               mode->takes_level && mode->level_name == NULL ? " --level" : "");
    for (uint8_t i = 0; i < mode->option_count && !mode->is_daily; i++) {
        write_text(&writer, " --%s", mode->options[i].name);
    }
    fatal(EXIT_USAGE, "--%s %s does not go with %s in %s mode, which %s", flag->name,
          excerpt(flag->value), game->name, mode->name, allowed);
}

static const Mode *choose_mode(const Command *command) {
    const Game *game = command->game;
    const char *name = command_flag(command, "mode");
    name = name == NULL && command->verb == VERB_TRACE ? "classic" : name;
    const Mode *mode = name != NULL ? find_mode(game, slice_of(name)) : guess_mode(command);
    if (mode == NULL) {
        char allowed[256];
        modes_write_names(game, &WRITER_FOR(allowed));
        fatal(EXIT_USAGE, "the mode of %s must be %s, not \"%s\"", game->name, allowed,
              excerpt(name));
    }
    const Flag *useless = first_useless_flag(command, mode);
    if (useless != NULL) {
        refuse_flag(game, mode, useless);
    }
    return mode;
}

static bool gives_size(const Command *command) {
    return command_flag(command, "size") != NULL || command_flag(command, "width") != NULL ||
           command_flag(command, "height") != NULL;
}

// ## What the flags leave unsaid
//
// Older rules keep their own defaults where the settings only repeat the newest ones.
static void recall_settings(Setup *setup) {
    const Mode *mode = setup->mode;
    const Mode *newest = setup->game->modes[mode_index_of(setup->game, mode)];
    settings_recall(setup);
    for (uint8_t i = 0; i < mode->option_count; i++) {
        if (setup->values[i] == newest->options[i].default_value) {
            setup->values[i] = mode->options[i].default_value;
        }
    }
    setup->level = gives_size(current) ? NULL : setup->level;
}

// A host's seats are open to guests, unless a flag gives them to someone.
static void open_seats(Setup *setup) {
    uint32_t seats = 2;
    command_number(current, "players", 2, MAX_MEMBERS, &seats);
    seats = seats < setup->mode->max_seats ? seats : setup->mode->max_seats;
    for (uint8_t seat = MAX_SEATS; seat-- > 0;) {
        Flag flag = {seat_words[seat], command_flag(current, seat_words[seat])};
        bool is_needed = seat < setup->mode->min_seats ||
                         (flag.value != NULL && player_of(&flag) != PLAYER_NONE);
        seats = is_needed && seat >= seats ? seat + 1U : seats;
        setup->players[seat] = seat < seats ? PLAYER_HUMAN : PLAYER_NONE;
    }
}

static void set_defaults(Setup *setup) {
    const Mode *mode = setup->mode;
    if (command_plays(current)) {
        recall_settings(setup);
    } else if (current->verb != VERB_TRACE && mode->policy != NULL) {
        setup->players[0] = PLAYER_NORMAL;
    }
    if (current->verb == VERB_HOST && is_for_rivals(mode)) {
        open_seats(setup);
    }
    if (mode->is_daily) {
        Date date;
        clock_today(&date);
        memcpy(setup->values, (uint16_t[]){date.year, date.month, date.day}, 3 * sizeof(uint16_t));
    }
    if (!command_number(current, "seed", 0, UINT32_MAX, &setup->seed)) {
        setup->seed = seed_from_clock();
    }
}

// ## The setup
//
// Options come before --size, which overrules them, and seats in their order.
enum { MAX_ASSIGNMENTS = MAX_OPTIONS + MAX_SEATS + 4 };

static uint8_t list_assignments(const Command *command, const Mode *mode, Assignment *list) {
    const char *names[MAX_ASSIGNMENTS] = {"rules"};
    uint8_t name_count = 1;
    for (uint8_t i = 0; i < mode->option_count; i++) {
        names[name_count++] = mode->options[i].name;
    }
    if (mode->level_name == NULL) { // a campaign has it among its options
        names[name_count++] = "level";
    }
    names[name_count++] = "size";
    names[name_count++] = "daily";
    for (uint8_t seat = 0; seat < MAX_SEATS; seat++) {
        names[name_count++] = seat_words[seat];
    }
    uint8_t count = 0;
    for (uint8_t i = 0; i < name_count; i++) {
        Flag flag = {names[i], command_flag(command, names[i])};
        if (flag.value == NULL || (strcmp(flag.name, "level") == 0 && !is_number(flag.value)) ||
            (strcmp(flag.name, "daily") == 0 && strcasecmp(flag.value, "today") == 0)) {
            continue;
        }
        const char *value =
            seat_of(&flag) < MAX_SEATS ? player_words[player_of(&flag)] : flag.value;
        list[count++] = (Assignment){slice_of(flag.name), slice_of(value)};
    }
    return count;
}

const Campaign *command_setup(const Command *command, Setup *setup) {
    const char *level = command_flag(command, "level");
    bool is_named = level != NULL && !is_number(level) && command->game->level_count > 0;
    current = command;
    named = is_named ? level_find(command->game, level) : (LevelChoice){0};
    Assignment assignments[MAX_ASSIGNMENTS];
    SetupRequest request = {.game = command->game,
                            .assignments = assignments,
                            .level = named.level,
                            .prepare = set_defaults};
    request.mode = choose_mode(command);
    request.count = list_assignments(command, request.mode, assignments);
    if (level != NULL && gives_size(command)) {
        fatal(EXIT_USAGE, "a level has a size of its own: give --level or --size, not both");
    }
    char why[MESSAGE_CAPACITY / 2];
    SetupStatus status = setup_resolve(&request, setup, &WRITER_FOR(why));
    if (status != SETUP_VALID) {
        fatal(EXIT_USAGE, "%s%s", status == SETUP_BAD_VALUE ? "--" : "", why);
    }
    for (uint8_t seat = 0; seat < MAX_SEATS; seat++) {
        setup->names[seat] = program_in(command_flag(command, seat_words[seat]));
    }
    return named.campaign;
}
