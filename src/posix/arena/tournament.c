#include "posix/arena/tournament.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_GAMES = 100, MAX_GAMES_A_GROUP = 1000000, NAME_LIMIT = 40 };
#define MAX_SPRT_ELO 1000

// ## The schedule
//
// A group is a set of entrants, with a bit for each. This counts the groups up to `end`, and leaves
// the last of them.
static uint32_t count_groups(const Tournament *tournament, uint32_t end, uint32_t *last) {
    uint32_t count = 0;
    for (uint32_t set = (1U << tournament->sides) - 1;
         set < 1U << tournament->count && count < end;) {
        *last = set;
        count++;
        // The next number with as many bits: carry the lowest run, and put its rest at the bottom.
        uint32_t carried = set + (set & (0 - set));
        set = carried | (set ^ carried) >> (__builtin_ctz(set) + 2);
    }
    return count;
}

uint32_t tournament_games(const Tournament *tournament) {
    return tournament->seeds * tournament->groups * tournament->sides;
}

// The games go round the groups, a seed at a time. Within a seed the entrants pass round the sides.
// Their order round the field changes from seed to seed, so that nobody keeps a neighbour.
Pairing tournament_pairing(const Tournament *tournament, uint32_t game) {
    uint8_t sides = tournament->sides;
    uint32_t seed_number = game / sides / tournament->groups;
    uint32_t group = 0;
    count_groups(tournament, game / sides % tournament->groups + 1, &group);
    Pairing pairing = {.seed = tournament->setup.seed + seed_number};
    uint32_t order = seed_number;
    for (uint8_t place = 0; place < sides; place++) {
        uint32_t choices = place == 0 ? 1 : (uint32_t)(sides - place);
        uint32_t rest = group;
        for (uint32_t passed = order % choices; passed > 0; passed--) {
            rest &= rest - 1;
        }
        order /= choices;
        uint8_t entrant = (uint8_t)__builtin_ctz(rest);
        group &= ~(1U << entrant);
        pairing.entrants[(game + place) % sides] = entrant;
    }
    return pairing;
}

bool tournament_has_lost(const Tournament *tournament, const GameResult *result, uint8_t side) {
    return result->winner != NO_SEAT ? result->winner != side
                                     : tournament->sides == 1 || result->sides[side].has_forfeited;
}

bool tournament_keeps_loss(const Tournament *tournament, const Pairing *pairing,
                           const GameResult *result, uint8_t side) {
    uint8_t entrant = pairing->entrants[side];
    return tournament_has_lost(tournament, result, side) &&
           (tournament->has_bots ? tournament->entrants[entrant].player == PLAYER_PROGRAM
                                 : entrant == 0);
}

// ## The entrants
static void enter(Tournament *tournament, const char *word) {
    if (tournament->count == MAX_ENTRANTS) {
        fatal(EXIT_USAGE, "the arena holds at most %d players", MAX_ENTRANTS);
    }
    Entrant *entrant = &tournament->entrants[tournament->count++];
    Slice name = slice_of(word);
    Slice rest;
    entrant->is_named = program_in(word) == NULL && slice_split(name, '=', &name, &rest);
    entrant->word = entrant->is_named ? rest.at : word;
    entrant->player = command_player(NULL, entrant->word, false);
    if (entrant->player == PLAYER_HUMAN) {
        fatal(EXIT_USAGE,
              "the arena is for easy, normal, hard, expert, master and exec:COMMAND, not human");
    }
    if (entrant->is_named && (slice_trim(name).length == 0 || name.length > NAME_LIMIT)) {
        fatal(EXIT_USAGE, "the name in \"%s\" must have 1 to %d bytes", excerpt(word), NAME_LIMIT);
    }
    write_text(&WRITER_FOR(entrant->name), "%S", slice_trim(name));
    for (const Entrant *other = tournament->entrants; other < entrant; other++) {
        if ((entrant->is_named || other->is_named) && strcmp(other->name, entrant->name) == 0) {
            fatal(EXIT_USAGE, "two players are called \"%s\"; give each a name of its own",
                  entrant->name);
        }
    }
    tournament->has_bots |= entrant->player == PLAYER_PROGRAM;
}

// Returns the command without its players.
static Command read_entrants(Tournament *tournament, const Command *command) {
    Command rules = *command;
    rules.flag_count = 0;
    for (const Flag *flag = command->flags; flag < &command->flags[command->flag_count]; flag++) {
        bool is_seat = flag->name[0] == 'p' && isdigit((uint8_t)flag->name[1]);
        if (is_seat && flag->name[1] > '2') {
            fatal(EXIT_USAGE,
                  "the arena deals the seats, so it takes no --%s; name each player without a "
                  "flag, and add --players %c for a free-for-all",
                  flag->name, flag->name[1]);
        }
        if (is_seat) {
            enter(tournament, flag->value);
        } else if (strcmp(flag->name, "players") != 0) {
            rules.flags[rules.flag_count++] = *flag;
        }
    }
    for (int i = 0; i < command->player_count; i++) {
        enter(tournament, command->players[i]);
    }
    return rules;
}

