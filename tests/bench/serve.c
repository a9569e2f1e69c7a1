// A real `twobit serve` on loopback, with players in rooms of four: half in Pong, half in Nibbles.
// Usage: serve PLAYERS websocket|udp [SECONDS]
//
// The players are real clients, all in one thread, and their frames are spread evenly in time.
#include <netinet/tcp.h>
#include <signal.h>
#include <sys/epoll.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "net/client.h"
#include "net/room.h"
#include "posix/clock.h"
#include "posix/net/address.h"
#include "posix/net/udp.h"
#include "support/sandbox.h"

#define FRAME (FRAME_MICROSECONDS * INT64_C(1000))

// What each packet costs on the wire besides ENet's or WebSocket's own bytes.
enum { UDP_AND_IP = 28, TCP_AND_IP = 52 };
enum { PONG, NIBBLES, KINDS };

// Players take their frames in steps of this prime, so that those of one room are far apart.
enum { STRIDE = 7331 };

typedef struct {
    long received, sent; // bytes on the wire
} Traffic;

// Another seat's change of buttons, which has been sent and has not yet arrived.
typedef struct {
    Time sent_at; // or 0
    uint32_t frame;
} Awaited;

typedef struct {
    Transport transport;
    Udp udp;
    int socket; // of a WebSocket
    bool is_readable, is_upgraded;
    uint8_t inbox[2 * MAX_PACKET_BYTES];
    size_t first, end;
    Traffic traffic;

    char code[CODE_CAPACITY], name[NAME_CAPACITY];
    bool has_asked;
    uint32_t matches, started;
    Buttons buttons;
    AiState ai;
    Awaited awaited[MAX_SEATS];
    Client client;
    Match shown;
} Player;

static Player *players;
static int player_count, epoll;
static uint16_t port;
static bool uses_udp;

static struct {
    long frames[KINDS]; // that players spent in a match
    Traffic traffic[KINDS];
    long delays[1000], delay_count; // by tenths of a millisecond
} measured;

static int kind_of(const Player *player) {
    return (player - players) / MAX_SEATS % KINDS;
}

static Player *leader_of(const Player *player) {
    return &players[(player - players) / MAX_SEATS * MAX_SEATS];
}

static void watch(Player *player, int socket) {
    epoll_ctl(epoll, EPOLL_CTL_ADD, socket, &(struct epoll_event){EPOLLIN, {.ptr = player}});
}

