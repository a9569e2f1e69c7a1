// The terminal program: it reads the command line, and joins the shell to the files and the screen.
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "formats/setting_list.h"
#include "formats/viewer.h"
#include "host/command.h"
#include "host/complain.h"
#include "host/level_files.h"
#include "host/replay_files.h"
#include "host/score_file.h"
#include "host/settings_file.h"
#include "host/simulate.h"
#include "host/trace.h"
#include "ports/terminal/online.h"
#include "ports/terminal/terminal.h"

// ## What the shell asks of a port
static const Port port;

static void keep_settings(void) {
    settings_file_save(&port);
}

static void read_table(const Setup *setup, Table *table) {
    StoredTable stored;
    score_file_find(setup, &stored);
    *table = stored.table;
}

static bool keep_outcome(const Setup *setup, const Outcome *outcome) {
    return score_file_add(setup, outcome, recording_text());
}

static void watch_file(Path path) {
    const GameState *last_state;
    Fault fault;
    const Replay *replay = replay_load(path.text, &last_state, &fault);
    if (replay != NULL) {
        viewer_open(replay);
    } else {
        shell_notice("No replay",
                     fault.line == 0 && errno == ENOENT ? "None has been kept" : fault.cause);
    }
}

static void watch_score(const Setup *setup, uint8_t rank) {
    StoredTable stored;
    score_file_find(setup, &stored);
    watch_file(kept_replay_path(stored.replays[rank]));
}

static void watch_last(uint8_t action, const Setup *setup) {
    (void)action;
    (void)setup;
    watch_file(last_replay_path());
}

static const Port port = {
    .options = terminal_options,
    .option_count = TERMINAL_OPTIONS,
    .actions = (const char *const[]){"Last replay"},
    .action_count = 1,
    .act = watch_last,
    .fresh_seed = seed_from_clock,
    .keep_settings = keep_settings,
    .read_table = read_table,
    .keep_outcome = keep_outcome,
    .user_level = user_level,
    .record_start = recording_start,
    .record_step = recording_step,
    .record_end = recording_end,
    .watch = watch_score,
};

// ## Commands with a screen
//
// Whatever can be refused is refused first, while a message still stays on the screen.
static int run_on_screen(const Command *command) {
    Setup setup;
    const Replay *replay = NULL;
    settings_file_load(&port, terminal_bind);
    for (uint8_t i = 0; i < TERMINAL_OPTIONS; i++) {
        command_option(command, &terminal_options[i], &shell_settings.port[i]);
    }
    settings_file_mark(&port);
    if (command->game != NULL) {
        command_setup(command, &setup);
    }
    if (command_flag(command, "record") != NULL) {
        recording_copy_to(command_flag(command, "record"));
    }
    if (command->verb == VERB_REPLAY) {
        replay = replay_load_or_give_up(command->operand, &(const GameState *){NULL});
    }
    bool is_online = command->verb == VERB_HOST || command->verb == VERB_JOIN;
    if (is_online) {
        online_prepare(command, &setup);
    }
    char why[MESSAGE_CAPACITY];
    if (!terminal_open(why, sizeof why)) {
        give_up(EXIT_FAILURE, "%s", why);
    }

    divert_warnings(terminal_say);
    shell_open(&port);
    if (is_online) {
        online_begin();
    } else if (replay != NULL) {
        viewer_open(replay);
    } else if (command->game != NULL) {
        shell_play(&setup, command_flag(command, "seed") != NULL);
    }
    int status = terminal_run();
    bool has_failed = is_online && !online_end();
    divert_warnings(NULL);
    return has_failed ? EXIT_FAILURE : status;
}

// ## Commands without one
//
// They ignore the user's settings, so that a script gets the same output everywhere.
static int run(const Command *command) {
    Setup setup;
    uint32_t game_count = 1;
    settings_reset(&port);
    switch (command->verb) {
    case VERB_SCORES:
        return score_file_report();
    case VERB_LEVEL:
        return level_report(command->operand);
    case VERB_TRACE:
        command_setup(command, &setup);
        return trace(&setup);
    case VERB_SIMULATE:
        command_setup(command, &setup);
        command_number(command, "games", 1, UINT32_MAX, &game_count);
        return simulate(&setup, game_count);
    default:
        return command_flag(command, "check") != NULL ? replay_report(command->operand)
                                                      : run_on_screen(command);
    }
}

int main(int argc, char **argv) {
    Command command;
    command_read(&command, &port, argc, argv);
    int status = run(&command);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        give_up(EXIT_FAILURE, "cannot write to standard output: %s", strerror(errno));
    }
    return status;
}
