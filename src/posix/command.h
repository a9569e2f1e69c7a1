// The command line. Its flags follow from the games' and the port's tables of options.
#ifndef POSIX_COMMAND_H
#define POSIX_COMMAND_H

#include "posix/bots/bot.h"
#include "shell/shell.h"

typedef enum {
    VERB_MENU,
    VERB_PLAY,
    VERB_SIMULATE,
    VERB_TRACE,
    VERB_HOST,
    VERB_JOIN,
    VERB_REPLAY,
    VERB_LEVEL,
    VERB_SCORES,
    VERB_CONTINUE,
    VERB_ARENA,
    VERB_SERVE,
    VERB_COUNT
} Verb;

enum { MAX_FLAGS = 96 };

typedef struct {
    const char *name;
    const char *value; // the last one given; "on" or "off" for a switch
} Flag;

typedef struct {
    Verb verb;
    const Game *game;
    const char *operand;  // a file, a host, or an unfinished game's id
    char *const *players; // of the arena
    int player_count;
    char **arguments; // the program's name and its flags, as they were typed
    int argument_count;
    Flag flags[MAX_FLAGS];
    uint8_t flag_count;
} Command;

// Answers --help and --version, and exits on what the command does not take.
void command_read(Command *command, const Port *port, int argc, char **argv);

bool command_needs_screen(const Command *command);

// A flag's value, or NULL if it was not given.
const char *command_flag(const Command *command, const char *name);

// These leave `value` alone if the flag was not given, and exit on a value that is not allowed.
void command_option(const Command *command, const Option *option, uint16_t *value);
bool command_number(const Command *command, const char *name, uint32_t min, uint32_t max,
                    uint32_t *value);

// The kind of player that a word names. `flag` is for the message if it names none, and may be
// NULL.
uint8_t command_player(const char *flag, const char *word, bool may_be_none);

// The command in "exec:COMMAND". It is NULL for any other word, and for NULL.
const char *program_in(const char *word);

// --move-time and --start-time.
BotTimes command_bot_times(const Command *command);

// The game that the flags ask for, validated; on a screen, on top of `shell.settings`. Its seed is
// from the clock unless --seed is given. Returns the campaign if --level names a folder. Exits if
// there is no such game.
const Campaign *command_setup(const Command *command, Setup *setup);

// VERB_COUNT if the word names none.
Verb command_verb(Slice word);
bool command_takes(Verb verb, Slice flag);

// For one verb, or with VERB_COUNT for all.
void print_help(const Port *port, Verb verb);

#endif
