#include "posix/net/network.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "posix/clock.h"
#include "posix/messages.h"
#include "posix/net/dialer.h"
#include "posix/net/headless.h"
#include "posix/net/keep_level.h"
#include "shell/online/online.h"

// How long the last packets may take, in milliseconds.
enum { PARTING_TIME = 1500 };

static const Port *port;
static void (*quit_if_refused)(void);
static Call first_call; // the command line's
static char code[CODE_CAPACITY];
static char name[NAME_CAPACITY];
static Invitation invitation;
static char problem[MESSAGE_CAPACITY / 2];
static char failure[MESSAGE_CAPACITY / 2];

// ## Hosting and joining
static ServerSettings server_settings(void) {
    code_make_up(code);
    return (ServerSettings){.port = DEFAULT_PORT,
                            .host = {.code = code,
                                     .players = 2,
                                     .secret = secret_number,
                                     .recall = settings_recall,
                                     .seat_programs = port->seat_programs}};
}

static void call_own_host(Call *call) {
    call->transport = server_own_link();
    call->code = code;
    call->name = name;
    call->link = invitation.link[0] != '\0' ? invitation.link : NULL;
    call->invitation = invitation.lines;
}

// The menus' players stay at home: every seat is open. So is any port, if the usual one is taken.
static const char *host_from_menu(const Setup *chosen, Call *call) {
    ServerSettings settings = server_settings();
    Setup setup = *chosen;
    if (!room_can_play(chosen->mode)) {
        uint8_t index = 0;
        while (room_game_at(index, &setup) && setup.game != chosen->game) {
            index++;
        }
        if (setup.game != chosen->game || !room_can_play(setup.mode)) {
            return "This game is for one player";
        }
        settings_recall(&setup);
    }
    settings.host.players = setup_seats(&setup);
    memset(setup.players, PLAYER_NONE, sizeof setup.players);
    memset((void *)setup.names, 0, sizeof setup.names);
    setup.seed = port->fresh_seed();
    if (!server_open(&setup, &settings, &invitation, &WRITER_FOR(problem))) {
        settings.port = 0;
        if (!server_open(&setup, &settings, &invitation, &WRITER_FOR(problem))) {
            return problem;
        }
    }
    call_own_host(call);
    return NULL;
}

// A link brings its own code.
static const char *read_invitation(const char *text, const char *typed_code, Address *address) {
    if (!address_read(address, text, &WRITER_FOR(problem))) {
        return problem;
    }
    Writer writer = WRITER_FOR(code);
    Slice typed = slice_trim(slice_of(typed_code));
    code[0] = '\0';
    write_text(&writer, "%S", typed.length > 0 ? typed : slice_of(address->code));
    return code_is_valid(code) && !writer_overflowed(&writer)
               ? NULL
               : "--code must give the host's word: 1 to 32 letters, digits or dashes";
}

static const char *join(const char *text, const char *typed_code, Call *call) {
    Address address;
    const char *reason = read_invitation(text, typed_code, &address);
    if (reason != NULL) {
        return reason == problem ? problem : "The code is a word of letters, digits or dashes";
    }
    call->transport = dialer_open(&address, &WRITER_FOR(problem));
    call->code = code;
    call->name = name;
    call->address = text;
    return call->transport != NULL ? NULL : problem;
}

static void hang_up(const char *reason, bool was_admitted) {
    int64_t deadline = clock_milliseconds() + PARTING_TIME;
    server_shut(deadline);
    dialer_shut(deadline);
    snprintf(failure, sizeof failure, "%s", reason != NULL ? reason : "");
    if (reason != NULL && !was_admitted && quit_if_refused != NULL) {
        quit_if_refused();
    }
    quit_if_refused = NULL;
}

static void remember(uint32_t token, const char *new_name) {
    (void)token;
    name[0] = '\0';
    write_text(&WRITER_FOR(name), "%s", new_name);
}

static uint32_t milliseconds(void) {
    return (uint32_t)clock_milliseconds();
}

