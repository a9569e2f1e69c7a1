#include "posix/net/network.h"

#include <ctype.h>
#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "posix/bots/remote.h"
#include "posix/clock.h"
#include "posix/files.h"
#include "posix/messages.h"
#include "posix/net/connector.h"
#include "posix/net/headless.h"
#include "posix/net/identity.h"
#include "posix/net/results.h"
#include "shell/online/online.h"

// The program is in at most one room, as its host or as a guest.
static struct {
    const Port *port;
    Hosting *hosting;     // or NULL
    Transport *connector; // or NULL
    bool is_headless;
    const char *results; // the file that they go to, or NULL
    char lost_result[MESSAGE_CAPACITY / 2];
    void (*quit_if_refused)(void);
    JoinSettings first; // the command line's
    char code[CODE_CAPACITY];
    char name[NAME_CAPACITY];
    Invitation invitation;
    char problem[MESSAGE_CAPACITY / 2];
    char failure[MESSAGE_CAPACITY / 2];
} net;

// ## What the room asks of the program
static void recall(void *context, Setup *setup) {
    (void)context;
    settings_recall(setup);
}

static const Level *level_at(void *context, const Game *game, uint8_t number) {
    const Port *port = context;
    return settings_level_at(&port->shelf, game, number);
}

static void report(void *context, const Match *finished, uint8_t stand_ins) {
    char line[4 * NOTICE_CAPACITY] = "";
    if (net.is_headless) {
        result_write_line(finished, stand_ins, &WRITER_FOR(line));
        headless_log(context, line);
    }
    const char *why = net.results != NULL ? results_add(net.results, finished, stand_ins) : NULL;
    if (why != NULL) {
        write_text(&WRITER_FOR(net.lost_result), "a result is missing from %s: %s", net.results,
                   why);
        headless_log(context, net.is_headless ? net.lost_result : "");
    }
}

static void seat_programs(void *context, Match *match) {
    const Port *port = context;
    if (port->seat_programs != NULL) {
        port->seat_programs(match);
    }
}

// ## Hosting and joining
// The guest who leads a headless room is not offered the host's own levels.
static HostingSettings hosting_settings(void) {
    code_make_up(net.code, SHORT_CODE_SYLLABLES);
    return (HostingSettings){
        .endpoint = {.port = DEFAULT_PORT, .capacity = HOST_LINKS},
        .code = net.code,
        .room = {.players = 2,
                 .chance = (uint8_t)random_number(),
                 .hooks = {(void *)net.port, recall, net.is_headless ? NULL : level_at,
                           seat_programs, net.is_headless ? headless_log : NULL, report, NULL}}};
}

static bool open_hosting(const Setup *setup, const HostingSettings *settings) {
    net.hosting = hosting_open(setup, settings, &net.invitation, &WRITER_FOR(net.problem));
    return net.hosting != NULL;
}

static void join_own_server(JoinSettings *joining) {
    joining->transport = hosting_own_link(net.hosting);
    joining->code = net.code;
    joining->name = net.name;
    joining->identity = identity_for_one_run();
    joining->invitation = net.invitation.lines;
}

// The menus' players stay at home: every seat is open. So is any port, if the usual one is taken.
static const char *host_from_menu(const Setup *chosen, JoinSettings *joining) {
    HostingSettings settings = hosting_settings();
    Setup setup = *chosen;
    if (!room_can_play(chosen->mode)) {
        if (!room_first_game_of(game_index_of(chosen->game), &setup)) {
            return "This game is for one player";
        }
        settings_recall(&setup);
    }
    settings.room.players = setup_seats(&setup);
    memset(setup.players, PLAYER_NONE, sizeof setup.players);
    memset((void *)setup.names, 0, sizeof setup.names);
    setup.seed = net.port->fresh_seed();
    if (!open_hosting(&setup, &settings)) {
        settings.endpoint.port = 0;
        if (!open_hosting(&setup, &settings)) {
            return net.problem;
        }
    }
    join_own_server(joining);
    return NULL;
}

