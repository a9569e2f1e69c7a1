#include "posix/bots/child.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/reader.h"
#include "posix/clock.h"

extern char **environ; // NOLINT(readability-redundant-declaration): not every unistd.h has it

enum { MILLISECONDS_TO_EXIT = 500 };
enum { INPUT, OUTPUT, ERRORS, LIFELINE, PIPES };

// It leads the child's process group, and reads a pipe that only this program holds open. The pipe
// ends even when this program is killed, and the watchdog then kills the group.
static const char watchdog_command[] = "trap '' HUP INT TERM; read -r line; kill -s KILL 0";

static void close_pipe(int *file) {
    if (*file >= 0) {
        close(*file);
        *file = -1;
    }
}

// `files` become its standard input, output and error. Returns its id, or 0.
static pid_t spawn_shell(const char *command, pid_t group, const int *files, int file_count) {
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    sigset_t all;
    sigset_t none;
    sigfillset(&all);
    sigemptyset(&none);
    posix_spawn_file_actions_init(&actions);
    for (int i = 0; i < file_count; i++) {
        posix_spawn_file_actions_adddup2(&actions, files[i], i);
    }
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF |
                                              POSIX_SPAWN_SETSIGMASK);
    posix_spawnattr_setpgroup(&attributes, group);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setsigmask(&attributes, &none);
    pid_t pid;
    char *arguments[] = {"sh", "-c", (char *)command, NULL};
    int cause = posix_spawn(&pid, "/bin/sh", &actions, &attributes, arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    errno = cause;
    return cause == 0 ? pid : 0;
}

static bool open_pipe(int *ours, int *theirs, bool we_write) {
    int ends[2];
    if (pipe(ends) != 0) {
        return false;
    }
    *ours = ends[we_write];
    *theirs = ends[!we_write];
    fcntl(*ours, F_SETFL, O_NONBLOCK);
    fcntl(*ours, F_SETFD, FD_CLOEXEC);
    fcntl(*theirs, F_SETFD, FD_CLOEXEC);
    return true;
}

bool child_start(Child *child, const char *command) {
    int theirs[PIPES] = {-1, -1, -1, -1};
    *child = (Child){.input = -1, .output = -1, .errors = -1, .lifeline = -1};
    if (open_pipe(&child->input, &theirs[INPUT], true) &&
        open_pipe(&child->output, &theirs[OUTPUT], false) &&
        open_pipe(&child->errors, &theirs[ERRORS], false) &&
        open_pipe(&child->lifeline, &theirs[LIFELINE], true)) {
        child->watchdog = spawn_shell(watchdog_command, 0, &theirs[LIFELINE], 1);
    }
    if (child->watchdog != 0) {
        child->pid = spawn_shell(command, child->watchdog, theirs, ERRORS + 1);
    }
    int cause = errno;
    for (int i = 0; i < PIPES; i++) {
        close_pipe(&theirs[i]);
    }
    if (child->pid == 0) {
        child_stop(child);
    }
    errno = cause;
    return child->pid != 0;
}

// ## Talking to it
static void send_some(Child *child, Slice *unsent) {
    // A child that has closed its input must not end this program.
    struct sigaction before;
    sigaction(SIGPIPE, &(struct sigaction){.sa_handler = SIG_IGN}, &before);
    ssize_t count = write(child->input, unsent->at, unsent->length);
    if (count < 0 && errno == EPIPE) {
        close_pipe(&child->input);
    }
    sigaction(SIGPIPE, &before, NULL);
    *unsent = slice_after(*unsent, count > 0 ? (uint32_t)count : 0);
}

static Slice read_some(int *file) {
    static char bytes[KEPT_ERROR_BYTES];
    ssize_t count = read(*file, bytes, sizeof bytes);
    if (count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR)) {
        close_pipe(file);
    }
    return (Slice){bytes, count > 0 ? (uint32_t)count : 0};
}

Slice child_errors(const Child *child) {
    uint32_t length =
        child->error_length < KEPT_ERROR_BYTES ? child->error_length : KEPT_ERROR_BYTES;
    return (Slice){child->errors_kept + child->error_length - length, length};
}

// There is room for twice what is kept, so that it seldom has to move.
static void keep_errors(Child *child, Slice more) {
    if (child->error_length + more.length > 2 * KEPT_ERROR_BYTES) {
        memmove(child->errors_kept, child_errors(child).at, KEPT_ERROR_BYTES);
        child->error_length = KEPT_ERROR_BYTES;
    }
    memcpy(child->errors_kept + child->error_length, more.at, more.length);
    child->error_length += more.length;
    child->errors_kept[child->error_length] = '\0';
}

void child_exchange(Child *child, Slice *unsent, Writer *received, int timeout) {
    struct pollfd files[] = {[INPUT] = {unsent->length > 0 ? child->input : -1, POLLOUT, 0},
                             [OUTPUT] = {child->output, POLLIN, 0},
                             [ERRORS] = {child->errors, POLLIN, 0}};
    if (poll(files, ERRORS + 1, timeout) <= 0) {
        return;
    }
    if (files[ERRORS].revents != 0) {
        keep_errors(child, read_some(&child->errors));
    }
    if (files[OUTPUT].revents != 0) {
        write_slice(received, read_some(&child->output));
    }
    if (files[INPUT].revents != 0) {
        send_some(child, unsent);
    }
}

// ## Ending it
static int reap(pid_t pid) {
    int status = 0;
    while (pid != 0 && waitpid(pid, &status, 0) < 0 && errno == EINTR) {
    }
    return status;
}

int child_stop(Child *child) {
    close_pipe(&child->input);
    int64_t deadline = clock_milliseconds() + MILLISECONDS_TO_EXIT;
    int status = 0;
    pid_t running = child->pid;
    do {
        running = running != 0 && waitpid(running, &status, WNOHANG) == 0 ? running : 0;
        child_exchange(child, &(Slice){0}, &(Writer){0}, running != 0);
    } while (running != 0 && clock_milliseconds() < deadline);
    if (child->watchdog != 0) {
        kill(-child->watchdog, SIGKILL);
    }
    if (running != 0) {
        kill(running, SIGKILL); // it may have left the group
        status = reap(running);
    }
    reap(child->watchdog);
    child->pid = child->watchdog = 0;
    keep_errors(child, read_some(&child->errors));
    close_pipe(&child->output);
    close_pipe(&child->errors);
    close_pipe(&child->lifeline);
    return status;
}
