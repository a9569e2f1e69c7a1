// A real `twobit serve` on loopback, with visitors in rooms of four, each by OpenSSH's client.
// Usage: ssh VISITORS GAME [SECONDS]
//
// Each room is opened and watched by a client in this process, which calls the next match.
#include <fcntl.h>
#include <signal.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "net/client.h"
#include "net/room.h"
#include "posix/clock.h"
#include "posix/net/udp.h"
#include "support/sandbox.h"

#define FRAME (FRAME_MICROSECONDS * INT64_C(1000))

enum { MAX_VISITORS = 256, TCP_AND_IP = 52, FRAMES_A_KEY = 30 };

typedef struct {
    Udp udp;
    uint32_t matches, started;
    Client client;
    Match shown;
    int keys[MAX_SEATS], screens[MAX_SEATS], visitor_count; // pipes
    char name[NAME_CAPACITY];
    bool has_asked;
} Watcher;

static Watcher watchers[MAX_VISITORS / MAX_SEATS];
static int room_count;
static const char *game_name;
static pid_t server;
static long frames, frames_in_play, screen_bytes;

// ## The server
static int port_after(const char *words) {
    const char *line = NULL;
    for (int tries = 0; (line = strstr(contents(at_home("log"), NULL), words)) == NULL; tries++) {
        EXPECT(tries < 1000, "no server: %s", contents(at_home("log"), NULL));
        usleep(10000);
    }
    return (int)strtol(line + strlen(words), NULL, 10);
}

static void start_server(void) {
    run("chmod 755 .");
    server = start_child();
    if (server == 0) {
        execl("/bin/sh", "sh", "-c",
              "exec $ROOT/" BUILD "/twobit serve --bind 127.0.0.1 --port 0 --ssh-port 0 --code abc "
              "--data $HOME/arcade $(test $(id -u) = 0 && echo --user nobody) >$HOME/log 2>&1",
              NULL);
        _exit(127);
    }
}

// ## Rooms
static void connect_watcher(Watcher *watcher) {
    int number = (int)(watcher - watchers);
    snprintf(watcher->name, sizeof watcher->name, "Watcher%d", number);
    assert_true(udp_prepare_to_connect(&watcher->udp, htonl(INADDR_LOOPBACK),
                                       port_after("listening on port ")));
    client_connect(&watcher->client,
                   &(ClientSettings){&watcher->udp.transport, "abc", watcher->name, {{1, number}}},
                   clock_milliseconds());
}

static void open_room(Watcher *watcher) {
    Setup setup;
    uint8_t game = 0;
    while (room_game_at(game, &setup) &&
           (strcmp(setup.game->name, game_name) != 0 || setup.mode->max_seats < MAX_SEATS)) {
        game++;
    }
    client_request(&watcher->client, (Request){REQUEST_NEW_ROOM, game | MAX_SEATS << 8, true});
    client_request(&watcher->client, (Request){REQUEST_PLAY, false});
    watcher->has_asked = true;
}

// With no terminal of its own, ssh tells of none, and the window is 80x24.
static void add_visitor(Watcher *watcher) {
    int keys[2];
    int screen[2];
    char command[512];
    snprintf(command, sizeof command,
             "exec ssh -F /dev/null -o UserKnownHostsFile=/dev/null -o StrictHostKeyChecking=no "
             "-o PubkeyAuthentication=no -qtt -p %d abc%s@127.0.0.1 2>&1",
             port_after("ssh on port "), strrchr(watcher->client.link.text, '.'));
    EXPECT(pipe2(keys, O_CLOEXEC) == 0 && pipe2(screen, O_CLOEXEC | O_NONBLOCK) == 0, "no pipe");
    if (start_child() == 0) {
        dup2(keys[0], STDIN_FILENO);
        dup2(screen[1], STDOUT_FILENO);
        execl("/bin/sh", "sh", "-c", command, NULL);
        _exit(127);
    }
    close(keys[0]);
    close(screen[1]);
    watcher->keys[watcher->visitor_count] = keys[1];
    watcher->screens[watcher->visitor_count++] = screen[0];
}

// Twice a second: a snake goes round in a square, and a paddle to and fro.
static void play_keys(const Watcher *watcher, int seat, long turn) {
    static char screen[1 << 16];
    ssize_t count = read(watcher->screens[seat], screen, sizeof screen);
    EXPECT(count != 0, "a visitor has gone: %s", contents(at_home("log"), NULL));
    screen_bytes += count > 0 ? count : 0;
    if (watcher->client.is_playing) {
        assert_int_equal(write(watcher->keys[seat], &"wdsa"[turn % 4], 1), 1);
    }
}