// One player alone meets all of the computer's.
static void complete_entrants(Tournament *tournament) {
    const Mode *mode = tournament->setup.mode;
    bool needs_rivals = tournament->count < 2 && mode->policy != NULL && !tournament->has_sprt;
    for (uint8_t player = PLAYER_EASY; needs_rivals && player <= PLAYER_STRONGEST; player++) {
        if (tournament->entrants[0].player != player) {
            enter(tournament, player_words[player]);
        }
    }
    if (tournament->has_sprt && (tournament->count != 2 || tournament->sides != 2)) {
        fatal(EXIT_USAGE,
              "--sprt tests one player against one other: name exactly two, in a mode for two");
    }
    if (tournament->count < tournament->sides) {
        fatal(EXIT_USAGE, "these games need at least %u players, and %u are named",
              tournament->sides, tournament->count);
    }
    for (uint8_t i = 0; i < tournament->count && mode->policy == NULL; i++) {
        if (tournament->entrants[i].player != PLAYER_PROGRAM) {
            fatal(EXIT_USAGE, "%s mode has no computer players; the other modes do", mode->name);
        }
    }
}

// ## The game
static bool is_solo(const Mode *mode) {
    return mode->max_seats < 2 || mode->level_name != NULL;
}

static void read_setup(Tournament *tournament, Command *rules, uint32_t sides) {
    Setup *setup = &tournament->setup;
    const Game *game = rules->game;
    rules->verb = sides == 1 ? VERB_SIMULATE : VERB_ARENA; // which prefers a mode for rivals
    command_setup(rules, setup);
    for (uint8_t i = 0; sides == 1 && !is_solo(setup->mode) && i < game->mode_count; i++) {
        if (is_solo(game->modes[i]) && command_flag(rules, "mode") == NULL) {
            rules->flags[rules->flag_count++] = (Flag){"mode", game->modes[i]->name};
            command_setup(rules, setup);
        }
    }
    const Mode *mode = setup->mode;
    uint32_t fewest = is_solo(mode) ? 1 : 2;
    uint32_t most = is_solo(mode) || mode->has_teams ? fewest : mode->max_seats;
    sides = sides > 0 ? sides : fewest;
    if (sides < fewest || sides > most) {
        fatal(EXIT_USAGE, "--players %u does not go with %s in %s mode, which has %s%u side%s",
              sides, game->name, mode->name, fewest < most ? "2 to " : "", most,
              most > 1 ? "s" : "");
    }
    if (sides == 1 && mode->record_label == NULL) {
        fatal(EXIT_USAGE, "%s mode has neither rivals nor a score to rank by", mode->name);
    }
    if (mode->is_daily) {
        fatal(EXIT_USAGE, "the arena plays many seeds, and %s mode has only one", mode->name);
    }
    for (uint8_t seat = 2; seat < sides; seat++) {
        setup->players[seat] = PLAYER_NORMAL;
    }
    const char *reason = setup_validate(setup);
    if (reason != NULL) {
        fatal(EXIT_USAGE, "%s", reason);
    }
    tournament->sides = (uint8_t)sides;
}

static Sprt read_sprt(const char *text) {
    char *comma;
    char *end = NULL;
    Sprt sprt = {strtod(text, &comma), 0};
    if (comma > text && *comma == ',') {
        sprt.elo1 = strtod(comma + 1, &end);
    }
    if (end == NULL || end == comma + 1 || *end != '\0' ||
        !(-MAX_SPRT_ELO <= sprt.elo0 && sprt.elo0 < sprt.elo1 && sprt.elo1 <= MAX_SPRT_ELO)) {
        fatal(EXIT_USAGE,
              "--sprt must be two leads in Elo from -%d to %d, the smaller first, such as 0,20; "
              "not \"%s\"",
              MAX_SPRT_ELO, MAX_SPRT_ELO, excerpt(text));
    }
    return sprt;
}

void tournament_read(Tournament *tournament, const Command *command) {
    const char *sprt = command_flag(command, "sprt");
    uint32_t sides = 0;
    uint32_t asked = sprt != NULL ? MAX_GAMES_A_GROUP : DEFAULT_GAMES;
    *tournament = (Tournament){.times = command_bot_times(command), .has_sprt = sprt != NULL};
    tournament->sprt = sprt != NULL ? read_sprt(sprt) : (Sprt){0};
    command_number(command, "players", 1, MAX_SEATS, &sides);
    command_number(command, "games", 1, MAX_GAMES_A_GROUP, &asked);
    Command rules = read_entrants(tournament, command);
    read_setup(tournament, &rules, sides);
    complete_entrants(tournament);
    tournament->groups = count_groups(tournament, UINT32_MAX, &(uint32_t){0});
    tournament->seeds = (asked + tournament->sides - 1) / tournament->sides;
}
