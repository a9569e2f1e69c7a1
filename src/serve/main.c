// # twobit-serve
//
// What `twobit serve` runs: the server that `host` has, with room for thousands, for years on end.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "net/server.h"
#include "posix/clock.h"
#include "posix/messages.h"
#include "posix/net/endpoint.h"
#include "posix/net/headless.h"
#include "posix/net/identity.h"
#include "posix/net/loop.h"
#include "posix/storage.h"
#include "serve/folder.h"
#include "serve/log.h"
#include "serve/registry/database.h"
#include "serve/registry/workers.h"
#include "serve/remove.h"
#include "serve/ssh/visitors.h"
#include "serve/status.h"
#include "serve/user.h"

// For TCP connections, ssh's visitors and files, with some to spare.
enum { OPEN_FILES = 8192 };

static Server server;
static Endpoint endpoint;
static Invitation invitation;
static char code[CODE_CAPACITY];
static char problem[MESSAGE_CAPACITY / 2];

// ## Starting
//
// It is given the flags of `twobit serve`, without that word.
static void read_command(Command *command, int argc, char **argv) {
    static char verb[] = "serve";
    char **arguments = (char **)allocate_zeros((size_t)argc + 2, sizeof *arguments);
    memcpy((void *)&arguments[1], (void *)argv, (size_t)argc * sizeof *arguments);
    arguments[0] = argv[0];
    arguments[1] = verb;
    command_read(command, storage_port(), argc + 1, arguments);
}

// Returns how many links there are files for.
static uint16_t set_file_limit(void) {
    struct rlimit limit;
    getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = limit.rlim_max < OPEN_FILES ? limit.rlim_max : OPEN_FILES;
    setrlimit(RLIMIT_NOFILE, &limit);
    rlim_t links = limit.rlim_cur / (TCP_CONNECTIONS_A_LINK + 1);
    return links < SERVE_LINKS ? (uint16_t)links : SERVE_LINKS;
}

static void choose_code(const Command *command) {
    const char *given = endpoint_given_code(command);
    if (command_flag(command, "public") != NULL) {
        if (given != NULL) {
            fatal(EXIT_USAGE, "--code does not go with --public, which asks for none");
        }
        given = "play";
    }
    if (given != NULL) {
        write_text(&WRITER_FOR(code), "%s", given);
    }
}

static void log_hall(void *context, const char *line) {
    (void)context;
    log_event("%s", line);
}

// A room's word follows the code, which ends the server's link and ssh's user name.
static void write_room_link(void *context, const char *room_word, RoomLink *link) {
    (void)context;
    if (invitation.link.text[0] != '\0') {
        write_text(&WRITER_FOR(link->text), "%s.%s", invitation.link.text, room_word);
        link_encode(link);
    }
    char room_code[CODE_CAPACITY];
    write_text(&WRITER_FOR(room_code), "%s.%s", code, room_word);
    if (!visitors_write_command(&WRITER_FOR(link->command), room_code)) {
        write_text(&WRITER_FOR(link->command), "For twobit join, the code is %s", room_code);
    }
}

static void open_server(void) {
    HallSettings hall = {.random = random_number,
                         .write_link = write_room_link,
                         .log = log_hall,
                         .registry = workers_start(folder_path(DATABASE_NAME).text)};
    server_open_hall(&server, code, &hall, (uint32_t)clock_milliseconds());
}

static bool is_output_the_journal(void) {
    const char *stream = getenv("JOURNAL_STREAM");
    struct stat output = {0};
    char name[64];
    fstat(STDOUT_FILENO, &output);
    snprintf(name, sizeof name, "%ju:%ju", (uintmax_t)output.st_dev, (uintmax_t)output.st_ino);
    return stream != NULL && strcmp(stream, name) == 0;
}

// The invitation holds the code, and systemd's journal is read by many, and kept for long.
static void invite(void) {
    char text[sizeof invitation.link.text + sizeof invitation.lines + 2];
    Path path = folder_path("invitation");
    write_text(&WRITER_FOR(text), "%s\n%s\n", invitation.link.text, invitation.lines);
    bool is_kept = file_replace(path.text, slice_of(text));
    if (!is_output_the_journal()) {
        headless_invite(&invitation);
    } else {
        log_event(is_kept ? "the link is in %s" : "cannot write the link to %s", path.text);
    }
}

// ## Running
static void run(void) {
    do {
        workers_deliver(&server);
        server_service(&server, (uint32_t)clock_milliseconds());
        status_update(&server);
    } while (loop_sleep(server_is_idle(&server)) == 0);
}

int main(int argc, char **argv) {
    Command command;
    EndpointSettings settings = {.capacity = set_file_limit(), .write_status = status_write};
    read_command(&command, argc, argv);
    endpoint_read_flags(&command, &settings);
    choose_code(&command);
    user_choose(&command);
    folder_choose(&command);
    if (command_flag(&command, "remove") != NULL) {
        user_become();
        remove_player(command_flag(&command, "remove"));
        free((void *)command.arguments);
        return EXIT_SUCCESS;
    }

    // Ports are taken first, since a low one needs rights that the server may then give up.
    if (!endpoint_bind(&endpoint, &settings, &WRITER_FOR(problem))) {
        fatal(EXIT_FAILURE, "%s", problem);
    }
    visitors_bind(&command, &endpoint);
    user_become();
    folder_claim();
    if (code[0] == '\0') {
        folder_code(code);
    }
    endpoint_invite(&endpoint, code, &invitation);
    visitors_invite(&endpoint, code, &invitation);
    visitors_open(&visit_limits);

    // From here on there are threads, so nothing may fork.
    loop_open();
    open_server();
    server.listener.code = command_flag(&command, "public") != NULL ? NULL : code;
    server.listener.note_refusal = log_refusal;
    status_update(&server);
    if (!endpoint_start(&endpoint, &server.listener, &WRITER_FOR(problem))) {
        fatal(EXIT_FAILURE, "%s", problem);
    }
    endpoint_watch(&endpoint);
    invite();
    visitors_start(&server.listener);
    log_event("listening on port %u", endpoint.port);
    if (settings.capacity < SERVE_LINKS) {
        log_event("the limit on open files leaves room for only %u links", settings.capacity);
    }

    run();

    server_close(&server);
    visitors_shut();
    endpoint_shut(&endpoint, clock_milliseconds() + PARTING_TIME);
    workers_stop();
    log_event("stopped");
    free((void *)command.arguments);
    return EXIT_SUCCESS;
}
