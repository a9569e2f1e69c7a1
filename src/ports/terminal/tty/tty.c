#include "ports/terminal/tty/tty.h"

#include <errno.h>
#include <fcntl.h>
#include <langinfo.h>
#include <libwebsockets.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/select.h>
#include <unistd.h>

// The kitty keyboard protocol, focus reports, bracketed paste, and the SGR form of mouse reports.
#define MODES_ON "\033[>15u\033[?1004h\033[?2004h\033[?1006h"
#define MODES_OFF "\033[?1006l\033[?2004l\033[?1004l\033[<u"
#define ASK_FEATURES "\033[?u\033[?2026$p\033]11;?\033\\"
#define ASK_BLOCK_WIDTH "\r▀\033[6n"

// Every terminal answers this, and in order, so its reply shows how far the terminal has read.
#define PING "\033[c"

#define SYNC_ON "\033[?2026h"
#define SYNC_OFF "\033[?2026l"

enum { BYTES_PER_PING = 512, MAX_UNANSWERED = 3, UNTORN_BYTES = 32 };
#define PING_TIMEOUT (4 * SECOND)
#define FOCUS_REPLY_TIME (250 * MILLISECOND)
#define CLOSE_TIMEOUT (700 * MILLISECOND)

static Tty *const tty = &terminal.tty;

// ## Signals
static volatile sig_atomic_t *flag_of(int number) {
    return number == SIGWINCH  ? &terminal.signals.was_resized
           : number == SIGTSTP ? &terminal.signals.must_stop
           : number == SIGCONT ? &terminal.signals.was_continued
                               : &terminal.signals.ending;
}

void signals_note(int number) {
    int saved_errno = errno;
    if (*flag_of(number) == 0) {
        *flag_of(number) = number;
    }
    (void)!write(terminal.signals.wake_pipe[1], "", 1); // a full pipe wakes the loop just as well
    errno = saved_errno;
}

static void catch_signal(int number) {
    sigaction(number, &(struct sigaction){.sa_handler = signals_note, .sa_flags = SA_RESTART},
              NULL);
}

static bool signals_catch(void) {
    int *wake_pipe = terminal.signals.wake_pipe;
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP, SIGCONT, SIGWINCH};
    if (pipe(wake_pipe) != 0) {
        return false;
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
    return true;
}

bool signals_take(int number) {
    if (*flag_of(number) == 0) {
        return false;
    }
    *flag_of(number) = 0;
    return true;
}

// Stops the whole job, as the terminal would for Ctrl+Z, and returns when it is continued.
static void signals_stop_job(void) {
    signal(SIGTSTP, SIG_DFL);
    kill(0, SIGTSTP);
    catch_signal(SIGTSTP);
}

// ## Writing
static void flush(void) {
    if (!output_flush()) {
        signals_note(SIGHUP);
    }
}

static void ping(void) {
    output_text(PING);
    tty->pings++;
    tty->pinged_at = time_now();
    tty->bytes_since_ping = 0;
}

// Only a terminal that has answered twice is relied on to go on answering.
static bool has_pending_pings(void) {
    return tty->answers > 0 && tty->answers + tty->has_told_column > 1 &&
           tty->pings >= tty->answers + MAX_UNANSWERED;
}

static bool is_behind(void) {
    return has_pending_pings() && time_now() < tty->pinged_at + PING_TIMEOUT;
}

// The buffers on the way to a slow terminal can hold a minute of pictures. Pings keep it to a few.
bool tty_is_ready(void) {
    return output_pending() == 0 && !is_behind();
}

void tty_begin_picture(void) {
    output_text(SYNC_ON);
}

// A picture begins only when the queue is empty, so its start can still be skipped.
void tty_end_picture(void) {
    uint32_t size = output_pending() - (uint32_t)strlen(SYNC_ON);
    if (terminal.features.has_sync && size > UNTORN_BYTES) {
        output_text(SYNC_OFF);
    } else {
        terminal.output.sent += (uint32_t)strlen(SYNC_ON);
    }
    tty->bytes_since_ping += tty->answers > 0 ? size : 0;
    if (has_pending_pings()) {
        tty->pings--; // its answer has timed out, and may be lost: ask again
        ping();
    } else if (tty->bytes_since_ping >= BYTES_PER_PING &&
               tty->pings < tty->answers + MAX_UNANSWERED) {
        ping();
    }
    flush();
}

