#include "posix/launch.h"

#include <errno.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "posix/bots/bots.h"
#include "posix/files.h"
#include "posix/level_files.h"
#include "posix/messages.h"
#include "posix/net/network.h"
#include "posix/replay_files.h"
#include "posix/settings_file.h"
#include "posix/simulate.h"
#include "posix/storage.h"
#include "posix/trace.h"
#include "store/medium.h"

// What the command names: a game to play, one to continue, or a replay.
static Plan plan;
static uint32_t continued_id;
static const Replay *replay;

// ## twobit scores
static void print_table(const StoredTable *stored, void *count) {
    const Table *table = &stored->table;
    char name[TABLE_NAME_CAPACITY];
    const Mode *mode = scores_mode_of(stored->name);
    if (mode != NULL) {
        Writer *writer = &WRITER_FOR(name);
        write_text(writer, "%s: ", scores_game_of(stored->name)->title);
        scores_write_title(stored->name, writer);
    } else {
        scores_write_name(stored->name, &WRITER_FOR(name));
    }
    printf("%s%s\n", (*(uint32_t *)count)++ > 0 ? "\n" : "", name);
    if (table->wins > 0 || table->losses > 0) {
        printf("  won %u, lost %u\n", table->wins, table->losses);
    }
    if (table->stars > 0) {
        printf("  %u of %d stars\n", table->stars, MAX_STARS);
    }
    if (table->count > 0 && mode != NULL && mode->record_label != NULL) {
        printf("  %s\n", mode->record_label);
    }
    for (uint8_t i = 0; i < table->count; i++) {
        printf("  %d. %s %5u\n", i + 1, table->scores[i].initials, table->scores[i].points);
    }
}

static int print_scores(void) {
    uint32_t count = 0;
    bool is_whole = store_visit_tables(print_table, &count);
    if (count == 0 && is_whole) {
        puts("No scores yet.");
    }
    return is_whole ? EXIT_SUCCESS : EXIT_FAILURE;
}

// ## twobit continue
static bool is_named_by(const Command *command, const Unfinished *unfinished) {
    const char *mode = command_flag(command, "mode");
    uint32_t id;
    return (command->game == NULL || command->game == unfinished->game) &&
           (mode == NULL || slice_is(slice_of(mode), unfinished->mode->name)) &&
           (command->operand == NULL ||
            (slice_number(slice_of(command->operand), 16, &id) && id == unfinished->id));
}

static int print_unfinished(const Command *command) {
    const Unfinished *unfinished;
    for (uint32_t i = 0; (unfinished = store_unfinished_at(i)) != NULL; i++) {
        if (is_named_by(command, unfinished)) {
            Text age = {0};
            store_write_age(i, &age);
            printf("%08x  %s %s; score %s; %s\n", unfinished->id, unfinished->game->title,
                   unfinished->about.chars, unfinished->score.chars, age.chars);
        }
    }
    return EXIT_SUCCESS;
}

// The latest that the command names. Exits if there is none, or it cannot be loaded.
static uint32_t find_unfinished(const Command *command, const Port *port) {
    const Unfinished *unfinished;
    for (uint32_t i = 0; (unfinished = store_unfinished_at(i)) != NULL; i++) {
        if (is_named_by(command, unfinished)) {
            uint32_t id = unfinished->id;
            const char *reason = store_load(id, &port->shelf, &plan);
            if (reason != NULL) {
                fatal(EXIT_FAILURE, "cannot continue %08x: %s", id, reason);
            }
            return id;
        }
    }
    fatal(EXIT_FAILURE, store_unfinished_count() > 0
                            ? "there is no such game to continue; twobit continue --list shows them"
                            : "there is no game to continue");
}

