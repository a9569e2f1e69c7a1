#include "support/terminal.h"

#include <fcntl.h>
#include <poll.h>
#include <pty.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
#include <utmp.h>

#include "formats/names.h"
#include "support/setups.h"

static Terminal *terminals[32];
static size_t terminal_count;

int64_t milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

void type(Terminal *terminal, const char *keys) {
    assert_int_equal(write(terminal->master, keys, strlen(keys)), strlen(keys));
}

Terminal *terminal_of_kind(Kind kind, const char *command) {
    Terminal *terminal = calloc(1, sizeof *terminal);
    EXPECT(terminal != NULL && terminal_count < COUNT(terminals), "no room for a terminal");
    terminals[terminal_count++] = terminal;
    terminal->kind = kind;
    terminal->status = -1;
    terminal->opened_at = milliseconds();
    struct winsize size = {.ws_row = kind.rows, .ws_col = kind.columns};
    assert_int_equal(openpty(&terminal->master, &terminal->slave, NULL, NULL, &size), 0);
    fcntl(terminal->master, F_SETFD, FD_CLOEXEC);
    fcntl(terminal->slave, F_SETFD, FD_CLOEXEC);
    tcgetattr(terminal->slave, &terminal->first_modes);
    terminal->vterm = vterm_new(kind.rows, kind.columns);
    vterm_set_utf8(terminal->vterm, true);
    vterm_screen_enable_altscreen(vterm_obtain_screen(terminal->vterm), true);
    vterm_screen_reset(vterm_obtain_screen(terminal->vterm), true);
    terminal->pid = start_child();
    if (terminal->pid == 0) {
        signal(SIGINT, SIG_DFL);
        if (login_tty(terminal->slave) == 0 && chdir(at_home("")) == 0) {
            execlp("sh", "sh", "-c", command, NULL);
        }
        _exit(127);
    }
    return terminal;
}

Terminal *twobit(const char *arguments) {
    char command[512];
    snprintf(command, sizeof command, "exec twobit %s", arguments);
    return terminal_of_kind((Kind){80, 24, false, false}, command);
}

Terminal *twobit_in(Kind kind, const char *arguments) {
    char command[512];
    snprintf(command, sizeof command, "exec twobit %s", arguments);
    Terminal *terminal = terminal_of_kind(kind, command);
    await(terminal, "quit");
    await_handshake(terminal);
    return terminal;
}

int terminals_close(void **fixture) {
    for (; terminal_count > 0; terminal_count--) {
        Terminal *terminal = terminals[terminal_count - 1];
        if (terminal->status < 0) {
            kill(-terminal->pid, SIGKILL);
            waitpid(terminal->pid, NULL, 0);
        }
        close(terminal->master);
        close(terminal->slave);
        vterm_free(terminal->vterm);
        free(terminal);
    }
    return sandbox_close(fixture);
}

void resize(Terminal *terminal, int columns, int rows) {
    terminal->kind.columns = columns;
    terminal->kind.rows = rows;
    vterm_free(terminal->vterm); // a blank screen, so that only a full repaint will do
    terminal->vterm = vterm_new(rows, columns);
    vterm_set_utf8(terminal->vterm, true);
    vterm_screen_reset(vterm_obtain_screen(terminal->vterm), true);
    ioctl(terminal->master, TIOCSWINSZ, &(struct winsize){.ws_row = rows, .ws_col = columns});
}

// ## Keeping them going
void type_late(Terminal *terminal, const char *keys) {
    size_t length = strlen(terminal->replies);
    if (length == 0) {
        terminal->replies_due = milliseconds() + terminal->kind.round_trip;
    }
    snprintf(terminal->replies + length, sizeof terminal->replies - length, "%s", keys);
}

