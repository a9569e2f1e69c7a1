// A real headless host with 4 players and 16 watchers on loopback; and 1,000 simulated matches.
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "posix/clock.h"
#include "posix/net/udp.h"
#include "posix/net/websocket.h"
#include "support/sandbox.h"
#include "support/simulated_room.h"

enum { GUESTS = MAX_MEMBERS, WARM_UP_FRAMES = 420, FRAMES = 900, MATCHES = 1000 };

// What each packet costs on the wire besides its bytes. ENet counts its own headers.
enum { UDP_AND_IP = 28, WEBSOCKET_TCP_AND_IP = 6 + 52 };

typedef struct {
    Transport counter;
    Transport *transport;
    Udp udp;
    WebSockets sockets;
    long sent, received; // bytes on the wire, of a WebSocket
    Buttons buttons;
    uint32_t matches;
    Match shown;
    Client client;
} Guest;

static Guest guests[GUESTS];

static bool poll_counting(Transport *self, LinkEvent *event) {
    Guest *guest = (Guest *)self;
    bool has_event = guest->transport->poll(guest->transport, event);
    if (has_event && event->kind == LINK_PACKET) {
        guest->received += event->length + WEBSOCKET_TCP_AND_IP;
    }
    return has_event;
}

static void send_counting(Transport *self, uint16_t link, const uint8_t *bytes, uint32_t length,
                          Delivery delivery) {
    Guest *guest = (Guest *)self;
    guest->sent += length + WEBSOCKET_TCP_AND_IP;
    guest->transport->send(guest->transport, link, bytes, length, delivery);
}

static void close_through(Transport *self, uint16_t link, uint8_t reason) {
    ((Guest *)self)->transport->close(((Guest *)self)->transport, link, reason);
}

static void connect_through(Transport *self) {
    ((Guest *)self)->transport->connect(((Guest *)self)->transport);
}

static void flush_through(Transport *self) {
    ((Guest *)self)->transport->flush(((Guest *)self)->transport);
}

// Every other guest uses a WebSocket.
static void join(int number, uint16_t port) {
    Guest *guest = &guests[number];
    guest->counter =
        (Transport){poll_counting, send_counting, close_through, connect_through, flush_through};
    if (number % 2 == 0) {
        assert_true(udp_prepare_to_connect(&guest->udp, htonl(INADDR_LOOPBACK), port));
        guest->transport = &guest->udp.transport;
    } else {
        Address address = {"127.0.0.1", port, .path = "/"};
        assert_true(websockets_open(&guest->sockets, websocket_callback, &address, HOST_LINKS) &&
                    websockets_start(&guest->sockets));
        guest->transport = &guest->sockets.transport;
    }
    client_connect(&guest->client,
                   &(ClientSettings){&guest->counter, "abc", .identity = {{number}},
                                     .wants_seat = number < MAX_SEATS},
                   clock_milliseconds());
}

// Players change their buttons about six times a second.
static void run_frames(int frames) {
    static unsigned seed;
    int64_t start = clock_milliseconds();
    for (int frame = 1; frame <= frames; frame++) {
        for (Guest *guest = guests; guest < guests + GUESTS; guest++) {
            Client *client = &guest->client;
            if (guest->transport == NULL) {
                continue;
            }
            client_service(client, clock_milliseconds());
            EXPECT(client->phase != CLIENT_ENDED, "%s", client->reason);
            if (client->matches != guest->matches) {
                guest->matches = client->matches;
                match_start(&guest->shown, client_setup(client));
            }
            if (rand_r(&seed) % 10 == 0) {
                guest->buttons.held = guest->buttons.held ? 0 : PAD_UP << rand_r(&seed) % 2;
            }
            if (client->matches > 0) {
                client_frame(client, &guest->shown, guest->buttons);
            }
        }
        int64_t ahead = start + frame * FRAME_MICROSECONDS / 1000 - clock_milliseconds();
        usleep(ahead > 0 ? ahead * 1000 : 0);
    }
}

static void take_counts(Guest *guest, long *received, long *sent) {
    ENetHost *socket = guest->udp.socket;
    *received = socket ? socket->totalReceivedData + UDP_AND_IP * socket->totalReceivedPackets
                       : guest->received;
    *sent = socket ? socket->totalSentData + UDP_AND_IP * socket->totalSentPackets : guest->sent;
}

static pid_t start_host(uint16_t *port) {
    int ends[2];
    char text[512] = "";
    assert_int_equal(pipe(ends), 0);
    pid_t pid = start_child();
    if (pid == 0) {
        dup2(ends[1], STDOUT_FILENO);
        execl(BUILD "/twobit", "twobit", "host", "pong", "--players", "4", "--to", "99",
              "--headless", "--bind", "127.0.0.1", "--port", "0", "--code", "abc", NULL);
        _exit(127);
    }
    close(ends[1]);
    EXPECT(read(ends[0], text, sizeof text - 1) > 0 && strstr(text, "0.1:"), "no host: %s", text);
    *port = strtol(strstr(text, "0.1:") + 4, NULL, 10);
    return pid;
}

static void measure_real_room(void) {
    static const int shown[] = {0, 1, MAX_SEATS, MAX_SEATS + 1};
    long before[COUNT(shown)][2];
    uint16_t port;
    pid_t host = start_host(&port);
    double seconds = FRAMES * FRAME_MICROSECONDS / 1e6;
    join(0, port);
    join(1, port);
    run_frames(60);
    double cpu = process_cpu_seconds(host);
    run_frames(FRAMES);
    printf("host of a lobby with 2 guests: %.2f%% of a core\n",
           100 * (process_cpu_seconds(host) - cpu) / seconds);
    for (int i = 2; i < GUESTS; i++) {
        join(i, port);
    }
    run_frames(WARM_UP_FRAMES);
    for (size_t i = 0; i < COUNT(shown); i++) {
        assert_true(guests[shown[i]].client.is_playing);
        take_counts(&guests[shown[i]], &before[i][0], &before[i][1]);
    }
    cpu = process_cpu_seconds(host);
    run_frames(FRAMES);
    printf("host of 4 players and 16 watchers: %.1f%% of a core\n",
           100 * (process_cpu_seconds(host) - cpu) / seconds);
    for (size_t i = 0; i < COUNT(shown); i++) {
        long received;
        long sent;
        take_counts(&guests[shown[i]], &received, &sent);
        printf("%s over %s: %.1f kB/s in, %.1f kB/s out\n", i < 2 ? "player" : "watcher",
               i % 2 ? "WebSocket" : "UDP", (double)(received - before[i][0]) / seconds / 1000,
               (double)(sent - before[i][1]) / seconds / 1000);
    }
    kill(host, SIGKILL);
    waitpid(host, NULL, 0);
}

int main(void) {
    setenv("CMOCKA_TEST_ABORT", "1", true);
    sandbox_open(NULL);

    for (uint32_t seed = 0; seed < MATCHES; seed++) {
        play_stormy_match(seed);
    }
    printf("%d simulated matches: no desync, no hang, and every replay agrees\n", MATCHES);
    measure_real_room();
    return sandbox_close(NULL);
}