void tty_track_mouse(MouseMode mode) {
    static const char *const on[] = {"", "\033[?1002h", "\033[?1003h"};
    static const char *const off[] = {"", "\033[?1002l", "\033[?1003l"};
    if (mode != tty->mouse && !tty->is_plain) {
        output_text(off[tty->mouse]);
        output_text(on[mode]);
        tty->mouse = mode;
    }
}

// OSC 52 takes base64.
void tty_copy(const char *text) {
    if (tty->is_plain) {
        return;
    }
    size_t size = strlen(text) / 3 * 4 + 8;
    char *encoded = malloc(size);
    if (encoded != NULL &&
        lws_b64_encode_string(text, (int)strlen(text), encoded, (int)size) >= 0) {
        output_text("\033]52;c;");
        output_text(encoded);
        output_text("\033\\");
    }
    free(encoded);
}

// ## Reading
static Time decoder_deadline(void) {
    uint32_t timeout = decoder_timeout(&tty->decoder);
    return timeout > 0 ? tty->sequence_began + timeout * MILLISECOND : NEVER;
}

static bool is_in_background(void) {
    pid_t foreground = tty->remote == NULL ? tcgetpgrp(STDIN_FILENO) : 0;
    return foreground > 0 && foreground != getpgrp();
}

static void receive(void) {
    ssize_t count = read(STDIN_FILENO, tty->received, sizeof tty->received);
    if (count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR)) {
        signals_note(is_in_background() ? SIGCONT : SIGHUP);
    }
    tty->received_count = count > 0 ? (uint32_t)count : 0;
}

// macOS cannot poll a terminal, hence pselect.
static void wait_here(Time until) {
    Time left = until - time_now();
    left = left > 0 ? left : 0;
    struct timespec timeout = {(time_t)(left / SECOND), (long)(left % SECOND)};
    int wake_pipe = terminal.signals.wake_pipe[0];
    fd_set readable;
    fd_set writable;
    FD_ZERO(&readable);
    FD_ZERO(&writable);
    FD_SET(STDIN_FILENO, &readable);
    FD_SET(wake_pipe, &readable);
    FD_SET(STDOUT_FILENO, &writable);
    bool is_woken = pselect(wake_pipe + 1, &readable, output_pending() > 0 ? &writable : NULL, NULL,
                            until == NEVER ? NULL : &timeout, NULL) > 0;
    if (is_woken && FD_ISSET(STDIN_FILENO, &readable)) {
        receive();
    }
    if (is_woken && FD_ISSET(wake_pipe, &readable)) {
        (void)!read(wake_pipe, (char[64]){0}, 64);
    }
}

void tty_wait(Time until) {
    until = decoder_deadline() < until ? decoder_deadline() : until;
    if (is_behind() && tty->pinged_at + PING_TIMEOUT < until) {
        until = tty->pinged_at + PING_TIMEOUT;
    }
    tty->received_count = tty->decoded_count = 0;
    if (tty->remote != NULL) {
        tty->received_count = tty->remote->read(until, tty->received, sizeof tty->received);
    } else {
        wait_here(until);
    }
    tty->received_at = time_now();
    flush();
}

// On a layout without Latin letters, Ctrl+C is known by the key's place.
static void take_control_key(TtyEvent event) {
    Key key = (event.key >= 'a' && event.key <= 'z') || event.place == 0 ? event.key : event.place;
    int number = key == 'c'    ? SIGINT
                 : key == '\\' ? SIGQUIT
                 : key == 'z'  ? SIGTSTP
                 : key == 'l'  ? SIGWINCH
                               : 0;
    if (number != 0 && tty->is_taken) {
        signals_note(number);
    }
}

