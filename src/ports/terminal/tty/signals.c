#include "ports/terminal/tty/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

static volatile sig_atomic_t ending, was_resized, must_stop, was_continued;
static int wake_pipe[2];

static volatile sig_atomic_t *flag_of(int number) {
    return number == SIGWINCH  ? &was_resized
           : number == SIGTSTP ? &must_stop
           : number == SIGCONT ? &was_continued
                               : &ending;
}

void signals_note(int number) {
    int saved_errno = errno;
    if (*flag_of(number) == 0) {
        *flag_of(number) = number;
    }
    (void)!write(wake_pipe[1], "", 1); // a full pipe wakes the loop just as well
    errno = saved_errno;
}

static void catch_signal(int number) {
    sigaction(number, &(struct sigaction){.sa_handler = signals_note, .sa_flags = SA_RESTART},
              NULL);
}

int signals_catch(void) {
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP, SIGCONT, SIGWINCH};
    if (pipe(wake_pipe) != 0) {
        return -1;
    }
    for (int end = 0; end < 2; end++) {
        fcntl(wake_pipe[end], F_SETFL, O_NONBLOCK);
        fcntl(wake_pipe[end], F_SETFD, FD_CLOEXEC);
    }
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        catch_signal(numbers[i]);
    }
    // A write that fails must say so, not end the game with the terminal still taken over.
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    // In the background the kernel would stop the program in mid-call, where `kill` cannot end it.
    signal(SIGTTIN, SIG_IGN);
    signal(SIGTTOU, SIG_IGN);
    return wake_pipe[0];
}

bool signals_take(int number) {
    if (*flag_of(number) == 0) {
        return false;
    }
    *flag_of(number) = 0;
    return true;
}

int signals_ending(void) {
    return (int)ending;
}

void signals_stop_job(void) {
    signal(SIGTSTP, SIG_DFL);
    kill(0, SIGTSTP);
    catch_signal(SIGTSTP);
}
