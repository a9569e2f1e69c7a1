#include "support/menus.h"

#define CURSOR "▸"

bool shows_words(Terminal *terminal, const char *words) {
    static char squeezed[1 << 16];
    size_t length = 0;
    for (const char *at = screen_of(terminal); *at != '\0' && length < sizeof squeezed - 1; at++) {
        squeezed[length] = *at;
        length += at[0] != ' ' || at[1] != ' ';
    }
    squeezed[length] = '\0';
    return strstr(squeezed, words) != NULL;
}

void await_words(Terminal *terminal, const char *words) {
    for (int64_t deadline = milliseconds() + 15000; !shows_words(terminal, words); pass(5)) {
        EXPECT(milliseconds() < deadline, "never \"%s\":\n%s", words, screen_of(terminal));
    }
}

// Or -1, unless the screen shows exactly one cursor.
static int cursor_row(Terminal *terminal) {
    const char *screen = screen_of(terminal);
    const char *cursor = strstr(screen, CURSOR);
    if (cursor == NULL || strstr(cursor + 1, CURSOR) != NULL) {
        return -1;
    }
    int row = 0;
    for (; screen < cursor; screen++) {
        row += *screen == '\n';
    }
    return row;
}

void point_at(Terminal *terminal, const char *label) {
    char pointed[128];
    snprintf(pointed, sizeof pointed, CURSOR " %s", label);
    await_words(terminal, label);
    for (int tries = 0; !shows_words(terminal, pointed); tries++) {
        EXPECT(tries < MAX_LINES, "cannot reach \"%s\":\n%s", label, screen_of(terminal));
        int row = cursor_row(terminal);
        type(terminal, "\033[B");
        AWAIT(terminal, cursor_row(terminal) != row && cursor_row(terminal) >= 0);
    }
}

void choose(Terminal *terminal, const char *label) {
    point_at(terminal, label);
    type(terminal, "\r");
}
