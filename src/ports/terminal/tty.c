#include "ports/terminal/tty.h"

#include <curses.h>
#include <errno.h>
#include <langinfo.h>
#include <locale.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/select.h>
#include <termios.h>
#include <time.h>
#include <unistd.h>

#include "ports/terminal/controls.h"
#include "ports/terminal/ink.h"
#include "ports/terminal/screen.h"
#include "ports/terminal/terminal.h"
#include "shell/shell.h"

#define MILLISECOND INT64_C(1000000)

// Is there a kitty keyboard? Is there synchronized output? Every terminal answers the last one.
#define QUESTIONS "\033[?u\033[?2026$p\033[c"
#define RELEASES_ON "\033[>11u\033[?1004h"
#define RELEASES_OFF "\033[?1004l\033[<u"
#define MOUSE_ON "\033[?1003h\033[?1006h"
#define MOUSE_OFF "\033[?1006l\033[?1003l"

static struct {
    Decoder decoder;
    Time last_byte, asked_at;
    bool has_bytes, awaits_replies, has_releases, has_sync, has_mouse, is_plain;
    sigset_t signals_while_waiting;
} tty;

static volatile sig_atomic_t ending_signal, must_suspend, was_stopped, was_resized;

Time time_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (Time)now.tv_sec * 1000 * MILLISECOND + now.tv_nsec;
}

static void send(const char *sequence) {
    if (write(STDOUT_FILENO, sequence, strlen(sequence)) < 0 && errno == EIO) {
        ending_signal = SIGHUP;
    }
}

// ## Signals
//
// They are let in only while the loop waits, so they never find the screen or a file half done.
static void note_signal(int number) {
    if (number == SIGWINCH) {
        was_resized = true;
    } else if (number == SIGTSTP) {
        must_suspend = true;
    } else if (number == SIGCONT) {
        was_stopped = true;
    } else {
        ending_signal = number;
    }
}

static void catch_signals(void) {
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP, SIGCONT, SIGWINCH};
    sigset_t caught;
    sigemptyset(&caught);
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        sigaction(numbers[i], &(struct sigaction){.sa_handler = note_signal}, NULL);
        sigaddset(&caught, numbers[i]);
    }
    sigprocmask(SIG_BLOCK, &caught, &tty.signals_while_waiting);
    // A write that fails must say so, not end the game with the terminal still taken over.
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

static void let_signals_in(void) {
    sigset_t blocked;
    sigprocmask(SIG_SETMASK, &tty.signals_while_waiting, &blocked);
    sigprocmask(SIG_SETMASK, &blocked, NULL);
}

int tty_ending_signal(void) {
    return ending_signal;
}

// ## Opening and closing
bool terminal_open(char *why, size_t why_size) {
    const char *name = getenv("TERM");
    name = name != NULL ? name : "";
    if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO)) {
        snprintf(why, why_size,
                 "standard input and output must be a terminal to play; trace, simulate, scores, "
                 "level and replay --check need none");
        return false;
    }
    setlocale(LC_CTYPE, "");
    catch_signals();
    bool is_known = name[0] != '\0' && newterm(name, stdout, stdin) != NULL;
    if (!is_known || tigetstr("cup") == NULL) {
        snprintf(why, why_size,
                 "TERM is \"%.40s\", which is %s; set it to a terminal type such as xterm-256color "
                 "or vt100",
                 name, is_known ? "a terminal that cannot move its cursor" : "unknown");
        if (is_known) {
            reset_shell_mode();
        }
        return false;
    }
    raw();
    noecho();
    curs_set(0);
    leaveok(stdscr, TRUE);
    typeahead(-1);
    ink_start();
    // These would print a question that they do not know, rather than pass over it.
    tty.is_plain = strncmp(name, "linux", 5) == 0 || strncmp(name, "vt", 2) == 0;
    return true;
}

static ssize_t read_bytes(uint8_t *bytes, size_t room, int milliseconds) {
    if (poll(&(struct pollfd){STDIN_FILENO, POLLIN, 0}, 1, milliseconds) <= 0) {
        return 0;
    }
    ssize_t count = read(STDIN_FILENO, bytes, room);
    if (count == 0 || (count < 0 && errno != EINTR && errno != EAGAIN)) {
        ending_signal = SIGHUP;
    }
    return count;
}

// Replies that are still on their way would otherwise turn up at the user's prompt.
static void swallow_replies(void) {
    uint8_t byte;
    while (tty.awaits_replies && time_now() < tty.asked_at + 500 * MILLISECOND &&
           read_bytes(&byte, 1, 150) > 0) {
        tty.awaits_replies = decoder_feed(&tty.decoder, byte).got != GOT_LAST_REPLY;
    }
}

static void switch_mouse(bool is_on) {
    if (is_on != tty.has_mouse) {
        tty.has_mouse = is_on;
        send(is_on ? MOUSE_ON : MOUSE_OFF);
    }
}

