// Two real processes on loopback, with a relay between them that can lose, delay and alter packets.
#include <arpa/inet.h>
#include <poll.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/terminal.h"

static int open_socket(uint16_t *port) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t length = sizeof address;
    int handle = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    assert_int_equal(bind(handle, (struct sockaddr *)&address, length), 0);
    getsockname(handle, (struct sockaddr *)&address, &length);
    *port = ntohs(address.sin_port);
    return handle;
}

static uint16_t free_port(void) {
    uint16_t port;
    close(open_socket(&port));
    return port;
}

// ## The relay
static struct {
    int loss, delay; // in percent, and milliseconds each way
    bool alters;
} * weather;
static pid_t relay;

typedef struct {
    int64_t due;
    struct sockaddr_in to;
    ssize_t length;
    uint8_t bytes[1500];
} Parcel;

// A datagram that ends in pads ends in the newest frame's held and pressed buttons.
static void alter(Parcel *parcel) {
    if (parcel->length > 30 && parcel->bytes[parcel->length - 2] == PAD_UP) {
        parcel->bytes[parcel->length - 2] = PAD_DOWN;
    }
}

static _Noreturn void run_relay(int handle, uint16_t host_port) {
    static Parcel parcels[512];
    struct sockaddr_in ends[2] = {{AF_INET, htons(host_port), {htonl(INADDR_LOOPBACK)}, {0}}};
    unsigned seed = 1;
    alarm(100);
    for (size_t next = 0;;) {
        if (poll(&(struct pollfd){handle, POLLIN, 0}, 1, 2) > 0) {
            Parcel *parcel = &parcels[next++ % COUNT(parcels)];
            struct sockaddr_in from = {0};
            parcel->length = recvfrom(handle, parcel->bytes, sizeof parcel->bytes, 0,
                                      (struct sockaddr *)&from, &(socklen_t){sizeof from});
            bool is_from_host = from.sin_port == ends[0].sin_port;
            ends[!is_from_host] = from;
            parcel->to = ends[is_from_host];
            parcel->due = milliseconds() + weather->delay + rand_r(&seed) % 10;
            parcel->length = rand_r(&seed) % 100 < weather->loss ? 0 : parcel->length;
            if (weather->alters) {
                alter(parcel);
            }
        }
        for (Parcel *parcel = parcels; parcel < parcels + COUNT(parcels); parcel++) {
            if (parcel->length > 0 && parcel->due <= milliseconds()) {
                sendto(handle, parcel->bytes, parcel->length, 0, (struct sockaddr *)&parcel->to,
                       sizeof parcel->to);
                parcel->length = 0;
            }
        }
    }
}

static Terminal *host, *guest;
static uint16_t host_port;

static Terminal *join(uint16_t port, const char *rest) {
    char arguments[128];
    snprintf(arguments, sizeof arguments, "join 127.0.0.1:%u %s", port, rest);
    return twobit(arguments);
}

static void open_host(const char *options) {
    char arguments[256];
    host_port = free_port();
    snprintf(arguments, sizeof arguments, "host %s --bind 127.0.0.1 --port %u --record host",
             options, host_port);
    host = twobit(arguments);
    snprintf(arguments, sizeof arguments, "twobit join 127.0.0.1:%u --code ", host_port);
    await(host, arguments);
}

static void begin_match(const char *options, int loss, int delay) {
    uint16_t relay_port;
    char rest[64];
    open_host(options);
    snprintf(rest, sizeof rest, "%.13s --record guest", strstr(screen_of(host), "--code "));
    int handle = open_socket(&relay_port);
    weather->loss = loss;
    weather->delay = delay;
    weather->alters = false;
    relay = start_child();
    if (relay == 0) {
        run_relay(handle, host_port);
    }
    close(handle);
    guest = join(relay_port, rest);
    await(host, "You are player 1");
    await(guest, "You are player 2");
}

static int close_all(void **fixture) {
    if (relay > 0) {
        kill(relay, SIGKILL);
        waitpid(relay, NULL, 0);
        relay = 0;
    }
    return terminals_close(fixture);
}

static void assert_replays_agree(const char *result) {
    char first[128];
    snprintf(first, sizeof first, "%.100s", run("twobit replay --check host")->out);
    EXPECT_TEXT(first, result);
    assert_string_equal(run("twobit replay --check guest")->out, first);
}

