#include "posix/net/loop.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "posix/messages.h"

// In milliseconds: the longest time between services.
enum { BUSY_SLEEP = 4, IDLE_SLEEP = 100 };
#define SHORTEST_ROUND (2 * MILLISECOND)

// The first that is watched is a pipe, into which a byte is written to wake the loop.
static struct pollfd *watched;
static nfds_t watched_count;
static atomic_int waker = -1;
static atomic_bool is_woken;
static volatile sig_atomic_t ending_signal;

void loop_watch(int descriptor) {
    struct pollfd *more = realloc(watched, (watched_count + 1) * sizeof *watched);
    if (more == NULL) {
        fatal(EXIT_FAILURE, "out of memory");
    }
    watched = more;
    watched[watched_count++] = (struct pollfd){descriptor, POLLIN, 0};
}

void loop_forget(int descriptor) {
    for (nfds_t i = 0; i < watched_count; i++) {
        if (watched[i].fd == descriptor) {
            watched[i] = watched[--watched_count];
        }
    }
}

void loop_wake(void) {
    if (waker >= 0 && !atomic_exchange(&is_woken, true) && write(waker, "", 1) != 1) {
        is_woken = false;
    }
}

static void note_signal(int number) {
    ending_signal = number;
    loop_wake();
}

void loop_open(void) {
    static const int endings[] = {SIGINT, SIGTERM, SIGHUP};
    int ends[2];
    if (pipe(ends) != 0) {
        fatal(EXIT_FAILURE, "cannot make a pipe: %s", strerror(errno));
    }
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    loop_watch(ends[0]);
    waker = ends[1];
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        if (signal(endings[i], note_signal) == SIG_IGN) {
            signal(endings[i], SIG_IGN); // as under nohup
        }
    }
    signal(SIGPIPE, SIG_IGN);
}

void loop_rest(Time *rested_at) {
    Time left = *rested_at + SHORTEST_ROUND - time_now();
    if (left > 0) {
        nanosleep(&(struct timespec){.tv_nsec = (long)left}, NULL);
    }
    *rested_at = time_now();
}

int loop_sleep(bool is_idle) {
    static Time rested_at;
    char byte;
    loop_rest(&rested_at);
    if (poll(watched, watched_count, is_idle ? IDLE_SLEEP : BUSY_SLEEP) > 0 &&
        watched[0].revents != 0 && read(watched[0].fd, &byte, 1) == 1) {
        is_woken = false;
    }
    return ending_signal;
}