void tty_close(void) {
    swallow_replies();
    if (tty.has_releases || tty.has_mouse) {
        send(tty.has_releases ? RELEASES_OFF : "");
        switch_mouse(false);
        tcflush(STDIN_FILENO, TCIFLUSH);
    }
    tty.has_releases = false;
    tty.asked_at = 0;
    if (tigetstr("rmcup") == NULL) {
        clear(); // there is no other screen to go back to
        refresh();
    }
    endwin();
}

static void suspend(void) {
    sigset_t only_this;
    sigemptyset(&only_this);
    sigaddset(&only_this, SIGTSTP);
    tty_close();
    signal(SIGTSTP, SIG_DFL);
    sigprocmask(SIG_UNBLOCK, &only_this, NULL);
    kill(0, SIGTSTP); // the whole job, as the terminal would have done; we go on here after `fg`
    sigprocmask(SIG_BLOCK, &only_this, NULL);
    sigaction(SIGTSTP, &(struct sigaction){.sa_handler = note_signal}, NULL);
    reset_prog_mode();
    let_signals_in();
}

// ## Reading
static void take(KeyEvent event) {
    bool is_press = event.got == GOT_PRESS;
    if (is_press && (event.code == CODE_CTRL('c') || event.code == CODE_CTRL('|'))) {
        ending_signal = event.code == CODE_CTRL('c') ? SIGINT : SIGQUIT;
    } else if (is_press && event.code == CODE_CTRL('z')) {
        must_suspend = true;
    } else if (is_press && event.code == CODE_CTRL('l')) {
        was_resized = true;
    } else if (event.got == GOT_HAS_RELEASES && tty.awaits_replies && !tty.has_releases) {
        tty.has_releases = true;
        controls_release();
        send(RELEASES_ON);
    } else if (event.got == GOT_HAS_SYNC) {
        tty.has_sync = true;
    } else if (event.got == GOT_LAST_REPLY) {
        tty.awaits_replies = false;
    } else if (event.got != GOT_NOTHING && event.got != GOT_HAS_RELEASES) {
        controls_add(event);
    }
}

static Time decoder_deadline(void) {
    uint32_t patience = decoder_patience(&tty.decoder);
    return patience > 0 ? tty.last_byte + patience * MILLISECOND : NEVER;
}

void tty_wait(Time until, bool for_room) {
    until = decoder_deadline() < until ? decoder_deadline() : until;
    Time left = until - time_now();
    left = left > 0 ? left : 0;
    struct timespec timeout = {(time_t)(left / (1000 * MILLISECOND)),
                               (long)(left % (1000 * MILLISECOND))};
    fd_set readable;
    fd_set writable;
    FD_ZERO(&readable);
    FD_ZERO(&writable);
    FD_SET(STDIN_FILENO, &readable);
    FD_SET(STDOUT_FILENO, &writable);
    tty.has_bytes = pselect(STDOUT_FILENO + 1, &readable, for_room ? &writable : NULL, NULL,
                            until == NEVER ? NULL : &timeout, &tty.signals_while_waiting) > 0;
    if (tty.has_bytes) {
        let_signals_in(); // pselect does not, if it did not have to wait
    }
}

static bool attend_to_signals(void) {
    if (must_suspend) {
        suspend();
        was_stopped = true;
    }
    if (was_stopped) {
        controls_release();
        shell_pause();
    }
    struct winsize size;
    if ((was_resized || was_stopped) && ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0) {
        resize_term(size.ws_row, size.ws_col);
        clearok(curscr, TRUE);
        screen_forget();
    }
    bool has_come_back = was_stopped;
    must_suspend = was_stopped = was_resized = false;
    return has_come_back;
}

bool tty_attend(void) {
    uint8_t bytes[512];
    ssize_t count = tty.has_bytes ? read_bytes(bytes, sizeof bytes, 0) : 0;
    for (ssize_t i = 0; i < count; i++) {
        take(decoder_feed(&tty.decoder, bytes[i]));
    }
    if (count > 0) {
        tty.last_byte = time_now();
    } else if (decoder_deadline() != NEVER && time_now() >= decoder_deadline()) {
        take(decoder_time_out(&tty.decoder));
    }
    return attend_to_signals();
}

// ## Writing
bool tty_has_room(void) {
    return poll(&(struct pollfd){STDOUT_FILENO, POLLOUT, 0}, 1, 0) > 0;
}

bool tty_reports_releases(void) {
    return tty.has_releases;
}

bool tty_has_unicode(void) {
    return !shell_settings.port[TERMINAL_ASCII] && strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
}

// The questions follow the first picture, which thus waits for no answer. By then we are on the
// alternate screen, which has a keyboard mode of its own.
void tty_present(void) {
    wnoutrefresh(stdscr);
    if (tty.has_sync) {
        send("\033[?2026h");
    }
    doupdate();
    if (tty.has_sync) {
        send("\033[?2026l");
    }
    if (tty.asked_at == 0 && !tty.is_plain) {
        tty.asked_at = time_now();
        tty.awaits_replies = true;
        send(QUESTIONS);
    }
    switch_mouse(shell_settings.port[TERMINAL_MOUSE] && !tty.is_plain);
}