// ## twobit serve
//
// It is another program, so that this one needs neither libssh nor SQLite.
static _Noreturn void run_server(const Command *command) {
    static char name[] = "twobit-serve";
    char **arguments = command->arguments;
    Path own = {""};
    if (realpath("/proc/self/exe", own.text) != NULL ||
        (strchr(arguments[0], '/') != NULL && realpath(arguments[0], own.text) != NULL)) {
        Path beside;
        write_text(&WRITER_FOR(beside.text), "%s/%s", dirname(own.text), name);
        arguments[0] = access(beside.text, X_OK) == 0 ? strdup(beside.text) : name;
    } else {
        arguments[0] = name;
    }
    arguments[command->argument_count] = NULL;
    execvp(arguments[0], arguments);
    if (errno == ENOENT) {
        fatal(EXIT_FAILURE,
              "serving needs the program %s, which is neither beside this one nor on the PATH; "
              "make builds it where libssh, SQLite and utf8proc are installed",
              name);
    }
    fatal(EXIT_FAILURE, "cannot run %s: %s", arguments[0], strerror(errno));
}

// ## Without a screen
//
// A host's bots must not stop the network while they think.
static int host_headless(const Command *command, const Port *port) {
    command_setup(command, &plan.setup);
    bots_allow(&plan.setup, command_bot_times(command), BOTS_PEND);
    if (command_flag(command, "record") != NULL) {
        recording_copy_to(command_flag(command, "record"));
    }
    int status = network_run_headless(command, &plan.setup, port);
    bots_seat(NULL);
    return status == EXIT_SUCCESS && recording_has_failed() ? EXIT_FAILURE : status;
}

// These ignore the user's settings, so that a script gets the same output everywhere.
int launch_without_screen(const Command *command, const Port *port) {
    int status;
    settings_reset(port);
    switch (command->verb) {
    case VERB_SCORES:
        status = print_scores();
        break;
    case VERB_CONTINUE:
        status = print_unfinished(command);
        break;
    case VERB_LEVEL:
        status = command_flag(command, "print") != NULL ? level_print(command->operand)
                                                        : level_report(command->operand);
        break;
    case VERB_TRACE:
        command_setup(command, &plan.setup);
        status = trace(&plan.setup);
        break;
    case VERB_SIMULATE:
        status = simulate(command);
        break;
    case VERB_HOST:
        status = host_headless(command, port);
        break;
    case VERB_SERVE:
        run_server(command);
    case VERB_JOIN:
        status = network_run_bot(command);
        break;
    case VERB_ARENA:
        status = arena(command);
        break;
    default:
        status = command_flag(command, "json") != NULL ? replay_print_json(command->operand)
                                                       : replay_report(command->operand);
    }
    flush_output();
    storage_close();
    return status;
}

// ## On a screen
void launch_prepare(const Command *command, const Port *port, BindKeys *bind) {
    warnings_hold();
    settings_file_load(port, bind);
    for (uint8_t i = 0; i < port->option_count; i++) {
        command_option(command, &port->options[i], &shell.settings.port[i]);
    }
    settings_file_mark();
    if (command->verb == VERB_CONTINUE) {
        continued_id = find_unfinished(command, port);
    } else if (command->game != NULL) {
        plan.campaign = command_setup(command, &plan.setup);
        bots_allow(&plan.setup, command_bot_times(command), BOTS_PEND);
    }
    if (command_flag(command, "record") != NULL) {
        recording_copy_to(command_flag(command, "record"));
    }
    if (command->verb == VERB_REPLAY) {
        replay = replay_load_or_exit(command->operand, &(const GameState *){NULL});
    }
    network_prepare(command, &plan.setup, port);
}

// A campaign goes on from the furthest level, unless --level names one.
static void play(const Command *command) {
    if (IS_CAMPAIGN(plan.setup.mode) &&
        (command_flag(command, "level") == NULL || plan.campaign != NULL)) {
        progress_catch_up(&plan);
    }
    plan.seed_is_fixed = command_flag(command, "seed") != NULL;
    shell_play(&plan);
}

void launch_begin(const Command *command, const Port *port, void (*say)(const char *text),
                  void (*quit)(void)) {
    warnings_show(say);
    shell_open(port);
    network_begin(quit);
    if (command->verb == VERB_REPLAY) {
        shell_watch(replay);
    } else if (command->verb == VERB_CONTINUE) {
        shell_continue(continued_id);
    } else if (command->verb == VERB_PLAY) {
        play(command);
    }
}

int launch_end(int status) {
    bots_seat(NULL);
    warnings_release();
    bool has_failed = !network_end() || recording_has_failed();
    storage_close();
    return status == EXIT_SUCCESS && has_failed ? EXIT_FAILURE : status;
}
