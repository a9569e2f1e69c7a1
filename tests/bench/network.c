// A real headless host with 4 players and 16 watchers on loopback; and 1,000 simulated matches.
#include <signal.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "posix/clock.h"
#include "posix/net/udp.h"
#include "posix/net/websocket.h"
#include "support/sandbox.h"
#include "support/simulated_room.h"

enum { GUESTS = MAX_SEATS + MAX_WATCHERS, WARM_UP_FRAMES = 180, FRAMES = 900, MATCHES = 1000 };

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
    Guest guest;
} Caller;

static Caller callers[GUESTS];

static bool poll_counting(Transport *self, LinkEvent *event) {
    Caller *caller = (Caller *)self;
    bool has_event = caller->transport->poll(caller->transport, event);
    if (has_event && event->kind == LINK_PACKET) {
        caller->received += event->length + WEBSOCKET_TCP_AND_IP;
    }
    return has_event;
}

static void send_counting(Transport *self, uint8_t link, const uint8_t *bytes, uint32_t length,
                          Delivery delivery) {
    Caller *caller = (Caller *)self;
    caller->sent += length + WEBSOCKET_TCP_AND_IP;
    caller->transport->send(caller->transport, link, bytes, length, delivery);
}

static void close_through(Transport *self, uint8_t link, uint8_t reason) {
    ((Caller *)self)->transport->close(((Caller *)self)->transport, link, reason);
}

static void dial_through(Transport *self) {
    ((Caller *)self)->transport->dial(((Caller *)self)->transport);
}

static void flush_through(Transport *self) {
    ((Caller *)self)->transport->flush(((Caller *)self)->transport);
}

// Every other guest uses a WebSocket.
static void call(int number, uint16_t port) {
    Caller *caller = &callers[number];
    caller->counter =
        (Transport){poll_counting, send_counting, close_through, dial_through, flush_through};
    if (number % 2 == 0) {
        assert_true(udp_prepare_to_dial(&caller->udp, htonl(INADDR_LOOPBACK), port));
        caller->transport = &caller->udp.transport;
    } else {
        Address address = {"127.0.0.1", port, .path = "/"};
        assert_true(websockets_open(&caller->sockets, websocket_callback, &address) &&
                    websockets_start(&caller->sockets));
        caller->transport = &caller->sockets.transport;
    }
    guest_call(&caller->guest,
               &(GuestSettings){&caller->counter, "abc", .wants_seat = number < MAX_SEATS},
               clock_milliseconds());
}

// Players change their buttons about six times a second.
static void run_frames(int frames) {
    static unsigned seed;
    int64_t start = clock_milliseconds();
    for (int frame = 1; frame <= frames; frame++) {
        for (Caller *caller = callers; caller < callers + GUESTS; caller++) {
            Guest *guest = &caller->guest;
            guest_service(guest, clock_milliseconds());
            EXPECT(guest->phase != GUEST_ENDED, "%s", guest->reason);
            if (guest->matches != caller->matches) {
                caller->matches = guest->matches;
                match_start(&caller->shown, guest_setup(guest));
            }
            if (rand_r(&seed) % 10 == 0) {
                caller->buttons.held = caller->buttons.held ? 0 : PAD_UP << rand_r(&seed) % 2;
            }
            if (guest->matches > 0) {
                guest_frame(guest, &caller->shown, caller->buttons);
            }
        }
        int64_t ahead = start + frame * FRAME_MICROSECONDS / 1000 - clock_milliseconds();
        usleep(ahead > 0 ? ahead * 1000 : 0);
    }
}

static void take_counts(Caller *caller, long *received, long *sent) {
    ENetHost *socket = caller->udp.socket;
    *received = socket ? socket->totalReceivedData + UDP_AND_IP * socket->totalReceivedPackets
                       : caller->received;
    *sent = socket ? socket->totalSentData + UDP_AND_IP * socket->totalSentPackets : caller->sent;
}

static double cpu_seconds(pid_t pid) {
    clockid_t clock;
    struct timespec time;
    assert_int_equal(clock_getcpuclockid(pid, &clock), 0);
    clock_gettime(clock, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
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
    for (int i = 0; i < GUESTS; i++) {
        call(i, port);
    }
    run_frames(WARM_UP_FRAMES);
    for (size_t i = 0; i < COUNT(shown); i++) {
        assert_true(callers[shown[i]].guest.is_playing);
        take_counts(&callers[shown[i]], &before[i][0], &before[i][1]);
    }
    double cpu = cpu_seconds(host);
    run_frames(FRAMES);
    double seconds = FRAMES * FRAME_MICROSECONDS / 1e6;
    printf("host of 4 players and 16 watchers: %.1f%% of a core\n",
           100 * (cpu_seconds(host) - cpu) / seconds);
    for (size_t i = 0; i < COUNT(shown); i++) {
        long received;
        long sent;
        take_counts(&callers[shown[i]], &received, &sent);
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