// ## Matches
TEST(a_match_over_a_lossy_link_pauses_ends_and_is_played_again) {
    begin_match("pong --to 2 --seed 4", 20, 70);
    AWAIT(host, strtol(strstr(screen_of(host), "round trip") + 10, NULL, 10) > 100);
    type(guest, "wp");
    await(host, "Paused");
    await(guest, "Paused");
    type(host, "p");
    await_gone(guest, "Paused");
    type(host, "ssssssss");
    pass(8000);
    await(host, "Rematch");
    await(guest, "Rematch");
    assert_replays_agree("pong p");
    type(guest, "\r");
    await_gone(host, "Rematch");
    pass(500);
    type(host, "q");
    assert_int_equal(await_exit(host), 0);
    await(guest, "the other player has left");
    assert_replays_agree("pong unfinished");
}

TEST(a_duel_is_played_on_the_level_of_the_host) {
    begin_match("nibbles --level $ROOT/tests/samples/level-1.nsnake --speed 9", 10, 20);
    type(guest, "w");
    await(guest, "Round to P");
    type(guest, "q");
    await(host, "the other player has left");
    await_exit(guest);
    assert_replays_agree("nibbles unfinished");
    EXPECT_TEXT(contents(at_home("guest"), NULL), "name = Two rooms");
}

TEST(silence_is_waited_out_and_then_ends_the_match) {
    begin_match("pong", 0, 0);
    weather->loss = 100;
    await(host, "waiting");
    await(guest, "waiting");
    weather->loss = 0;
    await(host, "round trip");
    weather->loss = 100;
    await(guest, "waiting");
    type(guest, "q");
    assert_int_equal(await_exit(guest), 0);
    await(host, "ten seconds");
}

TEST(a_mismatch_stops_the_match_and_keeps_the_replay) {
    begin_match("pong", 0, 0);
    weather->alters = true;
    type(guest, "w");
    await(host, "checksum mismatch");
    await(guest, "checksum mismatch");
    EXPECT_TEXT(run("twobit replay --check host")->out, "pong unfinished");
}

// ## Refusals
static void assert_turned_away(Terminal *caller, const char *reason) {
    assert_int_equal(await_exit(caller), 1);
    EXPECT_TEXT(caller->output, reason);
    assert_restored(caller);
}

TEST(wrong_codes_are_turned_away_and_rate_limited) {
    open_host("pong --code right");
    assert_turned_away(join(host_port, "--code wrong"), "wrong code");
    Terminal *callers[6];
    for (size_t i = 0; i < COUNT(callers); i++) {
        callers[i] = join(host_port, "--code guess");
    }
    int limited = 0;
    for (size_t i = 0; i < COUNT(callers); i++) {
        assert_turned_away(callers[i], "turned us away");
        limited += strstr(callers[i]->output, "too many wrong codes") != NULL;
    }
    assert_true(limited > 0);
    pass(2100);
    await(join(host_port, "--code RIGHT"), "You are player 2");
    assert_turned_away(join(host_port, "--code right"), "the match is full");
}

TEST(no_host_and_a_port_in_use_and_a_bad_name_each_say_so) {
    char command[128];
    open_host("pong");
    snprintf(command, sizeof command, "twobit host pong --bind 127.0.0.1 --port %u", host_port);
    assert_refused(command, "the port is in use");
    // No resolver would be asked for a name with an empty label.
    assert_refused("twobit join no..such --code a", "does not resolve");
    Terminal *impatient = join(free_port(), "--code a");
    Terminal *patient = join(free_port(), "--code a");
    await(impatient, "Joining");
    type(impatient, "q");
    assert_int_equal(await_exit(impatient), 0);
    assert_turned_away(patient, "no host answers");
}

TEST(nothing_listens_unless_the_user_hosts) {
    Terminal *terminal = twobit("pong");
    await(terminal, "quit");
    const Run *result = run("ls -l /proc/%d/fd", terminal->pid);
    EXPECT_TEXT(result->out, "/dev/pts");
    assert_null(strstr(result->out, "socket"));
}

#define NETWORK_TEST(test) cmocka_unit_test_setup_teardown(test, sandbox_open, close_all)

int main(void) {
    weather =
        mmap(NULL, sizeof *weather, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    const struct CMUnitTest tests[] = {
        NETWORK_TEST(a_match_over_a_lossy_link_pauses_ends_and_is_played_again),
        NETWORK_TEST(a_duel_is_played_on_the_level_of_the_host),
        NETWORK_TEST(silence_is_waited_out_and_then_ends_the_match),
        NETWORK_TEST(a_mismatch_stops_the_match_and_keeps_the_replay),
        NETWORK_TEST(wrong_codes_are_turned_away_and_rate_limited),
        NETWORK_TEST(no_host_and_a_port_in_use_and_a_bad_name_each_say_so),
        NETWORK_TEST(nothing_listens_unless_the_user_hosts),
    };
    return cmocka_run_group_tests_name("program: network", tests, NULL, NULL);
}
