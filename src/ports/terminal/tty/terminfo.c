#include "ports/terminal/tty/terminfo.h"

#include <curses.h>
#include <stdlib.h>
#include <string.h>
#include <term.h>
#include <unistd.h>

#include "ports/terminal/tty/output.h"

enum { MOVE_CAPACITY = 64 };

// The ways to move in one direction: by one character, and by any number.
typedef struct {
    const char *one, *many;
} Motion;

static const char *absolute;
static Motion up, down, left, right;

bool terminfo_open(const char *type) {
    int status;
    if (type[0] == '\0' || (setupterm(type, STDOUT_FILENO, &status) != OK &&
                            setupterm("xterm-256color", STDOUT_FILENO, &status) != OK)) {
        return false;
    }
    absolute = tigetstr("cup");
    up = (Motion){tigetstr("cuu1"), tigetstr("cuu")};
    down = (Motion){tigetstr("cud1"), tigetstr("cud")};
    left = (Motion){tigetstr("cub1"), tigetstr("cub")};
    right = (Motion){tigetstr("cuf1"), tigetstr("cuf")};
    return absolute != NULL;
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
    output_byte((char)byte);
    return byte;
}

void terminfo_send(const char *name) {
    if (terminfo_has(name)) {
        tputs(tigetstr(name), 1, put_byte);
    }
}

void terminfo_send_with(const char *name, int32_t number) {
    if (terminfo_has(name)) {
        tputs(tiparm(tigetstr(name), number), 1, put_byte);
    }
}

static bool append(char text[MOVE_CAPACITY], const char *more) {
    size_t length = strlen(text);
    if (more == NULL || length + strlen(more) >= MOVE_CAPACITY) {
        return false;
    }
    memcpy(text + length, more, strlen(more) + 1);
    return true;
}

static bool append_motion(char text[MOVE_CAPACITY], Motion motion, int32_t distance) {
    enum { LENGTH_OF_MANY = 4 };
    if (motion.one != NULL && (size_t)distance * strlen(motion.one) < LENGTH_OF_MANY) {
        while (distance > 0 && append(text, motion.one)) {
            distance--;
        }
        return distance == 0;
    }
    return motion.many != NULL && append(text, tiparm(motion.many, distance));
}

void terminfo_move(Position from, Position to) {
    if (from.x == to.x && from.y == to.y) {
        return;
    }
    char relative[MOVE_CAPACITY] = "";
    bool has_relative = from.x >= 0 &&
                        append_motion(relative, to.y < from.y ? up : down, abs(to.y - from.y)) &&
                        append_motion(relative, to.x < from.x ? left : right, abs(to.x - from.x));
    const char *direct = tiparm(absolute, to.y, to.x);
    tputs(has_relative && strlen(relative) < strlen(direct) ? relative : direct, 1, put_byte);
}
