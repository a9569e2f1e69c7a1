// The command line. Its flags follow from the games' and the port's tables of options.
#ifndef HOST_COMMAND_H
#define HOST_COMMAND_H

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
    const char *operand; // a file, or a host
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
bool command_number(const Command *command, const char *name, uint32_t least, uint32_t most,
                    uint32_t *value);

// The game that the flags ask for, on top of `shell_settings`, settled. Its seed is from the clock
// unless --seed is given. Exits if there is no such game.
void command_setup(const Command *command, Setup *setup);

uint32_t seed_from_clock(void);
void print_help(const Port *port);

#endif
