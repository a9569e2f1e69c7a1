#include "posix/command.h"

#include <assert.h>
#include <ctype.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "formats/names.h"
#include "posix/messages.h"

enum { DEFAULT_MOVE_TIME = 1000, DEFAULT_START_TIME = 5000, MAX_MOVE_TIME = 3600 * 1000 };

// In another's match a slow bot holds nobody up, so only one that hangs need forfeit.
enum { REMOTE_MOVE_TIME = 10000 };

#define FOR(verb) (1U << (verb))
enum {
    WITH_PLAYERS = FOR(VERB_PLAY) | FOR(VERB_SIMULATE) | FOR(VERB_HOST) | FOR(VERB_ARENA),
    WITH_GAME = WITH_PLAYERS | FOR(VERB_TRACE),
    IN_BATCHES = FOR(VERB_SIMULATE) | FOR(VERB_ARENA),
    RECORDED =
        FOR(VERB_MENU) | FOR(VERB_PLAY) | FOR(VERB_CONTINUE) | FOR(VERB_HOST) | FOR(VERB_JOIN),
    ON_SCREEN = RECORDED | FOR(VERB_REPLAY),
    LISTENING = FOR(VERB_HOST) | FOR(VERB_SERVE),
    ANY = FOR(VERB_COUNT) - 1,
};

static const struct {
    const char *name;
    const char *operand;
} verbs[VERB_COUNT] = {
    [VERB_SIMULATE] = {"simulate", "GAME"},
    [VERB_TRACE] = {"trace", "GAME"},
    [VERB_HOST] = {"host", "GAME"},
    [VERB_JOIN] = {"join", "HOST[:PORT]"},
    [VERB_REPLAY] = {"replay", "FILE"},
    [VERB_LEVEL] = {"level", "FILE"},
    [VERB_SCORES] = {"scores", NULL},
    [VERB_CONTINUE] = {"continue", NULL},
    [VERB_ARENA] = {"arena", "GAME [PLAYER...]"},
    [VERB_SERVE] = {"serve", NULL},
};

// ## The flags that exist
typedef struct {
    const char *name;
    uint32_t verbs;
    const char *implied; // the value of a flag that takes none
    const char *sets;    // the flag that it stands for, if not itself
} Spec;

static const Spec fixed_specs[] = {
    {"help", ANY, "on", NULL},
    {"version", ANY, "on", NULL},
    {"classic", WITH_GAME | FOR(VERB_CONTINUE), "classic", "mode"},
    {"mode", WITH_GAME | FOR(VERB_CONTINUE), NULL, NULL},
    {"rules", WITH_GAME, NULL, NULL},
    {"daily", FOR(VERB_PLAY) | FOR(VERB_SIMULATE), "today", NULL},
    {"seed", WITH_GAME, NULL, NULL},
    {"size", WITH_GAME, NULL, NULL},
    {"level", WITH_GAME, NULL, NULL},
    {"p1", WITH_PLAYERS, NULL, NULL},
    {"p2", WITH_PLAYERS, NULL, NULL},
    {"p3", WITH_PLAYERS, NULL, NULL},
    {"p4", WITH_PLAYERS, NULL, NULL},
    {"move-time", WITH_PLAYERS | FOR(VERB_JOIN), NULL, NULL},
    {"start-time", WITH_PLAYERS | FOR(VERB_JOIN), NULL, NULL},
    {"bot", FOR(VERB_JOIN), NULL, NULL},
    {"queue", FOR(VERB_JOIN), NULL, NULL},
    {"games", IN_BATCHES, NULL, NULL},
    {"jobs", FOR(VERB_ARENA), NULL, NULL},
    {"csv", FOR(VERB_ARENA), "on", NULL},
    {"sprt", FOR(VERB_ARENA), NULL, NULL},
    {"keep", FOR(VERB_ARENA), NULL, NULL},
    {"resume", FOR(VERB_ARENA), "on", NULL},
    {"record", RECORDED | IN_BATCHES, NULL, NULL},
    {"list", FOR(VERB_CONTINUE), "on", NULL},
    {"check", FOR(VERB_REPLAY), "on", NULL},
    {"json", FOR(VERB_REPLAY), "on", NULL},
    {"print", FOR(VERB_LEVEL), "on", NULL},
    {"players", FOR(VERB_HOST) | FOR(VERB_ARENA), NULL, NULL},
    {"order", FOR(VERB_HOST), NULL, NULL},
    {"results", FOR(VERB_HOST), NULL, NULL},
    {"trust-proxy", LISTENING, NULL, NULL},
    {"headless", FOR(VERB_HOST), "on", NULL},
    {"url", LISTENING, NULL, NULL},
    {"name", FOR(VERB_HOST) | FOR(VERB_JOIN), NULL, NULL},
    {"watch", FOR(VERB_HOST) | FOR(VERB_JOIN), "on", NULL},
    {"port", LISTENING, NULL, NULL},
    {"bind", LISTENING, NULL, NULL},
    {"code", LISTENING | FOR(VERB_JOIN), NULL, NULL},
    {"remove", FOR(VERB_SERVE), NULL, NULL},
    {"public", FOR(VERB_SERVE), "on", NULL},
    {"data", FOR(VERB_SERVE), NULL, NULL},
    {"ssh-port", FOR(VERB_SERVE), NULL, NULL},
    {"user", FOR(VERB_SERVE), NULL, NULL},
};

