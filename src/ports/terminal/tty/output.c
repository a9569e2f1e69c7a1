// Bytes on their way to the terminal, and the control sequences of its type, from ncurses' terminfo
// database. The rest of curses is not used, because its writes block.
#include "ports/terminal/tty/tty.h"

#include <curses.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <term.h>
#include <unistd.h>

static Output *const output = &terminal.output;

// ## The queue
void output_text(const char *text) {
    write_slice(&output->queue, (Slice){text, (uint32_t)strlen(text)});
}

uint32_t output_pending(void) {
    return output->queue.length - output->sent;
}

void output_discard(void) {
    output->queue.length = output->sent = 0;
    output->queue.grows = true;
}

// The user's shell shares the descriptor's flags, so they are changed only for the write itself.
static int32_t write_here(const char *bytes, uint32_t length) {
    int flags = fcntl(STDOUT_FILENO, F_GETFL);
    fcntl(STDOUT_FILENO, F_SETFL, flags | O_NONBLOCK);
    ssize_t count = write(STDOUT_FILENO, bytes, length);
    count = count < 0 && (errno == EAGAIN || errno == EINTR) ? 0 : count;
    fcntl(STDOUT_FILENO, F_SETFL, flags);
    return (int32_t)count;
}

bool output_flush(void) {
    const RemoteTerminal *remote = terminal.tty.remote;
    bool is_alive = output->queue.grows; // or memory has run out
    if (is_alive && output_pending() > 0) {
        int32_t count = (remote != NULL ? remote->write : write_here)(
            output->queue.bytes + output->sent, output_pending());
        is_alive = count >= 0;
        output->sent += count > 0 ? (uint32_t)count : 0;
    }
    if (output_pending() == 0 || !output->queue.grows) {
        output_discard();
    }
    return is_alive;
}

// ## Terminfo
bool terminfo_open(const char *type) {
    int status;
    output->queue = GROWING_WRITER;
    if (type[0] == '\0' || (setupterm(type, STDOUT_FILENO, &status) != OK &&
                            setupterm("xterm-256color", STDOUT_FILENO, &status) != OK)) {
        return false;
    }
    return terminfo_has("cup");
}

bool terminfo_has(const char *name) {
    return tigetstr(name) != NULL;
}

bool terminfo_flag(const char *name) {
    return tigetflag(name) > 0;
}

int32_t terminfo_number(const char *name) {
    return tigetnum(name);
}

static int put_byte(int byte) {
    write_slice(&output->queue, (Slice){&(char){(char)byte}, 1});
    return byte;
}

void terminfo_send(const char *name) {
    if (terminfo_has(name)) {
        tputs(tigetstr(name), 1, put_byte);
    }
}

// ## Moving the cursor
enum { MOVE_CAPACITY = 64 };

static bool append(char text[MOVE_CAPACITY], const char *more) {
    size_t length = strlen(text);
    if (more == NULL || length + strlen(more) >= MOVE_CAPACITY) {
        return false;
    }
    memcpy(text + length, more, strlen(more) + 1);
    return true;
}

// A direction has a capability for one character, and one for any number.
static bool append_motion(char text[MOVE_CAPACITY], const char *one, const char *many,
                          int32_t distance) {
    enum { LENGTH_OF_MANY = 4 };
    if (one != NULL && (size_t)distance * strlen(one) < LENGTH_OF_MANY) {
        while (distance > 0 && append(text, one)) {
            distance--;
        }
        return distance == 0;
    }
    return many != NULL && append(text, tiparm(many, distance));
}

// These capabilities go by term.h's names, which need no search.
void terminfo_move(Position from, Position to) {
    if (from.x == to.x && from.y == to.y) {
        return;
    }
    char relative[MOVE_CAPACITY] = "";
    bool goes_up = to.y < from.y;
    bool goes_left = to.x < from.x;
    bool has_relative =
        from.x >= 0 &&
        append_motion(relative, goes_up ? cursor_up : cursor_down,
                      goes_up ? parm_up_cursor : parm_down_cursor, abs(to.y - from.y)) &&
        append_motion(relative, goes_left ? cursor_left : cursor_right,
                      goes_left ? parm_left_cursor : parm_right_cursor, abs(to.x - from.x));
    const char *direct = tiparm(cursor_address, to.y, to.x);
    tputs(has_relative && strlen(relative) < strlen(direct) ? relative : direct, 1, put_byte);
}