// Shows the new output, and answers the questions in it. A sequence that is cut short waits.
static void interpret(Terminal *terminal) {
    Kind kind = terminal->kind;
    const char *answers[][2] = {{"\033[?u", kind.grants_one_flag  ? "\033[?1u"
                                            : kind.has_kitty_keys ? "\033[?15u"
                                                                  : ""},
                                {"\033[?2026$p", kind.has_sync ? "\033[?2026;2$y" : ""},
                                {"\033]11;?", kind.is_light ? "\033]11;rgb:ffff/ffff/ffff\033\\"
                                                            : "\033]11;rgb:00/00/00\a"},
                                {"\033[6n", kind.has_wide_blocks ? "\033[1;3R" : "\033[1;2R"},
                                {"\033[c", "\033[?62;22c"}};
    size_t start = terminal->answered;
    bool is_cut = false;
    for (; terminal->answered < terminal->length && !is_cut; terminal->answered += !is_cut) {
        const char *at = terminal->output + terminal->answered;
        size_t left = terminal->length - terminal->answered;
        for (size_t i = 0; *at == '\033' && i < COUNT(answers); i++) {
            size_t length = strlen(answers[i][0]);
            is_cut = is_cut || (left < length && memcmp(at, answers[i][0], left) == 0);
            if (left >= length && memcmp(at, answers[i][0], length) == 0) {
                type_late(terminal, answers[i][1]);
                vterm_input_write(terminal->vterm, terminal->output + start,
                                  terminal->answered - start);
                vterm_input_write(terminal->vterm, "p", kind.prints_unknown && i == 1);
                start = terminal->answered;
            }
        }
    }
    vterm_input_write(terminal->vterm, terminal->output + start, terminal->answered - start);
}

static size_t readable_bytes(const Terminal *terminal) {
    size_t limit = sizeof terminal->output - 1;
    if (terminal->kind.read_speed > 0) {
        limit = (milliseconds() - terminal->opened_at) * terminal->kind.read_speed / 1000;
    }
    return limit > terminal->length ? limit - terminal->length : 0;
}

static void take_output(Terminal *terminal) {
    int status;
    if (terminal->status < 0 && waitpid(terminal->pid, &status, WNOHANG) > 0) {
        terminal->status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    }
    while (terminal->master >= 0 && readable_bytes(terminal) > 0 &&
           poll(&(struct pollfd){terminal->master, POLLIN, 0}, 1, 0) > 0) {
        ssize_t count =
            read(terminal->master, terminal->output + terminal->length, readable_bytes(terminal));
        if (count <= 0) {
            return;
        }
        terminal->length += count;
        interpret(terminal);
    }
    if (terminal->master >= 0 && terminal->replies[0] != '\0' &&
        milliseconds() >= terminal->replies_due) {
        type(terminal, terminal->replies);
        terminal->replies[0] = '\0';
    }
}

void pass(int duration) {
    int64_t end = milliseconds() + duration;
    do {
        usleep(2000);
        for (size_t i = 0; i < terminal_count; i++) {
            take_output(terminals[i]);
        }
    } while (milliseconds() < end);
}

// cmocka would cut the screen short.
void expect_on_screen(Terminal *terminal, bool holds, const char *what) {
    if (!holds) {
        fputs(screen_of(terminal), stderr);
    }
    EXPECT(holds, "never: %s", what);
}

void await(Terminal *terminal, const char *text) {
    for (int64_t deadline = milliseconds() + 15000; !strstr(screen_of(terminal), text); pass(5)) {
        expect_on_screen(terminal, milliseconds() < deadline, text);
    }
}

void await_gone(Terminal *terminal, const char *text) {
    AWAIT(terminal, strstr(screen_of(terminal), text) == NULL);
}

void await_changes(Terminal *terminal, int count) {
    static char before[1 << 16];
    for (; count > 0; count--) {
        snprintf(before, sizeof before, "%s", screen_of(terminal));
        AWAIT(terminal, strcmp(before, screen_of(terminal)) != 0);
    }
}

void await_handshake(Terminal *terminal) {
    AWAIT(terminal, strstr(terminal->output, "\033[c") && terminal->replies[0] == '\0');
}

