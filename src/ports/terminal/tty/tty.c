#include "ports/terminal/tty/tty.h"

#include <errno.h>
#include <langinfo.h>
#include <libwebsockets.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/select.h>
#include <termios.h>
#include <unistd.h>

#include "ports/terminal/tty/output.h"
#include "ports/terminal/tty/signals.h"
#include "ports/terminal/tty/terminfo.h"

// The kitty keyboard protocol, focus reports, bracketed paste, and the SGR form of mouse reports.
#define MODES_ON "\033[>15u\033[?1004h\033[?2004h\033[?1006h"
#define MODES_OFF "\033[?1006l\033[?2004l\033[?1004l\033[<u"
#define ASK_FEATURES "\033[?u\033[?2026$p\033]11;?\033\\"
#define ASK_BLOCK_WIDTH "\r▀\033[6n"

// Every terminal answers this, and in order, so its reply shows how far the terminal has read.
#define PING "\033[c"

enum { BYTES_PER_PING = 512, MAX_UNANSWERED = 3, UNTORN_BYTES = 32 };
#define PING_TIMEOUT (4 * SECOND)
#define FOCUS_REPLY_TIME (250 * MILLISECOND)
#define CLOSE_TIMEOUT (700 * MILLISECOND)

TtyFeatures tty_features;

static struct {
    struct termios users_modes;
    bool is_taken;
    bool is_plain; // it would print a sequence that it does not know, so it gets none
    MouseMode mouse;
    int signal_descriptor;
    bool has_input;
    Decoder decoder;
    Time sequence_began;
    uint32_t pings, answers;
    bool has_told_column;
    Time pinged_at;
    size_t bytes_since_ping;
} tty;

static void flush(void) {
    if (!output_flush()) {
        signals_note(SIGHUP);
    }
}

static void ping(void) {
    output_text(PING);
    tty.pings++;
    tty.pinged_at = time_now();
    tty.bytes_since_ping = 0;
}

// ## Reading
static Time decoder_deadline(void) {
    uint32_t timeout = decoder_timeout(&tty.decoder);
    return timeout > 0 ? tty.sequence_began + timeout * MILLISECOND : NEVER;
}

// Only a terminal that has answered twice is relied on to go on answering.
static bool has_pending_pings(void) {
    return tty.answers > 0 && tty.answers + tty.has_told_column > 1 &&
           tty.pings >= tty.answers + MAX_UNANSWERED;
}

static bool is_behind(void) {
    return has_pending_pings() && time_now() < tty.pinged_at + PING_TIMEOUT;
}

// macOS cannot poll a terminal, hence pselect.
void tty_wait(Time until) {
    until = decoder_deadline() < until ? decoder_deadline() : until;
    if (is_behind() && tty.pinged_at + PING_TIMEOUT < until) {
        until = tty.pinged_at + PING_TIMEOUT;
    }
    Time left = until - time_now();
    left = left > 0 ? left : 0;
    struct timespec timeout = {(time_t)(left / SECOND), (long)(left % SECOND)};
    fd_set readable;
    fd_set writable;
    FD_ZERO(&readable);
    FD_ZERO(&writable);
    FD_SET(STDIN_FILENO, &readable);
    FD_SET(tty.signal_descriptor, &readable);
    FD_SET(STDOUT_FILENO, &writable);
    bool is_woken =
        pselect(tty.signal_descriptor + 1, &readable, output_pending() > 0 ? &writable : NULL, NULL,
                until == NEVER ? NULL : &timeout, NULL) > 0;
    tty.has_input = is_woken && FD_ISSET(STDIN_FILENO, &readable);
    if (is_woken && FD_ISSET(tty.signal_descriptor, &readable)) {
        (void)!read(tty.signal_descriptor, (char[64]){0}, 64);
    }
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
    if (number != 0 && tty.is_taken) {
        signals_note(number);
    }
}

static void take_event(TtyEvent event, void (*handle)(TtyEvent event)) {
    enum { RELEASE_FLAGS = 2 | 8, MODE_SET = 1, MODE_RESET = 2, MID_GREY = 128 };
    tty_features.replies += event.type >= TTY_KEYBOARD_FLAGS && event.type < TTY_ATTRIBUTES;
    switch (event.type) {
    case TTY_KEYBOARD_FLAGS:
        tty_features.has_releases = (event.value & RELEASE_FLAGS) == RELEASE_FLAGS;
        break;
    case TTY_SYNC_MODE:
        tty_features.has_sync = event.value == MODE_SET || event.value == MODE_RESET;
        break;
    case TTY_BACKGROUND:
        tty_features.is_light = tty.answers == 0 ? event.value > MID_GREY : tty_features.is_light;
        break;
    case TTY_CURSOR_COLUMN: // later it would be F3 with a modifier
        tty.has_told_column = true;
        tty_features.has_wide_blocks |= tty.answers == 0 && event.value > 1;
        break;
    case TTY_ATTRIBUTES:
        tty.answers += tty.answers < tty.pings;
        break;
    case TTY_CONTROL:
        take_control_key(event);
        break;
    default:
        // Some terminals answer the request for focus reports with one, though nothing has changed.
        if (event.type == TTY_FOCUS_LOST && tty.answers == 0 &&
            time_now() < tty.pinged_at + FOCUS_REPLY_TIME) {
            break;
        }
        if (event.type != TTY_NOTHING && handle != NULL) {
            handle(event);
        }
    }
}

static void take_events(void (*handle)(TtyEvent event)) {
    for (TtyEvent event; decoder_next(&tty.decoder, &event);) {
        take_event(event, handle);
    }
}