static Spec specs[MAX_FLAGS];
static struct option getopt_options[MAX_FLAGS + 1];
static uint8_t spec_count;

// getopt_long's own codes are characters, so ours begin above them.
enum { FIRST_CODE = 256 };

static void add_spec(Spec spec) {
    for (uint8_t i = 0; i < spec_count; i++) {
        if (strcmp(specs[i].name, spec.name) == 0) {
            return;
        }
    }
    assert(spec_count < MAX_FLAGS);
    int argument = strcmp(spec.name, "daily") == 0 ? optional_argument
                   : spec.implied != NULL          ? no_argument
                                                   : required_argument;
    getopt_options[spec_count] =
        (struct option){spec.name, argument, NULL, FIRST_CODE + spec_count};
    specs[spec_count++] = spec;
}

static void add_options(const Option *options, uint8_t count, uint32_t for_verbs) {
    static char negations[MAX_FLAGS + 1][32];
    for (const Option *option = options; count > 0; count--, option++) {
        bool is_switch = option->words == switch_words;
        add_spec((Spec){option->name, for_verbs, is_switch ? "on" : NULL, NULL});
        if (is_switch) {
            snprintf(negations[spec_count], sizeof *negations, "no-%s", option->name);
            add_spec((Spec){negations[spec_count], for_verbs, "off", option->name});
        }
    }
}

static void list_specs(const Port *port) {
    for (size_t i = 0; i < sizeof fixed_specs / sizeof *fixed_specs; i++) {
        add_spec(fixed_specs[i]);
    }
    for (const Game *const *game = games; *game != NULL; game++) {
        for (uint8_t i = 0; i < (*game)->mode_count; i++) {
            const Mode *mode = (*game)->modes[i];
            add_options(mode->options, mode->is_daily ? 0 : mode->option_count, WITH_GAME);
        }
    }
    add_options(port->options, port->option_count, ON_SCREEN);
}

bool command_takes(Verb verb, Slice flag) {
    for (uint8_t i = 0; i < spec_count; i++) {
        if (slice_is(flag, specs[i].name)) {
            return specs[i].verbs & FOR(verb);
        }
    }
    return false;
}

static const char *allowed_flags(uint32_t for_verbs) {
    static char list[MESSAGE_CAPACITY * 3 / 4];
    Writer writer = WRITER_FOR(list);
    for (uint8_t i = 0; i < spec_count; i++) {
        if ((specs[i].verbs & for_verbs) && strncmp(specs[i].name, "no-", 3) != 0) {
            write_text(&writer, " --%s", specs[i].name);
        }
    }
    return list;
}

// ## Reading
static void set_flag(Command *command, const char *name, const char *value) {
    uint8_t i = 0;
    while (i < command->flag_count && strcmp(command->flags[i].name, name) != 0) {
        i++;
    }
    command->flags[i] = (Flag){name, value};
    command->flag_count = i == command->flag_count ? i + 1 : command->flag_count;
}