// ## The command line
static void read_name(const Command *command) {
    const char *given = command_flag(command, "name");
    const char *login = getenv("USER");
    if (given != NULL && strlen(given) >= NAME_CAPACITY) {
        fatal(EXIT_USAGE, "--name takes at most %d bytes", NAME_CAPACITY - 1);
    }
    given = given != NULL ? given : login;
    write_text(&WRITER_FOR(name), "%S", slice_of(given != NULL ? given : "Player"));
}

static const char *read_url(const Command *command) {
    const char *url = command_flag(command, "url");
    Address address;
    if (url != NULL && (strncmp(url, "http", 4) != 0 || strchr(url, '#') != NULL ||
                        strlen(url) + sizeof "#join=" + CODE_CAPACITY > TEXT_CAPACITY ||
                        !address_read(&address, url, &WRITER_FOR(problem)) || !address.is_url)) {
        fatal(EXIT_USAGE, "--url must be a short http or https address, with no # in it");
    }
    return url;
}

static void open_server(const Command *command, const Setup *setup, bool is_headless) {
    ServerSettings settings = server_settings();
    const char *given_code = command_flag(command, "code");
    uint32_t number = DEFAULT_PORT;
    uint32_t players = 2;
    if (!room_can_play(setup->mode)) {
        fatal(EXIT_USAGE, "%s mode is for one player; host a mode for two", setup->mode->name);
    }
    if (given_code != NULL && !code_is_valid(given_code)) {
        fatal(EXIT_USAGE, "--code must be a word of 1 to 32 letters, digits or dashes");
    }
    if (given_code != NULL) {
        write_text(&WRITER_FOR(code), "%s", given_code);
    }
    command_number(command, "port", 0, UINT16_MAX, &number);
    command_number(command, "players", 2, MAX_SEATS, &players);
    settings.bind = command_flag(command, "bind");
    settings.port = (uint16_t)number;
    settings.url = read_url(command);
    settings.host.players = (uint8_t)players;
    if (is_headless) {
        settings.host.recorder = (Recorder){port->storage->recording, port->storage->save_replay};
        settings.host.log = headless_log;
    }
    if (!server_open(setup, &settings, &invitation, &WRITER_FOR(problem))) {
        fatal(EXIT_FAILURE, "%s", problem);
    }
}

static void open_dialer(const Command *command) {
    const char *given_code = command_flag(command, "code");
    Address address;
    given_code = given_code != NULL ? given_code : "";
    const char *reason = read_invitation(command->operand, given_code, &address);
    if (reason != NULL) {
        fatal(EXIT_USAGE, "%s", reason);
    }
    if (join(command->operand, given_code, &first_call) != NULL) {
        fatal(EXIT_FAILURE, "%s", problem);
    }
}

void network_prepare(const Command *command, const Setup *setup, const Port *shell_port) {
    static const Network network = {milliseconds, host_from_menu, join,
                                    hang_up,      remember,       keep_level};
    const char *watch = command_flag(command, "watch");
    port = shell_port;
    online_use(&network);
    read_name(command);
    first_call.only_watches = watch != NULL && strcmp(watch, "on") == 0;
    if (command->verb == VERB_HOST) {
        open_server(command, setup, false);
        call_own_host(&first_call);
        first_call.only_watches |=
            setup->players[0] != PLAYER_HUMAN; // the host's seat is given away
    } else if (command->verb == VERB_JOIN) {
        open_dialer(command);
    }
}

void network_begin(void (*quit)(void)) {
    if (first_call.transport != NULL) {
        online_enter(&first_call);
        quit_if_refused = quit;
    }
}

bool network_end(void) {
    bool has_failed = failure[0] != '\0' && first_call.transport != NULL;
    if (has_failed) {
        warning("%s", failure);
    }
    return !has_failed;
}

int network_run_headless(const Command *command, const Setup *setup, const Port *shell_port) {
    port = shell_port;
    open_server(command, setup, true);
    int status = headless_run(&invitation);
    server_shut(clock_milliseconds() + PARTING_TIME);
    return status;
}