// A link brings its own code.
static const char *read_invitation(const char *text, const char *typed_code, Address *address) {
    if (!address_read(address, text, &WRITER_FOR(net.problem))) {
        return net.problem;
    }
    Writer writer = WRITER_FOR(net.code);
    Slice typed = slice_trim(slice_of(typed_code));
    net.code[0] = '\0';
    write_text(&writer, "%S", typed.length > 0 ? typed : slice_of(address->code));
    return code_may_be_shown(net.code) && !writer_overflowed(&writer)
               ? NULL
               : "--code must give the host's word: 1 to 32 letters, digits or dashes";
}

static const char *join(const char *text, const char *typed_code, JoinSettings *joining) {
    Address address;
    const char *reason = read_invitation(text, typed_code, &address);
    if (reason != NULL) {
        return reason == net.problem ? net.problem
                                     : "The code is a word of letters, digits or dashes";
    }
    joining->transport = net.connector = connector_open(&address, &WRITER_FOR(net.problem));
    joining->code = net.code;
    joining->name = net.name;
    joining->identity = identity_for_host(address.host);
    joining->address = text;
    return joining->transport != NULL ? NULL : net.problem;
}

static void disconnect(const char *reason, bool was_admitted) {
    int64_t deadline = clock_milliseconds() + PARTING_TIME;
    hosting_shut(net.hosting, deadline);
    connector_shut(net.connector, deadline);
    net.hosting = NULL;
    net.connector = NULL;
    snprintf(net.failure, sizeof net.failure, "%s", reason != NULL ? reason : "");
    if (reason != NULL && !was_admitted && net.quit_if_refused != NULL) {
        net.quit_if_refused();
    }
    net.quit_if_refused = NULL;
}

static void remember(const char *new_name) {
    net.name[0] = '\0';
    write_text(&WRITER_FOR(net.name), "%s", new_name);
}

static uint32_t milliseconds(void) {
    return (uint32_t)clock_milliseconds();
}

// ## Keeping the host's level
//
// The host chose the level's name, so only its letters and digits reach the file's. The checksum
// keeps two levels of one name apart.
static void write_file_name(const Level *level, Writer *writer) {
    for (size_t i = 0; level->name[i] != '\0' && i < 32; i++) {
        unsigned char c = (unsigned char)level->name[i];
        if (c < 0x80 && isalnum(c)) {
            write_text(writer, "%c", tolower(c));
        }
    }
    write_text(writer, "%s%x.nsnake", writer->length > 0 ? "-" : "", level_checksum(level));
}

static const char *keep_level(const Level *level) {
    static char words[160];
    char file_name[64];
    char in_folder[80];
    write_file_name(level, &WRITER_FOR(file_name));
    snprintf(in_folder, sizeof in_folder, "levels/%s", file_name);
    Path path = data_path(in_folder);
    char text[LEVEL_TEXT_CAPACITY];
    Writer writer = WRITER_FOR(text);
    level_write(level, &writer);
    if (access(path.text, F_OK) == 0 ||
        (file_make_folders(path.text) && file_replace(path.text, writer_text(&writer)))) {
        snprintf(words, sizeof words, "Kept as %s", file_name);
    } else {
        snprintf(words, sizeof words, "Cannot keep it: %s", strerror(errno));
    }
    return words;
}

// ## The command line
static void read_name(const Command *command) {
    const char *given = command_flag(command, "name");
    const char *login = getenv("USER");
    if (given != NULL && strlen(given) >= NAME_CAPACITY) {
        fatal(EXIT_USAGE, "--name takes at most %d bytes", NAME_CAPACITY - 1);
    }
    given = given != NULL ? given : login;
    write_text(&WRITER_FOR(net.name), "%S", slice_of(given != NULL ? given : "Player"));
}