Verb command_verb(Slice word) {
    Verb verb = VERB_SIMULATE;
    while (verb < VERB_COUNT && !slice_is(word, verbs[verb].name)) {
        verb++;
    }
    return verb;
}

static _Noreturn void refuse_flag(int code, const char *word, Verb verb) {
    if (code == ':') {
        fatal(EXIT_USAGE, "%s needs a value; twobit --help lists what is allowed", word);
    }
    if (optopt >= FIRST_CODE) {
        fatal(EXIT_USAGE, "--%s takes no value", specs[optopt - FIRST_CODE].name);
    }
    char letter[] = {'-', (char)optopt, '\0'};
    fatal(EXIT_USAGE, "unknown flag %s; the flags are%s", optopt != 0 ? letter : excerpt(word),
          allowed_flags(verb < VERB_COUNT ? FOR(verb) : ANY));
}

static void read_game(Command *command, const char *word, const char *other_words) {
    char names[128];
    games_write_names(&WRITER_FOR(names));
    command->game = find_game(slice_of(word));
    if (command->game == NULL) {
        fatal(EXIT_USAGE, "unknown word \"%s\"; the game must be %s%s", excerpt(word), names,
              other_words);
    }
}

// `twobit --daily` needs no game's name.
static void find_daily_game(Command *command) {
    for (const Game *const *game = games; *game != NULL; game++) {
        for (uint8_t i = 0; i < (*game)->mode_count; i++) {
            if ((*game)->modes[i]->is_daily && command->game == NULL) {
                command->game = *game;
                command->verb = command->verb == VERB_MENU ? VERB_PLAY : command->verb;
            }
        }
    }
}

static void read_words(Command *command, char *const *words, int count) {
    command->verb = count > 0 ? VERB_PLAY : VERB_MENU;
    if (count > 0 && command_verb(slice_of(words[0])) < VERB_COUNT) {
        command->verb = command_verb(slice_of(words[0]));
    }
    const char *operand = verbs[command->verb].operand;
    int taken = 2;
    if (command->verb == VERB_PLAY) {
        read_game(
            command, words[0],
            ", and the commands are continue, host, join, serve, replay, scores, level, simulate, "
            "arena and trace");
        taken = 1;
    } else if (count > 1 && command->verb == VERB_CONTINUE &&
               slice_number(slice_of(words[1]), 16, &(uint32_t){0})) {
        command->operand = words[1];
    } else if (count > 1 && (FOR(command->verb) & (WITH_GAME | FOR(VERB_CONTINUE)))) {
        read_game(command, words[1], "");
    } else if (count > 1) {
        command->operand = words[1];
        taken = operand != NULL ? 2 : 1;
    } else if (command_flag(command, "daily") != NULL &&
               (command->verb == VERB_MENU || command->verb == VERB_SIMULATE)) {
        find_daily_game(command);
    }
    if (operand != NULL && command->operand == NULL && command->game == NULL) {
        fatal(EXIT_USAGE, "a word is missing: twobit %s %s", verbs[command->verb].name, operand);
    }
    if (command->verb == VERB_ARENA) {
        command->players = &words[taken];
        command->player_count = count - taken;
    } else if (count > taken) {
        fatal(EXIT_USAGE, "unexpected word \"%s\"; twobit --help lists what is allowed",
              excerpt(words[taken]));
    }
}

// getopt_long sees an optional value only after '=', so a date that follows is taken here.
static const char *value_of(const Spec *spec, int argc, char **argv) {
    if (getopt_options[spec - specs].has_arg == optional_argument && optarg == NULL &&
        optind < argc && isdigit((uint8_t)argv[optind][0])) {
        return argv[optind++];
    }
    return getopt_options[spec - specs].has_arg != no_argument && optarg != NULL ? optarg
                                                                                 : spec->implied;
}

