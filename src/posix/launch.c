#include "posix/launch.h"

#include <stdlib.h>

#include "posix/bots/arena.h"
#include "posix/bots/bots.h"
#include "posix/level_files.h"
#include "posix/messages.h"
#include "posix/net/network.h"
#include "posix/replay_files.h"
#include "posix/score_file.h"
#include "posix/settings_file.h"
#include "posix/simulate.h"
#include "posix/suspended_files.h"
#include "posix/trace.h"

static Setup setup;
static const Campaign *campaign;
static const Replay *replay;

// A host's bots must not stop the network while they think.
static int host_headless(const Command *command, const Port *port) {
    command_setup(command, &setup);
    bots_allow(&setup, command_move_time(command), BOTS_PEND);
    if (command_flag(command, "record") != NULL) {
        recording_copy_to(command_flag(command, "record"));
    }
    int status = network_run_headless(command, &setup, port);
    bots_seat(NULL);
    return status == EXIT_SUCCESS && recording_has_failed() ? EXIT_FAILURE : status;
}

// These ignore the user's settings, so that a script gets the same output everywhere.
int launch_without_screen(const Command *command, const Port *port) {
    int status;
    settings_reset(port);
    switch (command->verb) {
    case VERB_SCORES:
        status = score_file_report();
        break;
    case VERB_LEVEL:
        status = level_report(command->operand);
        break;
    case VERB_TRACE:
        command_setup(command, &setup);
        status = trace(&setup);
        break;
    case VERB_SIMULATE:
        status = simulate(command);
        break;
    case VERB_HOST:
        status = host_headless(command, port);
        break;
    case VERB_ARENA:
        status = arena(command);
        break;
    default:
        status = replay_report(command->operand);
    }
    flush_output();
    return status;
}

const Setup *launch_prepare(const Command *command, const Port *port, BindKeys *bind) {
    warnings_hold();
    settings_file_load(port, bind);
    for (uint8_t i = 0; i < port->option_count; i++) {
        command_option(command, &port->options[i], &shell.settings.port[i]);
    }
    settings_file_mark();
    if (command->verb == VERB_CONTINUE) {
        suspended_find_latest(command->game, command_flag(command, "mode"), &setup);
    } else if (command->game != NULL) {
        campaign = command_setup(command, &setup);
        bots_allow(&setup, command_move_time(command), BOTS_PEND);
    }
    if (command_flag(command, "record") != NULL) {
        recording_copy_to(command_flag(command, "record"));
    }
    if (command->verb == VERB_REPLAY) {
        replay = replay_load_or_exit(command->operand, &(const GameState *){NULL});
    }
    network_prepare(command, &setup, port);
    return &setup;
}

// A campaign goes on from the furthest level, unless --level names one. Older rules have no stars.
static void go_to_furthest_level(const Command *command) {
    const Mode *mode = setup.mode;
    if (mode->level_name == NULL || mode != setup.game->modes[mode_index_of(setup.game, mode)] ||
        (command_flag(command, "level") != NULL && campaign == NULL)) {
        return;
    }
    Setup furthest = setup;
    furthest.values[0] = shell_furthest_level(&setup, campaign);
    furthest.level = campaign != NULL ? campaign->levels[furthest.values[0] - 1] : NULL;
    if (setup_validate(&furthest) == NULL) {
        setup = furthest;
    }
}

void launch_begin(const Command *command, const Port *port, void (*say)(const char *text),
                  void (*quit)(void)) {
    warnings_show(say);
    shell_open(port);
    network_begin(quit);
    if (command->verb == VERB_REPLAY) {
        shell_watch(replay);
    } else if (command->verb == VERB_CONTINUE) {
        shell_continue(setup.game, setup.game->modes[mode_index_of(setup.game, setup.mode)]);
    } else if (command->verb == VERB_PLAY) {
        go_to_furthest_level(command);
        shell_play(&setup, campaign, command_flag(command, "seed") != NULL);
    }
}

int launch_end(int status) {
    bots_seat(NULL);
    warnings_release();
    bool has_failed = !network_end() || recording_has_failed();
    return status == EXIT_SUCCESS && has_failed ? EXIT_FAILURE : status;
}
