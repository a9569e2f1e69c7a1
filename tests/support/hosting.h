// Hosts and guests on loopback, and a relay between them that can lose and delay datagrams.
#ifndef TESTS_SUPPORT_HOSTING_H
#define TESTS_SUPPORT_HOSTING_H

#include "support/terminal.h"

typedef struct {
    int loss, delay;    // in percent, and milliseconds each way
    int64_t down_until; // all is lost before this time
} RelayWeather;

// The relay runs in another process, and sees changes at once.
extern RelayWeather *relay_weather;

// Returns the UDP port that leads to the host's.
uint16_t open_relay(uint16_t to_port, int loss, int delay);

// One that is free for TCP on 127.0.0.1 just now.
uint16_t free_port(void);

// A shell command on a terminal of 80x24, as for printf.
__attribute__((format(printf, 1, 2))) Terminal *in_terminal(const char *format, ...);

// Waits for a host to say where it is, and returns the port.
uint16_t await_port(Terminal *host);

// With the code "abc", on 127.0.0.1, recording to "host". `host_port` is then its port.
Terminal *open_host(const char *options);
extern uint16_t host_port;

// With that code, under this name, and recording to a file of the same name.
Terminal *open_guest(uint16_t port, const char *name);

// Waits until both files hold the same replay, whose summary has these words.
void await_same_replays(const char *first, const char *second, const char *words);

// `twobit serve` on 127.0.0.1, with its data in the folder "arcade". `host_port` is then its port,
// which is any that is free unless the options name one.
Terminal *open_serve(const char *options);

// Sends SIGTERM, and expects a clean exit.
void stop_serve(Terminal *server);

void assert_turned_away(Terminal *caller, const char *reason);

int hosting_close(void **fixture);
#define NETWORK_TEST(test) cmocka_unit_test_setup_teardown(test, sandbox_open, hosting_close)

#endif