static void run_frame(Watcher *watcher) {
    Client *client = &watcher->client;
    client_service(client, clock_milliseconds());
    if (client->matches != watcher->matches) {
        watcher->matches = client->matches;
        match_start(&watcher->shown, client_setup(client));
    }
    if (client->is_playing) {
        client_frame(client, &watcher->shown, (Buttons){0});
        frames_in_play += watcher->shown.phase == MATCH_RUNNING;
    } else if (client->halls > 0 && !watcher->has_asked) {
        open_room(watcher);
    } else if (client->roster.phase == ROOM_OVER && watcher->started != client->matches) {
        watcher->started = client->matches;
        client_request(client, (Request){REQUEST_START});
    }
    for (int seat = 0; seat < watcher->visitor_count; seat++) {
        long own = frames + 7 * (MAX_SEATS * (watcher - watchers) + seat);
        if (own % FRAMES_A_KEY == 0) {
            play_keys(watcher, seat, own / FRAMES_A_KEY);
        }
    }
}

static void run_for(Time duration) {
    for (Time end = time_now() + duration, due = time_now(); due < end; due += FRAME, frames++) {
        Time left = due - time_now();
        usleep(left > 0 ? left / 1000 : 0);
        for (int i = 0; i < room_count; i++) {
            run_frame(&watchers[i]);
        }
    }
}

static void fill_rooms(void) {
    for (Watcher *watcher = watchers; watcher < watchers + room_count; watcher++) {
        for (int tries = 0; watcher->client.roster.entry_count <= MAX_SEATS; tries++) {
            EXPECT(tries < 1000, "a room never filled: %s", contents(at_home("log"), NULL));
            while (watcher->client.link.text[0] != '\0' && watcher->visitor_count < MAX_SEATS) {
                add_visitor(watcher);
            }
            run_for(2 * FRAME);
        }
    }
}

// ## Measuring
typedef struct {
    double server, visitors; // seconds of CPU
    double sent, received;   // bytes on the wire
} Totals;

#define VISITORS "$(pgrep -P $(pgrep -P %d))"

static double number_from(const Run *result) {
    return strtod(result->out, NULL);
}

static double bytes_on_the_wire(const char *bytes, const char *segments) {
    return number_from(
        run("ss -Htin 'sport = :%d' | tr ' ' '\\n' | awk -F : '$1 == \"%s\" { sum += "
            "$2 } $1 == \"%s\" { sum += %d * $2 } END { print sum }'",
            port_after("ssh on port "), bytes, segments, TCP_AND_IP));
}

static Totals totals(void) {
    static const char sum[] = "awk '{ sum += $1 } END { printf \"%f\", sum / 1e9 }'";
    return (Totals){
        number_from(run("cat /proc/%d/task/*/schedstat | %s", server, sum)),
        number_from(run("cat $(printf '/proc/%%s/schedstat ' " VISITORS ") | %s", server, sum)),
        bytes_on_the_wire("bytes_sent", "segs_out"),
        bytes_on_the_wire("bytes_received", "segs_in")};
}

static void measure(int seconds) {
    int visitors = room_count * MAX_SEATS;
    Totals before = totals();
    Time began_at = time_now();
    long first_frame = frames;
    frames_in_play = screen_bytes = 0;
    run_for(seconds * SECOND);
    double took = (double)(time_now() - began_at) / SECOND;
    Totals after = totals();
    double own_kilobytes =
        number_from(run("cat $(printf '/proc/%%s/smaps_rollup ' " VISITORS
                        ") $(printf '/proc/%%s/status ' " VISITORS
                        ") | awk '/^(Private_|VmPTE)/ { sum += $2 } END { print sum }'",
                        server, server));
    printf("%d visitors by ssh in %s, %.0f%% of the time in play\n", visitors, game_name,
           100.0 * frames_in_play / room_count / (frames - first_frame));
    printf("  their processes: %.1f%% of a core, and %.2f MB each beyond shared pages; the rooms: "
           "%.1f%%\n",
           100 * (after.visitors - before.visitors) / took, own_kilobytes * 1.024e-3 / visitors,
           100 * (after.server - before.server) / took);
    printf("  each: %.2f kB/s of pictures; on the wire, %.2f kB/s in and %.2f kB/s out\n",
           screen_bytes / took / visitors / 1000,
           (after.sent - before.sent) / took / visitors / 1000,
           (after.received - before.received) / took / visitors / 1000);
}

int main(int argc, char **argv) {
    setenv("CMOCKA_TEST_ABORT", "1", true);
    EXPECT(argc > 2, "usage: ssh VISITORS GAME [SECONDS]");
    room_count = (int)strtol(argv[1], NULL, 10) / MAX_SEATS;
    EXPECT(room_count > 0 && room_count <= MAX_VISITORS / MAX_SEATS, "too few or too many");
    game_name = argv[2];
    sandbox_open(NULL);
    start_server();
    for (int i = 0; i < room_count; i++) {
        connect_watcher(&watchers[i]);
    }
    fill_rooms();
    run_for(6 * SECOND); // the last countdown
    measure(argc > 3 ? (int)strtol(argv[3], NULL, 10) : 20);
    kill(server, SIGTERM);
    waitpid(server, NULL, 0);
    return sandbox_close(NULL);
}