// Returns false for an event that is not the device's own.
static bool take_own_event(TtyEvent event) {
    enum { RELEASE_FLAGS = 2 | 8, MODE_SET = 1, MODE_RESET = 2, MID_GREY = 128 };
    terminal.features.replies += event.type >= TTY_KEYBOARD_FLAGS && event.type < TTY_ATTRIBUTES;
    switch (event.type) {
    case TTY_KEYBOARD_FLAGS:
        terminal.features.has_releases = (event.value & RELEASE_FLAGS) == RELEASE_FLAGS;
        break;
    case TTY_SYNC_MODE:
        terminal.features.has_sync = event.value == MODE_SET || event.value == MODE_RESET;
        break;
    case TTY_BACKGROUND:
        terminal.features.is_light =
            tty->answers == 0 ? event.value > MID_GREY : terminal.features.is_light;
        break;
    case TTY_CURSOR_COLUMN: // later it would be F3 with a modifier
        tty->has_told_column = true;
        terminal.features.has_wide_blocks |= tty->answers == 0 && event.value > 1;
        break;
    case TTY_ATTRIBUTES:
        tty->answers += tty->answers < tty->pings;
        break;
    case TTY_CONTROL:
        take_control_key(event);
        break;
    default:
        // Some terminals answer the request for focus reports with one, though nothing has changed.
        return event.type == TTY_NOTHING || (event.type == TTY_FOCUS_LOST && tty->answers == 0 &&
                                             time_now() < tty->pinged_at + FOCUS_REPLY_TIME);
    }
    return true;
}

// While a full buffer says that more is waiting, an unfinished sequence does not time out.
static bool decode(TtyEvent *event) {
    while (!decoder_next(&tty->decoder, event)) {
        tty->sequence_began = tty->decoded_count > 0 && tty->decoder.length <= 1
                                  ? tty->received_at
                                  : tty->sequence_began;
        if (tty->decoded_count < tty->received_count) {
            decoder_feed(&tty->decoder, tty->received[tty->decoded_count++]);
        } else if (tty->received_count < sizeof tty->received &&
                   tty->received_at >= decoder_deadline()) {
            *event = decoder_time_out(&tty->decoder);
            tty->sequence_began = tty->received_at;
            return true;
        } else {
            return false;
        }
    }
    return true;
}

bool tty_next_event(TtyEvent *event) {
    while (decode(event)) {
        if (!take_own_event(*event)) {
            tty->used_at = tty->received_at;
            return true;
        }
    }
    return false;
}

// ## Taking and giving back
void tty_measure(void) {
    struct winsize size = {0};
    if (tty->remote != NULL) {
        size = tty->remote->size();
    } else {
        ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
    }
    terminal.features.width = size.ws_col > 0 ? size.ws_col : 80;
    terminal.features.height = size.ws_row > 0 ? size.ws_row : 24;
}

static void make_raw(void) {
    if (!tty->is_taken) {
        tcgetattr(STDIN_FILENO, &tty->users_modes);
    }
    struct termios raw = tty->users_modes;
    cfmakeraw(&raw);
    tcsetattr(STDIN_FILENO, TCSANOW, &raw);
}

// The first picture clears the screen, which wipes the block that was measured, and whatever a
// terminal has printed of a question that it does not know.
void tty_resume(void) {
    while (is_in_background() && terminal.signals.ending == 0) {
        signals_stop_job();
    }
    if (terminal.signals.ending != 0) {
        return;
    }
    if (tty->remote == NULL) {
        make_raw();
    }
    if (!tty->is_taken) {
        terminfo_send("smcup");
        terminfo_send("civis");
    }
    if (!tty->is_taken && !tty->is_plain) {
        tty->pings = tty->answers = 0;
        output_text(MODES_ON ASK_FEATURES);
        output_text(terminal.features.has_unicode ? ASK_BLOCK_WIDTH : "");
        ping();
    }
    tty->is_taken = true;
    tty_measure();
}

