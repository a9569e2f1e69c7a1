// # A server's loop
//
// A server that has no screen sleeps here between services, until a socket has something, another
// thread wakes it, or its time is up. There is one loop in a process.
#ifndef POSIX_NET_LOOP_H
#define POSIX_NET_LOOP_H

#include "posix/clock.h"

// From now on SIGINT, SIGTERM and SIGHUP end the loop, and not the process.
void loop_open(void);

// A descriptor that can be read ends the sleep, so whoever watches one must drain it each service.
void loop_watch(int descriptor);
void loop_forget(int descriptor);

// For any thread. It does nothing in a process that has no loop.
void loop_wake(void);

// `is_idle` is whether the server can do with ten services a second. Returns 0, or the signal that
// has asked the program to end.
int loop_sleep(bool is_idle);

// A round has a cost of its own, however little it finds. So a busy thread rests until two
// milliseconds after its last rest, and what arrives meanwhile shares the next round.
void loop_rest(Time *rested_at);

#endif