// ## A bare WebSocket
//
// The program's own has a thread for each.
static void connect_websocket(Transport *self) {
    static const char request[] =
        "GET / HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
        "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
        "Sec-WebSocket-Protocol: twobit\r\n\r\n";
    Player *player = (Player *)self;
    struct sockaddr_in address = {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
    EXPECT(player->socket == 0, "%s has lost its link", player->name);
    player->socket = socket(AF_INET, SOCK_STREAM, 0);
    setsockopt(player->socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    assert_int_equal(connect(player->socket, (struct sockaddr *)&address, sizeof address), 0);
    assert_int_equal(send(player->socket, request, strlen(request), 0), strlen(request));
    watch(player, player->socket);
}

static bool poll_websocket(Transport *self, LinkEvent *event) {
    Player *player = (Player *)self;
    if (player->is_readable) {
        player->is_readable = false;
        memmove(player->inbox, &player->inbox[player->first], player->end -= player->first);
        player->first = 0;
        ssize_t count = recv(player->socket, &player->inbox[player->end], MAX_PACKET_BYTES, 0);
        EXPECT(count > 0, "%s has lost its link", player->name);
        player->end += count;
    }
    const uint8_t *frame = &player->inbox[player->first];
    size_t left = player->end - player->first;
    if (!player->is_upgraded) {
        player->first = player->end;
        *event = (LinkEvent){LINK_OPENED};
        return player->is_upgraded = left > 0;
    }
    size_t header = left >= 2 && frame[1] == 126 ? 4 : 2;
    size_t length = left < header ? 0 : header == 2 ? frame[1] : frame[2] << 8 | frame[3];
    if (left < header + length) {
        return false;
    }
    EXPECT(frame[0] == 0x82, "%s was closed with %d", player->name, frame[2] << 8 | frame[3]);
    *event = (LinkEvent){LINK_PACKET, .bytes = &frame[header], .length = length};
    player->first += header + length;
    player->traffic.received += (long)(TCP_AND_IP + header + length);
    return true;
}

// Its mask is of zeros.
static void send_websocket(Transport *self, uint16_t link, const uint8_t *bytes, uint32_t length,
                           Delivery delivery) {
    (void)link;
    (void)delivery;
    Player *player = (Player *)self;
    uint8_t frame[8 + MAX_CLIENT_PACKET_BYTES] = {0x82, 0x80 | (length < 126 ? length : 126)};
    size_t header = length < 126 ? 6 : 8;
    frame[2] = length < 126 ? 0 : length >> 8;
    frame[3] = length < 126 ? 0 : length & 0xFF;
    memcpy(&frame[header], bytes, length);
    assert_int_equal(send(player->socket, frame, header + length, 0), header + length);
    player->traffic.sent += (long)(TCP_AND_IP + header + length);
}

// ## UDP, polled only when it has something
static bool poll_udp(Transport *self, LinkEvent *event) {
    Player *player = (Player *)self;
    player->is_readable =
        player->is_readable && player->udp.transport.poll(&player->udp.transport, event);
    return player->is_readable;
}

static void send_udp(Transport *self, uint16_t link, const uint8_t *bytes, uint32_t length,
                     Delivery delivery) {
    Transport *udp = &((Player *)self)->udp.transport;
    udp->send(udp, link, bytes, length, delivery);
}

static void connect_udp(Transport *self) {
    Player *player = (Player *)self;
    EXPECT(player->udp.socket == NULL, "%s has lost its link", player->name);
    assert_true(udp_prepare_to_connect(&player->udp, htonl(INADDR_LOOPBACK), port));
    player->udp.transport.connect(&player->udp.transport);
    watch(player, player->udp.socket->socket);
}

static void flush_udp(Transport *self) {
    Player *player = (Player *)self;
    ENetHost *host = player->udp.socket;
    player->udp.transport.flush(&player->udp.transport);
    player->traffic.received += host->totalReceivedData + UDP_AND_IP * host->totalReceivedPackets;
    player->traffic.sent += host->totalSentData + UDP_AND_IP * host->totalSentPackets;
    host->totalReceivedData = host->totalReceivedPackets = host->totalSentData =
        host->totalSentPackets = 0;
}

static void refuse_to_close(Transport *self, uint16_t link, uint8_t reason) {
    (void)link;
    (void)reason;
    fail_msg("%s was turned away", ((Player *)self)->name);
}

// ## Playing
static void join(Player *player, const char *room) {
    int number = (int)(player - players);
    player->transport =
        uses_udp ? (Transport){poll_udp, send_udp, refuse_to_close, connect_udp, flush_udp}
                 : (Transport){poll_websocket, send_websocket, refuse_to_close, connect_websocket};
    snprintf(player->code, sizeof player->code, "abc%s", room);
    snprintf(player->name, sizeof player->name, "Player%d", number);
    client_connect(&player->client,
                   &(ClientSettings){&player->transport,
                                     player->code,
                                     player->name,
                                     {{1, number & 0xFF, number >> 8}},
                                     true},
                   clock_milliseconds());
}

static void open_room(Player *leader) {
    Setup setup;
    uint8_t game = 0;
    while (room_game_at(game, &setup) &&
           (setup.game != games[kind_of(leader)] || setup.mode->max_seats < MAX_SEATS)) {
        game++;
    }
    client_request(&leader->client, (Request){REQUEST_NEW_ROOM, game | MAX_SEATS << 8, true});
}

// A paddle's buttons change six times a second. A snake is steered by the normal computer player,
// whose key goes down halfway to the next move, and comes up at it.
static Buttons choose_buttons(Player *player) {
    static unsigned seed;
    const Match *shown = &player->shown;
    const Mode *mode = shown->setup.mode;
    Buttons *buttons = &player->buttons;
    buttons->pressed = 0;
    if (kind_of(player) == PONG && rand_r(&seed) % 10 == 0) {
        buttons->held = buttons->pressed = buttons->held ? 0 : PAD_UP << rand_r(&seed) % 2;
    } else if (kind_of(player) == NIBBLES && shown->phase == MATCH_RUNNING &&
               shown->wait == shown->state.standing.frames / 2) {
        uint8_t arrow = mode->policy(&shown->state, &player->ai) & PAD_ARROWS;
        buttons->held = buttons->pressed =
            arrow != mode->heading(&shown->state, player->ai.seat) ? arrow : 0;
    } else if (kind_of(player) == NIBBLES && shown->motion != MOTION_NONE) {
        buttons->held = 0;
    }
    return *buttons;
}

static void play_frame(Player *player) {
    Client *client = &player->client;
    const Rollback *rollback = &client->rollback;
    if (client->matches != player->matches) {
        player->matches = client->matches;
        match_start(&player->shown, client_setup(client));
        Setup setup = player->shown.setup;
        setup.players[rollback->seat] = PLAYER_NORMAL;
        ai_start(&player->ai, &setup, rollback->seat);
    }
    uint32_t frame = rollback->now;
    Buttons buttons = choose_buttons(player);
    Time now = time_now();
    client_frame(client, &player->shown, buttons);
    for (Player *other = leader_of(player); other < leader_of(player) + MAX_SEATS; other++) {
        Awaited *awaited = &other->awaited[rollback->seat];
        if (buttons.pressed != 0 && rollback->now > frame && other != player &&
            awaited->sent_at == 0) {
            *awaited = (Awaited){now, frame};
        }
    }
}

static void run_frame(Player *player) {
    Client *client = &player->client;
    const Player *leader = leader_of(player);
    if (player->code[0] == '\0') {
        if (player == leader || leader->client.rosters > 0) {
            join(player, player == leader ? "" : strrchr(leader->client.link.text, '.'));
        }
        return;
    }
    client_service(client, clock_milliseconds());
    if (client->is_playing) {
        play_frame(player);
        measured.frames[kind_of(player)]++;
        measured.traffic[kind_of(player)].received += player->traffic.received;
        measured.traffic[kind_of(player)].sent += player->traffic.sent;
    } else if (player == leader && client->halls > 0 && !player->has_asked) {
        player->has_asked = true;
        open_room(player);
    } else if (client->roster.phase == ROOM_OVER && player->started != client->matches) {
        player->started = client->matches;
        client_request(client, (Request){REQUEST_START});
    }
    player->traffic = (Traffic){0};
}

static void receive(Player *player) {
    player->is_readable = true;
    client_service(&player->client, clock_milliseconds());
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        Awaited *awaited = &player->awaited[seat];
        if (awaited->sent_at != 0 && player->client.rollback.log.known[seat] > awaited->frame) {
            Time tenths = (time_now() - awaited->sent_at) / (MILLISECOND / 10);
            measured
                .delays[tenths < COUNT(measured.delays) ? tenths : COUNT(measured.delays) - 1]++;
            measured.delay_count++;
            awaited->sent_at = 0;
        }
        awaited->sent_at = player->client.is_playing ? awaited->sent_at : 0;
    }
}

// Frames that a stall has cost are left out, as a screen would.
static void run_for(Time duration, int count) {
    static Time due;
    static int next;
    for (Time end = time_now() + duration; time_now() < end; usleep(200)) {
        struct epoll_event events[256];
        for (int i = epoll_wait(epoll, events, COUNT(events), 0); i-- > 0;) {
            receive(events[i].data.ptr);
        }
        Time now = time_now();
        for (due = due < now - 10 * FRAME ? now : due; due < now; due += FRAME / player_count) {
            next = (next + STRIDE) % player_count;
            if (next < count) {
                run_frame(&players[next]);
            }
        }
    }
}

// ## Measuring
static pid_t start_server(void) {
    pid_t pid = start_child();
    if (pid == 0) {
        execl("/bin/sh", "sh", "-c",
              "exec $ROOT/" BUILD
              "/twobit serve --bind 127.0.0.1 --port 0 --ssh-port off --code abc >$HOME/log 2>&1",
              NULL);
        _exit(127);
    }
    const char *line = NULL;
    for (int tries = 0;
         (line = strstr(contents(at_home("log"), NULL), "listening on port ")) == NULL; tries++) {
        EXPECT(tries < 1000, "no server: %s", contents(at_home("log"), NULL));
        usleep(10000);
    }
    port = strtol(line + strlen("listening on port "), NULL, 10);
    return pid;
}

static bool has_everybody_played(void) {
    bool has_all = true;
    for (int i = 0; i < player_count; i++) {
        has_all &= players[i].matches > 0;
    }
    return has_all;
}

static double delay_at(double share) {
    int tenths = 0;
    for (long sum = 0; (sum += measured.delays[tenths]) < share * measured.delay_count;) {
        tenths++;
    }
    return (tenths + 1) / 10.0;
}

static void report(pid_t server, double seconds, double cpu, double own_cpu) {
    static const char *const kinds[] = {"Pong", "Nibbles"};
    long in_time = 0;
    for (int tenths = 0; tenths < FRAME_MICROSECONDS / 100; tenths++) {
        in_time += measured.delays[tenths];
    }
    printf("%d players by %s, %.0f%% of the time in a match\n", player_count,
           uses_udp ? "UDP" : "WebSocket",
           (measured.frames[PONG] + measured.frames[NIBBLES]) * FRAME / 1e7 / seconds /
               player_count);
    printf("  server: %.1f%% of a core, %.0f MB at most; the players: %.0f%% of a core\n",
           100 * cpu / seconds,
           strtol(run("awk '/^VmHWM/ { print $2 }' /proc/%d/status", server)->out, NULL, 10) *
               1.024e-3,
           100 * own_cpu / seconds);
    printf("  from a press to the others: median %.1f ms, 99%% in %.1f ms, %.2f%% within a frame\n",
           delay_at(0.5), delay_at(0.99), 100.0 * in_time / measured.delay_count);
    for (int kind = 0; kind < KINDS; kind++) {
        double thousands = measured.frames[kind] * FRAME / 1e6;
        printf("  %s: %.2f kB/s in, %.2f kB/s out\n", kinds[kind],
               measured.traffic[kind].received / thousands,
               measured.traffic[kind].sent / thousands);
    }
}

int main(int argc, char **argv) {
    setenv("CMOCKA_TEST_ABORT", "1", true);
    EXPECT(argc > 2, "usage: serve PLAYERS websocket|udp [SECONDS]");
    player_count = strtol(argv[1], NULL, 10) / MAX_SEATS * MAX_SEATS;
    uses_udp = strcmp(argv[2], "udp") == 0;
    int seconds = argc > 3 ? strtol(argv[3], NULL, 10) : 20;
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){files.rlim_max, files.rlim_max});
    sandbox_open(NULL);
    pid_t server = start_server();
    players = calloc(player_count, sizeof *players);
    epoll = epoll_create1(0);

    // They come over two seconds, and the last match then has its countdown.
    for (int i = 1; !has_everybody_played(); i++) {
        EXPECT(i < 600, "some players never got a match");
        run_for(SECOND / 10, i < 20 ? player_count * i / 20 : player_count);
    }
    run_for(2 * SECOND, player_count);
    memset(&measured, 0, sizeof measured);
    double cpu = process_cpu_seconds(server);
    double own_cpu = process_cpu_seconds(getpid());
    run_for(seconds * SECOND, player_count);
    report(server, seconds, process_cpu_seconds(server) - cpu,
           process_cpu_seconds(getpid()) - own_cpu);
    kill(server, SIGTERM);
    waitpid(server, NULL, 0);
    return sandbox_close(NULL);
}