static void open_server(const Command *command, const Setup *setup) {
    HostingSettings settings = hosting_settings();
    const char *given_code = endpoint_given_code(command);
    uint32_t players = 2;
    uint16_t order = ORDER_ROTATE;
    if (!room_can_play(setup->mode)) {
        fatal(EXIT_USAGE, "%s mode is for one player; host a mode for two", setup->mode->name);
    }
    if (given_code != NULL) {
        write_text(&WRITER_FOR(net.code), "%s", given_code);
    }
    endpoint_read_flags(command, &settings.endpoint);
    bool takes_place = net.first.only_watches; // a host who watches is one of the twenty
    command_number(command, "players", 2, takes_place ? MAX_MEMBERS - 1 : MAX_MEMBERS, &players);
    command_option(command, &order_option, &order);
    settings.room.players = (uint8_t)players;
    settings.room.order = (uint8_t)order;
    if (net.is_headless) {
        settings.room.recorder = online_recorder();
    }
    net.results = command_flag(command, "results");
    const char *refusal = net.results != NULL ? results_check(net.results) : NULL;
    if (refusal != NULL) {
        fatal(EXIT_FAILURE, "cannot keep results in %s: %s", net.results, refusal);
    }
    if (!open_hosting(setup, &settings)) {
        fatal(EXIT_FAILURE, "%s", net.problem);
    }
}

static void open_connector(const Command *command) {
    const char *given_code = command_flag(command, "code");
    Address address;
    given_code = given_code != NULL ? given_code : "";
    const char *reason = read_invitation(command->operand, given_code, &address);
    if (reason != NULL) {
        fatal(EXIT_USAGE, "%s", reason);
    }
    if (join(command->operand, given_code, &net.first) != NULL) {
        fatal(EXIT_FAILURE, "%s", net.problem);
    }
}

void network_prepare(const Command *command, const Setup *setup, const Port *shell_port) {
    static const Network network = {.milliseconds = milliseconds,
                                    .host = host_from_menu,
                                    .join = join,
                                    .disconnect = disconnect,
                                    .remember = remember,
                                    .keep_level = keep_level};
    const char *watch = command_flag(command, "watch");
    net.port = shell_port;
    online_use(&network);
    read_name(command);
    net.first.is_name_given = command_flag(command, "name") != NULL;
    net.first.only_watches = watch != NULL && strcmp(watch, "on") == 0;
    if (command->verb == VERB_HOST) {
        open_server(command, setup);
        join_own_server(&net.first);
        net.first.only_watches |=
            setup->players[0] != PLAYER_HUMAN; // the host's seat is given away
    } else if (command->verb == VERB_JOIN) {
        open_connector(command);
    }
}

void network_begin(void (*quit)(void)) {
    if (net.first.transport != NULL) {
        online_enter(&net.first);
        net.quit_if_refused = quit;
    }
}

void network_send_entries(void) {
    int64_t deadline = clock_milliseconds() + PARTING_TIME;
    while (online_is_sending() && online_keep_up() && clock_milliseconds() < deadline) {
        poll(NULL, 0, 5);
    }
}

bool network_end(void) {
    network_send_entries();
    online_disconnect();
    bool has_failed = net.failure[0] != '\0' && net.first.transport != NULL;
    if (has_failed) {
        warning("%s", net.failure);
    }
    if (net.lost_result[0] != '\0') {
        warning("%s", net.lost_result);
    }
    return !has_failed && net.lost_result[0] == '\0';
}

int network_run_headless(const Command *command, const Setup *setup, const Port *shell_port) {
    net.port = shell_port;
    net.is_headless = true;
    open_server(command, setup);
    int status = headless_run(net.hosting, &net.invitation);
    hosting_shut(net.hosting, clock_milliseconds() + PARTING_TIME);
    return status;
}

int network_run_bot(const Command *command) {
    remote_check_flags(command);
    read_name(command);
    if (command_flag(command, "name") == NULL) {
        char login[NAME_CAPACITY - sizeof "-bot" + 1];
        write_text(&WRITER_FOR(login), "%s", net.name);
        write_text(&WRITER_FOR(net.name), "%s-bot", login);
    }
    open_connector(command);
    int status = remote_run(
        command, (ClientSettings){net.connector, net.code, net.name,
                                  .identity = identity_of_bot(&net.first.identity, net.name)});
    connector_shut(net.connector, clock_milliseconds() + PARTING_TIME);
    return status;
}
