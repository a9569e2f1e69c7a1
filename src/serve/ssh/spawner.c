#include "serve/ssh/spawner.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/select.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "posix/messages.h"
#include "serve/ssh/homes.h"
#include "serve/ssh/session.h"
#include "serve/ssh/visit.h"

// Rooms come before any one visitor.
enum { NICENESS = 5 };

enum { STOPPING_TIME = 5000 }; // in milliseconds

// Each process has one end. A byte goes over it for each visitor, with two descriptors.
static int control;

// ## Passing descriptors
typedef struct {
    int connection, line;
} Sockets;

// Sends them, or receives them. Returns as `sendmsg` and `recvmsg` do.
static ssize_t pass(Sockets *sockets, bool sends) {
    _Alignas(struct cmsghdr) char space[CMSG_SPACE(sizeof *sockets)] = {0};
    struct msghdr message = {.msg_iov = &(struct iovec){(char[1]){0}, 1},
                             .msg_iovlen = 1,
                             .msg_control = space,
                             .msg_controllen = sizeof space};
    struct cmsghdr *header = (struct cmsghdr *)space;
    header->cmsg_len = CMSG_LEN(sizeof *sockets);
    header->cmsg_level = SOL_SOCKET;
    header->cmsg_type = SCM_RIGHTS;
    memcpy(CMSG_DATA(header), sockets, sizeof *sockets);
    if (sends) {
        return sendmsg(control, &message, MSG_DONTWAIT | MSG_NOSIGNAL);
    }
    ssize_t count = recvmsg(control, &message, 0);
    memcpy(sockets, CMSG_DATA(header), sizeof *sockets);
    return count;
}

// ## In the spawner
//
// It keeps none of the operator's terminal, files or environment, but for the time zone, which
// decides the day of the daily game.
static void leave_the_server(void) {
    static char *no_variables[] = {NULL};
    extern char **environ; // NOLINT(readability-redundant-declaration): only glibc declares it
    const char *zone = getenv("TZ");
    environ = no_variables;
    if (zone != NULL) {
        setenv("TZ", zone, true);
    }
    setsid();
    control = fcntl(control, F_DUPFD, STDERR_FILENO + 1);
    int nothing = open("/dev/null", O_RDWR);
    for (int descriptor = 0; descriptor <= STDERR_FILENO; descriptor++) {
        dup2(nothing, descriptor);
    }
    for (int descriptor = STDERR_FILENO + 1; descriptor < FD_SETSIZE; descriptor++) {
        if (descriptor != control) {
            close(descriptor);
        }
    }
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0}); // it would hold the host key
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + NICENESS);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGTERM, SIG_IGN); // a service manager sends it to all, and guests are still to clear up
}

static void reap(int options) {
    for (pid_t ended; (ended = waitpid(-1, NULL, options)) > 0;) {
        home_remove_guest(ended);
    }
}

static void interrupt(int number) {
    (void)number;
}

// SIGCHLD is let through only while it sleeps, so none is missed.
static void spawn_until_the_end(const VisitLimits *limits) {
    sigset_t none;
    sigset_t children;
    sigemptyset(&none);
    sigemptyset(&children);
    sigaddset(&children, SIGCHLD);
    sigprocmask(SIG_SETMASK, &children, NULL);
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = interrupt}, NULL);
    for (;; reap(WNOHANG)) {
        fd_set readable;
        FD_ZERO(&readable);
        FD_SET(control, &readable);
        Sockets sockets = {-1, -1};
        if (pselect(control + 1, &readable, NULL, NULL, NULL, &none) <= 0) {
            continue;
        }
        if (pass(&sockets, false) <= 0) {
            return;
        }
        if (fork() == 0) {
            close(control);
            visit_run(sockets.connection, sockets.line, limits);
            _exit(EXIT_SUCCESS);
        }
        close(sockets.connection);
        close(sockets.line);
    }
}

// ## In the server
void spawner_start(const VisitLimits *limits) {
    homes_open();
    session_load_keys();
    int ends[2];
    pid_t child = socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0 ? fork() : -1;
    if (child < 0) {
        fatal(EXIT_FAILURE, "cannot start a process for ssh: %s", strerror(errno));
    }
    control = ends[child == 0];
    close(ends[child != 0]);
    if (child == 0) {
        leave_the_server();
        spawn_until_the_end(limits);
        reap(0);
        _exit(EXIT_SUCCESS);
    }
    session_forget_keys();
}

int spawner_hand_over(int connection) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0) {
        return -1;
    }
    bool is_sent = pass(&(Sockets){connection, ends[1]}, true) > 0;
    close(ends[1]);
    if (!is_sent) {
        close(ends[0]);
    }
    return is_sent ? ends[0] : -1;
}

void spawner_stop(void) {
    shutdown(control, SHUT_WR);
    if (poll(&(struct pollfd){control, POLLIN, 0}, 1, STOPPING_TIME) > 0) {
        wait(NULL);
    }
    close(control);
}