int await_exit(Terminal *terminal) {
    AWAIT(terminal, terminal->status >= 0);
    return terminal->status;
}

// ## Reading
VTermScreenCell cell_at(Terminal *terminal, int column, int row) {
    VTermScreenCell cell;
    vterm_screen_get_cell(vterm_obtain_screen(terminal->vterm), (VTermPos){row, column}, &cell);
    return cell;
}

const char *screen_of(Terminal *terminal) {
    static char text[1 << 16];
    size_t length = 0;
    for (int row = 0; row < terminal->kind.rows; row++) {
        length += vterm_screen_get_text(vterm_obtain_screen(terminal->vterm), text + length, 1024,
                                        (VTermRect){row, row + 1, 0, terminal->kind.columns});
        text[length++] = '\n';
    }
    text[length] = '\0';
    return text;
}

int count_in(const char *text, const char *part) {
    int count = 0;
    for (; (text = strstr(text, part)) != NULL; text++) {
        count++;
    }
    return count;
}

VTermPos place_of(Terminal *terminal, const char *text) {
    await(terminal, text);
    const char *screen = screen_of(terminal);
    VTermPos place = {0, 0};
    for (const char *at = screen, *end = strstr(screen, text); at < end; at++) {
        place.row += *at == '\n';
        place.col = *at == '\n' ? 0 : place.col + !TEXT_CONTINUES_CHARACTER(*at);
    }
    return place;
}

void click_at(Terminal *terminal, VTermPos place) {
    char reports[64];
    snprintf(reports, sizeof reports, "\033[<0;%d;%dM\033[<0;%d;%dm", place.col + 1, place.row + 1,
             place.col + 1, place.row + 1);
    type(terminal, reports);
}

int first_mark(Terminal *terminal, int column, int from) {
    for (int row = from; row < terminal->kind.rows; row++) {
        if (cell_at(terminal, column, row).chars[0] > ' ') {
            return row;
        }
    }
    return -1;
}

static const char *last_of(const char *text, const char *part) {
    const char *last = NULL;
    for (; (text = strstr(text, part)) != NULL; text++) {
        last = text;
    }
    return last;
}

void assert_restored(Terminal *terminal) {
    static const char *const switches[][2] = {
        {"\033[?1049h", "\033[?1049l"}, {"\033[?25l", "\033[?25h"},
        {"\033[?1003h", "\033[?1003l"}, {"\033[?1006h", "\033[?1006l"},
        {"\033[?1004h", "\033[?1004l"}, {"\033[?2026h", "\033[?2026l"},
        {"\033[?1002h", "\033[?1002l"}, {"\033[?2004h", "\033[?2004l"},
        {"\033[>15u", "\033[<u"}};
    for (size_t i = 0; i < COUNT(switches); i++) {
        const char *on = last_of(terminal->output, switches[i][0]);
        EXPECT(on == NULL || strstr(on, switches[i][1]), "%s is left on", switches[i][0] + 1);
    }
    struct termios modes;
    tcgetattr(terminal->master, &modes);
    assert_int_equal(modes.c_lflag, terminal->first_modes.c_lflag);
    assert_int_equal(modes.c_iflag, terminal->first_modes.c_iflag);
    assert_int_equal(modes.c_oflag, terminal->first_modes.c_oflag);
}

const Replay *quit_for_replay(Terminal *terminal, GameState *last_state) {
    static GameState unwanted;
    type(terminal, "q");
    assert_int_equal(await_exit(terminal), 0);
    return replay_from(at_home(DATA "replays/last.replay"), last_state ? last_state : &unwanted);
}

const char *moves_in(const Replay *replay, int side) {
    static char text[256];
    Writer writer = WRITER_FOR(text);
    text[0] = '\0';
    for (uint32_t step = 0; step < replay->steps; step++) {
        uint8_t pad = replay->history[step].pads[side];
        if (pad != 0 && (step == 0 || pad != replay->history[step - 1].pads[side])) {
            pad_write(pad, &writer);
        }
    }
    return text;
}