static bool is_in_background(void) {
    pid_t foreground = tcgetpgrp(STDIN_FILENO);
    return foreground > 0 && foreground != getpgrp();
}

void tty_read(void (*handle)(TtyEvent event)) {
    uint8_t bytes[1024];
    ssize_t count = tty.has_input ? read(STDIN_FILENO, bytes, sizeof bytes) : 0;
    if (tty.has_input && (count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR))) {
        signals_note(is_in_background() ? SIGCONT : SIGHUP);
    }
    tty.has_input = false;
    Time now = time_now();
    for (ssize_t i = 0; i < count; i++) {
        decoder_feed(&tty.decoder, bytes[i]);
        take_events(handle);
        tty.sequence_began = tty.decoder.length <= 1 ? now : tty.sequence_began;
    }
    if (count < (ssize_t)sizeof bytes && now >= decoder_deadline()) {
        take_event(decoder_time_out(&tty.decoder), handle);
        take_events(handle);
        tty.sequence_began = now;
    }
}

// ## Writing
//
// The buffers on the way to a slow terminal can hold a minute of pictures. Pings keep it to a few.
bool tty_is_ready(void) {
    return output_pending() == 0 && !is_behind();
}

void tty_present(size_t size) {
    if (tty_features.has_sync && size > UNTORN_BYTES) {
        output_insert(size, "\033[?2026h");
        output_text("\033[?2026l");
    }
    tty.bytes_since_ping += tty.answers > 0 ? size : 0;
    if (has_pending_pings()) {
        tty.pings--; // its answer has timed out, and may be lost: ask again
        ping();
    } else if (tty.bytes_since_ping >= BYTES_PER_PING && tty.pings < tty.answers + MAX_UNANSWERED) {
        ping();
    }
    flush();
}

void tty_track_mouse(MouseMode mode) {
    static const char *const on[] = {"", "\033[?1002h", "\033[?1003h"};
    static const char *const off[] = {"", "\033[?1002l", "\033[?1003l"};
    if (mode != tty.mouse && !tty.is_plain) {
        output_text(off[tty.mouse]);
        output_text(on[mode]);
        tty.mouse = mode;
    }
}

// OSC 52 takes base64.
void tty_copy(const char *text) {
    if (tty.is_plain) {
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

// ## Taking and giving back
void tty_measure(void) {
    struct winsize size = {0};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
    tty_features.width = size.ws_col > 0 ? size.ws_col : 80;
    tty_features.height = size.ws_row > 0 ? size.ws_row : 24;
}

// The first picture clears the screen, which wipes the block that was measured, and whatever a
// terminal has printed of a question that it does not know.
void tty_resume(void) {
    while (is_in_background() && signals_ending() == 0) {
        signals_stop_job();
    }
    if (signals_ending() != 0) {
        return;
    }
    if (!tty.is_taken) {
        tcgetattr(STDIN_FILENO, &tty.users_modes);
        terminfo_send("smcup");
        terminfo_send("civis");
    }
    struct termios raw = tty.users_modes;
    cfmakeraw(&raw);
    tcsetattr(STDIN_FILENO, TCSANOW, &raw);
    if (!tty.is_taken && !tty.is_plain) {
        tty.pings = tty.answers = 0;
        output_text(MODES_ON ASK_FEATURES);
        output_text(tty_features.has_unicode ? ASK_BLOCK_WIDTH : "");
        ping();
    }
    tty.is_taken = true;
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
    tty_features.colors = colors < 8 ? 0 : colors < 256 ? 8 : is_direct ? DIRECT_COLORS : colors;
    tty_features.is_light =
        background != NULL && (strcmp(background, ";15") == 0 || strcmp(background, ";7") == 0);
    setlocale(LC_CTYPE, "");
    tty_features.has_unicode = strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
    tty.is_plain = strncmp(type, "linux", 5) == 0 || strncmp(type, "vt", 2) == 0;
    tty_features.has_small_font = tty.is_plain;
}

bool tty_open(char *why, size_t why_size) {
    const char *type = variable("TERM");
    if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO)) {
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
    tty.signal_descriptor = signals_catch();
    if (tty.signal_descriptor < 0) {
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
    Time answers_deadline = tty.pinged_at + CLOSE_TIMEOUT;
    bool has_pinged = false;
    for (Time now = time_now(); now < deadline && signals_ending() != SIGHUP; now = time_now()) {
        if (tty.answers > 0 && !has_pinged) {
            ping();
            has_pinged = true;
            deadline = answers_deadline = now + CLOSE_TIMEOUT;
        }
        flush();
        if (output_pending() == 0 && (tty.answers == tty.pings || now >= answers_deadline)) {
            break;
        }
        tty_wait(output_pending() > 0 ? deadline : answers_deadline);
        tty_read(NULL);
    }
}

void tty_close(void) {
    if (!tty.is_taken) {
        return;
    }
    tty.is_taken = false;
    tcflow(STDOUT_FILENO, TCOON);
    flush();
    if (output_pending() > 0) { // the link is stalled, and old pictures must not hold up the end
        output_discard();
        tcflush(STDOUT_FILENO, TCOFLUSH);
        output_text(tty_features.has_sync ? "\033[?2026l" : "");
    }
    tty_track_mouse(MOUSE_OFF);
    output_text(tty.is_plain ? "" : MODES_OFF);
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
    if (!is_in_background()) {
        tcsetattr(STDIN_FILENO, TCSANOW, &tty.users_modes);
    }
    output_discard();
}

void tty_suspend(void) {
    tty_close();
    signals_stop_job();
    tty_resume();
}