void command_read(Command *command, const Port *port, int argc, char **argv) {
    bool is_given[MAX_FLAGS] = {false};
    *command = (Command){.verb = VERB_MENU};
    Verb first_word =
        argc > 1 ? command_verb(slice_of(argv[1])) : VERB_COUNT; // getopt will move it
    list_specs(port);
    for (int code; (code = getopt_long(argc, argv, ":h", getopt_options, NULL)) != -1;) {
        if (code < FIRST_CODE && code != 'h') {
            refuse_flag(code, argv[optind - 1], first_word);
        }
        const Spec *spec = &specs[code == 'h' ? 0 : code - FIRST_CODE];
        is_given[spec - specs] = true;
        set_flag(command, spec->sets != NULL ? spec->sets : spec->name, value_of(spec, argc, argv));
    }
    if (command_flag(command, "help") != NULL) {
        print_help(port, first_word);
        flush_output();
        exit(EXIT_SUCCESS);
    }
    if (command_flag(command, "version") != NULL) {
        puts("twobit " TWOBIT_VERSION);
        flush_output();
        exit(EXIT_SUCCESS);
    }
    command->arguments = argv;
    command->argument_count = optind;
    read_words(command, &argv[optind], argc - optind);
    for (uint8_t i = 0; i < spec_count; i++) {
        if (is_given[i] && !(specs[i].verbs & FOR(command->verb))) {
            fatal(EXIT_USAGE, "--%s does not go with %s, which takes%s", specs[i].name,
                  optind < argc ? argv[optind] : "the menu (name a game)",
                  allowed_flags(FOR(command->verb)));
        }
    }
}

bool command_needs_screen(const Command *command) {
    static const char *const without[] = {"check", "json", "headless", "list", "bot", "queue"};
    for (size_t i = 0; i < COUNT_OF(without); i++) {
        if (command_flag(command, without[i]) != NULL) {
            return false;
        }
    }
    return FOR(command->verb) & ON_SCREEN;
}

// ## Values
const char *command_flag(const Command *command, const char *name) {
    for (uint8_t i = 0; i < command->flag_count; i++) {
        if (strcmp(command->flags[i].name, name) == 0) {
            return command->flags[i].value;
        }
    }
    return NULL;
}

void command_option(const Command *command, const Option *option, uint16_t *value) {
    const char *text = command_flag(command, option->name);
    if (text != NULL && !option_read(option, slice_of(text), value)) {
        char allowed[128];
        option_write_allowed(option, &WRITER_FOR(allowed));
        fatal(EXIT_USAGE, "--%s must be %s, not \"%s\"", option->name, allowed, excerpt(text));
    }
}

bool command_number(const Command *command, const char *name, uint32_t min, uint32_t max,
                    uint32_t *value) {
    const char *text = command_flag(command, name);
    if (text != NULL &&
        (!slice_number(slice_of(text), 10, value) || *value < min || *value > max)) {
        fatal(EXIT_USAGE, "--%s must be a number from %u to %u, not \"%s\"", name, min, max,
              excerpt(text));
    }
    return text != NULL;
}

const char *program_in(const char *word) {
    static const char prefix[] = "exec:";
    return word != NULL && slice_starts_with(slice_of(word), prefix) ? word + strlen(prefix) : NULL;
}

uint8_t command_player(const char *flag, const char *word, bool may_be_none) {
    const Option *option = may_be_none ? &any_player_option : &player_option;
    uint16_t player = PLAYER_PROGRAM;
    if (program_in(word) != NULL ? slice_trim(slice_of(program_in(word))).length == 0
                                 : !option_read(option, slice_of(word), &player)) {
        char allowed[128];
        option_write_allowed(option, &WRITER_FOR(allowed));
        fatal(EXIT_USAGE, "%s%s must be exec:COMMAND, %s, not \"%s\"", flag != NULL ? "--" : "",
              flag != NULL ? flag : "a player", allowed, excerpt(word));
    }
    return (uint8_t)player;
}

BotTimes command_bot_times(const Command *command) {
    BotTimes times = {command->verb == VERB_JOIN ? REMOTE_MOVE_TIME : DEFAULT_MOVE_TIME,
                      DEFAULT_START_TIME};
    command_number(command, "move-time", 1, MAX_MOVE_TIME, &times.move);
    command_number(command, "start-time", 0, MAX_MOVE_TIME, &times.start);
    return times;
}
