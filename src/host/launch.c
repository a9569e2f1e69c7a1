#include "host/launch.h"

#include <stdlib.h>

#include "formats/viewer.h"
#include "host/level_files.h"
#include "host/messages.h"
#include "host/replay_files.h"
#include "host/score_file.h"
#include "host/settings_file.h"
#include "host/simulate.h"
#include "host/trace.h"

static Setup setup;
static const Replay *replay;

// These ignore the user's settings, so that a script gets the same output everywhere.
int launch_without_screen(const Command *command, const Port *port) {
    uint32_t game_count = 1;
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
        command_setup(command, &setup);
        command_number(command, "games", 1, UINT32_MAX, &game_count);
        status = simulate(&setup, game_count);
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
        command_option(command, &port->options[i], &shell_settings.port[i]);
    }
    settings_file_mark();
    if (command->game != NULL) {
        command_setup(command, &setup);
    }
    if (command_flag(command, "record") != NULL) {
        recording_copy_to(command_flag(command, "record"));
    }
    if (command->verb == VERB_REPLAY) {
        replay = replay_load_or_exit(command->operand, &(const GameState *){NULL});
    }
    return &setup;
}

void launch_begin(const Command *command, const Port *port, void (*say)(const char *text)) {
    warnings_show(say);
    shell_open(port);
    if (command->verb == VERB_REPLAY) {
        viewer_open(replay);
    } else if (command->verb == VERB_PLAY) {
        shell_play(&setup, command_flag(command, "seed") != NULL);
    }
}

int launch_end(int status) {
    warnings_release();
    return status == EXIT_SUCCESS && recording_has_failed() ? EXIT_FAILURE : status;
}