static const char *variable(const char *name) {
    const char *value = getenv(name);
    return value != NULL ? value : "";
}

static void detect_features(const char *type) {
    enum { DIRECT_COLORS = 1 << 24 };
    const char *color_term = variable("COLORTERM");
    const char *background = strrchr(variable("COLORFGBG"), ';');
    int32_t colors = variable("NO_COLOR")[0] == '\0' ? terminfo_number("colors") : 0;
    bool is_direct = strcmp(color_term, "truecolor") == 0 || strcmp(color_term, "24bit") == 0;
    terminal.features.colors = colors < 8     ? 0
                               : colors < 256 ? 8
                               : is_direct    ? DIRECT_COLORS
                                              : colors;
    terminal.features.is_light =
        background != NULL && (strcmp(background, ";15") == 0 || strcmp(background, ";7") == 0);
    setlocale(LC_CTYPE, "");
    terminal.features.has_unicode = strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
    tty->is_plain = strncmp(type, "linux", 5) == 0 || strncmp(type, "vt", 2) == 0;
    terminal.features.has_small_font = tty->is_plain;
}

bool tty_open(const RemoteTerminal *remote, char *why, size_t why_size) {
    const char *type = variable("TERM");
    tty->remote = remote;
    if (remote == NULL && (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO))) {
        snprintf(why, why_size,
                 "standard input and output must be a terminal to play; trace, simulate, scores, "
                 "level and replay --check need none");
        return false;
    }
    if (!terminfo_open(type)) {
        snprintf(why, why_size,
                 "TERM is \"%.40s\", which is not a terminal that can move its cursor; set it to a "
                 "type such as xterm-256color or vt100",
                 type);
        return false;
    }
    if (!signals_catch()) {
        snprintf(why, why_size, "cannot make a pipe: %s", strerror(errno));
        return false;
    }
    detect_features(type);
    tty_resume();
    return true;
}

// Key releases and replies that are still on their way would turn up at the user's prompt. The
// answer to a last ping comes after them all. A terminal that has never answered gets none.
static void drain(void) {
    Time deadline = time_now() + CLOSE_TIMEOUT;
    Time answers_deadline = tty->pinged_at + CLOSE_TIMEOUT;
    bool has_pinged = false;
    for (Time now = time_now(); now < deadline && terminal.signals.ending != SIGHUP;
         now = time_now()) {
        if (tty->answers > 0 && !has_pinged) {
            ping();
            has_pinged = true;
            deadline = answers_deadline = now + CLOSE_TIMEOUT;
        }
        flush();
        if (output_pending() == 0 && (tty->answers == tty->pings || now >= answers_deadline)) {
            break;
        }
        tty_wait(output_pending() > 0 ? deadline : answers_deadline);
        for (TtyEvent event; tty_next_event(&event);) {
        }
    }
}

void tty_close(void) {
    if (!tty->is_taken) {
        return;
    }
    tty->is_taken = false;
    if (tty->remote == NULL) {
        tcflow(STDOUT_FILENO, TCOON);
    }
    flush();
    if (output_pending() > 0) { // the link is stalled, and old pictures must not hold up the end
        output_discard();
        if (tty->remote == NULL) {
            tcflush(STDOUT_FILENO, TCOFLUSH);
        }
        output_text(terminal.features.has_sync ? SYNC_OFF : "");
    }
    tty_track_mouse(MOUSE_OFF);
    output_text(tty->is_plain ? "" : MODES_OFF);
    if (!is_in_background()) {
        drain();
    }
    terminfo_send("sgr0");
    if (!terminfo_has("rmcup")) {
        terminfo_send("clear"); // there is no other screen to go back to
    }
    terminfo_send("cnorm");
    terminfo_send("rmcup");
    flush();
    if (tty->remote == NULL && !is_in_background()) {
        tcsetattr(STDIN_FILENO, TCSANOW, &tty->users_modes);
    }
    output_discard();
}

void tty_suspend(void) {
    if (tty->remote == NULL) {
        tty_close();
        signals_stop_job();
        tty_resume();
    }
}
