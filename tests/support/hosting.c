#include "support/hosting.h"

#include <arpa/inet.h>
#include <poll.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

RelayWeather *relay_weather;
uint16_t host_port;
static pid_t relay;

static int open_socket(int type, uint16_t *port) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t length = sizeof address;
    int handle = socket(AF_INET, type | SOCK_CLOEXEC, 0);
    assert_int_equal(bind(handle, (struct sockaddr *)&address, length), 0);
    getsockname(handle, (struct sockaddr *)&address, &length);
    *port = ntohs(address.sin_port);
    return handle;
}

uint16_t free_port(void) {
    uint16_t port;
    close(open_socket(SOCK_STREAM, &port));
    return port;
}

// ## The relay
typedef struct {
    int64_t due;
    struct sockaddr_in to;
    ssize_t length;
    uint8_t bytes[1500];
} Parcel;

static _Noreturn void run_relay(int handle, uint16_t to_port) {
    static Parcel parcels[512];
    struct sockaddr_in ends[2] = {{AF_INET, htons(to_port), {htonl(INADDR_LOOPBACK)}, {0}}};
    unsigned seed = 1;
    alarm(100);
    for (size_t next = 0;;) {
        if (poll(&(struct pollfd){handle, POLLIN, 0}, 1, 4) > 0) {
            Parcel *parcel = &parcels[next++ % COUNT(parcels)];
            struct sockaddr_in from = {0};
            parcel->length = recvfrom(handle, parcel->bytes, sizeof parcel->bytes, 0,
                                      (struct sockaddr *)&from, &(socklen_t){sizeof from});
            bool is_from_host = from.sin_port == ends[0].sin_port;
            ends[!is_from_host] = from;
            parcel->to = ends[is_from_host];
            parcel->due = milliseconds() + relay_weather->delay + rand_r(&seed) % 10;
            if (rand_r(&seed) % 100 < relay_weather->loss ||
                milliseconds() < relay_weather->down_until) {
                parcel->length = 0;
            }
        }
        int64_t now = milliseconds();
        for (Parcel *parcel = parcels; parcel < parcels + COUNT(parcels); parcel++) {
            if (parcel->length > 0 && parcel->due <= now) {
                sendto(handle, parcel->bytes, parcel->length, 0, (struct sockaddr *)&parcel->to,
                       sizeof parcel->to);
                parcel->length = 0;
            }
        }
    }
}

uint16_t open_relay(uint16_t to_port, int loss, int delay) {
    uint16_t port;
    int handle = open_socket(SOCK_DGRAM, &port);
    if (relay_weather == NULL) {
        relay_weather = mmap(NULL, sizeof *relay_weather, PROT_READ | PROT_WRITE,
                             MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    }
    *relay_weather = (RelayWeather){loss, delay};
    relay = start_child();
    if (relay == 0) {
        run_relay(handle, to_port);
    }
    close(handle);
    return port;
}

int hosting_close(void **fixture) {
    if (relay > 0) {
        kill(relay, SIGKILL);
        waitpid(relay, NULL, 0);
        relay = 0;
    }
    return terminals_close(fixture);
}

// ## Hosts and guests
Terminal *in_terminal(const char *format, ...) {
    char command[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(command, sizeof command, format, arguments);
    va_end(arguments);
    return terminal_of_kind((Kind){80, 24}, command);
}

uint16_t await_port(Terminal *host) {
    await(host, " --code");
    const char *screen = screen_of(host);
    const char *colon = strstr(screen, " --code");
    while (colon != NULL && colon > screen && *colon != ':') {
        colon--;
    }
    EXPECT(colon != NULL, "no port in:\n%s", screen);
    return (uint16_t)strtol(colon + 1, NULL, 10);
}

Terminal *open_host(const char *options) {
    Terminal *host = in_terminal(
        "exec twobit host %s --bind 127.0.0.1 --port 0 --code abc --name Ann --record host",
        options);
    host_port = await_port(host);
    return host;
}

Terminal *open_serve(const char *options) {
    static const char words[] = "listening on port ";
    Terminal *server = in_terminal(
        "exec twobit serve --bind 127.0.0.1 --port 0 --ssh-port off --data arcade %s", options);
    AWAIT(server, strstr(server->output, words) && strchr(strstr(server->output, words), '\n'));
    host_port = (uint16_t)strtol(strstr(server->output, words) + strlen(words), NULL, 10);
    return server;
}

void stop_serve(Terminal *server) {
    kill(server->pid, SIGTERM);
    assert_int_equal(await_exit(server), 0);
}

Terminal *open_guest(uint16_t port, const char *name) {
    return in_terminal("exec twobit join 127.0.0.1:%u --code abc --name %s --record %s", port, name,
                       name);
}

// A replay's last line has its steps and its checksum.
static bool ends_alike(const char *first, const char *second) {
    char end[64];
    const char *line = strstr(contents(at_home(first), NULL), "\nend ");
    snprintf(end, sizeof end, "%s", line != NULL ? line : "no such line");
    return strstr(contents(at_home(second), NULL), end) != NULL;
}

void await_same_replays(const char *first, const char *second, const char *words) {
    char summary[128];
    for (int64_t deadline = milliseconds() + 15000;
         !ends_alike(first, second) && milliseconds() < deadline;) {
        pass(5);
    }
    snprintf(summary, sizeof summary, "%.100s", run("twobit replay --check %s", first)->out);
    EXPECT_TEXT(summary, words);
    assert_string_equal(run("twobit replay --check %s", second)->out, summary);
}

void assert_turned_away(Terminal *caller, const char *reason) {
    assert_int_equal(await_exit(caller), 1);
    EXPECT_TEXT(caller->output, reason);
    assert_restored(caller);
}
