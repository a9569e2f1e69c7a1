#include "ports/terminal/screen.h"

#include <curses.h>
#include <string.h>

#include "formats/viewer.h"
#include "ports/terminal/bindings.h"
#include "ports/terminal/controls.h"
#include "ports/terminal/draw.h"
#include "ports/terminal/ink.h"
#include "ports/terminal/terminal.h"
#include "ports/terminal/tty.h"
#include "shell/shell.h"

// The longest menu needs this much.
enum { LEAST_COLUMNS = 40, LEAST_ROWS = 20, NOTE_CAPACITY = 512 };

enum { MOVING_PARTS = CHANGED_SPRITES | CHANGED_CELLS | CHANGED_COUNT | CHANGED_FIELD };

static const char *const paddle_key_words[] = {
    [PADDLE_KEYS_TAP] = "tap", [PADDLE_KEYS_LATCH] = "latch"};

const Option terminal_options[TERMINAL_OPTIONS] = {
    [TERMINAL_ASCII] = {"ascii", "ASCII only", 0, 1, 0, switch_words},
    [TERMINAL_DEBUG] = {"debug", "Show ages", 0, 1, 0, switch_words},
    [TERMINAL_PADDLE_KEYS] = {"paddle-keys", "Paddle keys", 0, 1, PADDLE_KEYS_TAP,
                              paddle_key_words},
    [TERMINAL_MOUSE] = {"mouse", "Mouse", 0, 1, 0, switch_words},
};

static struct {
    uint8_t changed;
    Box lines; // where the menu is
    char said[NOTE_CAPACITY];
    char explanation[NOTE_CAPACITY];
    char footer[NOTE_CAPACITY]; // as drawn
} screen = {.changed = CHANGED_SCENE};

void screen_note_changes(void) {
    screen.changed |= shell_view.changed & (uint8_t)~CHANGED_SOUND;
}

void screen_forget(void) {
    screen.changed |= CHANGED_SCENE;
}

void terminal_say(const char *text) {
    write_text(&WRITER_FOR(screen.said), "%S", slice_of(text != NULL ? text : ""));
}

void terminal_explain(const char *text) {
    write_text(&WRITER_FOR(screen.explanation), "%s", text);
    screen_forget();
}

// ## The window's size
static Box least_size(void) {
    Box least = shell_view.scene == SCENE_PLAY ? game_least_size() : (Box){0};
    least.width = least.width > LEAST_COLUMNS ? least.width : LEAST_COLUMNS;
    least.height = least.height > LEAST_ROWS ? least.height : LEAST_ROWS;
    return least;
}

bool screen_fits(void) {
    return COLS >= least_size().width && LINES >= least_size().height;
}

static void draw_size_needed(const char *hints) {
    char size[32];
    snprintf(size, sizeof size, "%s%dx%d", COLS >= 12 ? "needs " : "", least_size().width,
             least_size().height);
    canvas_begin(true);
    ink_use(INK_PLAIN, INK_NONE);
    text_center(LINES / 2 - 1, COLS >= 24 ? "Paused: window too small" : "too small");
    text_center(LINES / 2, size);
    text_center(LINES / 2 + 2, hints);
}

// ## Hints
static void write_hint(Writer *writer, Action action, const char *meaning) {
    write_text(writer, "  ");
    write_key_of(action, writer);
    write_text(writer, " %s", meaning);
}

static void write_steering(Writer *writer) {
    const Play *play = shell_game();
    bool is_shared = controls_are_shared();
    write_text(writer, is_shared ? "P1 " : "");
    write_arrows_of(0, writer);
    write_text(writer, is_shared ? "  P2 " : " or ");
    write_arrows_of(1, writer);
    bool has_stop_keys =
        play != NULL && play->setup.mode->control == CONTROL_HOLD && controls_latch();
    write_text(writer, has_stop_keys ? " (sideways stops)" : is_shared ? "" : " steer");
}

static void write_footer(Writer *writer) {
    if (!screen_fits()) {
        write_hint(writer, ACTION_BACK, "menu");
        write_hint(writer, ACTION_QUIT, "quit");
    } else if (viewer_is_open()) {
        viewer_write_status(writer);
        write_text(writer, COLS >= 80 ? " | arrows seek/speed" : "");
        write_hint(writer, ACTION_PAUSE, "pause");
        write_hint(writer, ACTION_QUIT, "quit");
    } else if (shell_is_typing()) {
        write_text(writer, "Type three letters");
        write_hint(writer, ACTION_CHOOSE, "done");
    } else if (shell_view.scene == SCENE_PLAY && shell_game() == NULL &&
               shell_view.line_count == 0) {
        write_text(writer, "Demo: press any key");
    } else {
        write_steering(writer);
        write_hint(writer, shell_game() != NULL ? ACTION_PAUSE : ACTION_CHOOSE,
                   shell_game() != NULL ? "pause" : "choose");
        if (shell_view.scene <= SCENE_TITLE) {
            write_hint(writer, ACTION_PAUSE, "pause");
        }
        write_hint(writer, ACTION_BACK, shell_view.scene == SCENE_PLAY ? "menu" : "back");
        write_hint(writer, ACTION_QUIT, "quit");
    }
}

// Something said takes the hints' row in play. Elsewhere there is room for both.
static bool said_replaces_hints(void) {
    return screen.said[0] != '\0' && shell_view.scene == SCENE_PLAY && shell_view.line_count == 0 &&
           !viewer_is_open();
}

// What is too long for one row is broken at a space. All of it is printed when the program ends.
static void draw_said_above_hints(void) {
    char first[NOTE_CAPACITY];
    memcpy(first, screen.said, sizeof first);
    size_t length = strlen(first);
    for (char *space; text_width(first) > COLS && (space = strrchr(first, ' ')) != NULL;) {
        *space = '\0';
    }
    bool is_broken = strlen(first) < length;
    text_center(LINES - 2 - is_broken, first);
    if (is_broken) {
        text_center(LINES - 2, screen.said + strlen(first) + 1);
    }
}

static void draw_footer(const char *hints) {
    ink_use(INK_NONE, INK_NONE);
    move(LINES - 1, 0);
    clrtoeol();
    if (!said_replaces_hints()) {
        ink_use(INK_DIM, INK_NONE);
        text_center(LINES - 1, hints);
    }
    ink_use(INK_PLAIN, INK_NONE);
    if (said_replaces_hints()) {
        text_center(LINES - 1, screen.said);
    } else if (!viewer_is_open()) {
        draw_said_above_hints();
    }
}

// ## The picture
static void draw_explanation(void) {
    char text[NOTE_CAPACITY];
    memcpy(text, screen.explanation, sizeof text);
    int32_t row = LINES / 2 + shell_view.line_count / 2 + 2;
    ink_use(INK_PLAIN, INK_NONE);
    for (char *line = strtok(text, "\n"); line != NULL; line = strtok(NULL, "\n")) {
        text_center(row++, line);
    }
}

static void draw_afresh(void) {
    int32_t middle = (LINES - 1) / 2;
    if (shell_view.scene == SCENE_PLAY) {
        game_draw(true);
        middle = (game_area().y + game_area().height / 2) / 2;
    } else if (shell_view.scene == SCENE_PAGE) {
        canvas_begin(true);
    } else {
        middle = title_draw();
    }
    screen.lines = shell_view.line_count > 0 ? lines_draw(middle) : (Box){0};
    if (shell_shows_notice()) {
        draw_explanation();
        return;
    }
    screen.explanation[0] = '\0';
    if (shell_view.line_count == 0 && shell_view.message.length > 0) {
        char message[TEXT_CAPACITY + 3];
        snprintf(message, sizeof message, " %s ", shell_view.message.chars);
        attrset(A_REVERSE | A_BOLD);
        text_center(middle, message);
    }
}

bool screen_draw(void) {
    char hints[NOTE_CAPACITY / 2];
    char footer[NOTE_CAPACITY];
    write_footer(&WRITER_FOR(hints));
    write_text(&WRITER_FOR(footer), "%s\n%s", hints, screen.said);
    bool has_new_footer = strcmp(footer, screen.footer) != 0;
    if (screen.changed == 0 && !has_new_footer) {
        return true;
    }
    if (!tty_has_room()) {
        return false;
    }
    bool has_text_over_game = shell_view.line_count > 0 || shell_view.message.length > 0;
    bool has_changed = true;
    if (!screen_fits()) {
        draw_size_needed(hints);
    } else if ((screen.changed & ~MOVING_PARTS) || has_text_over_game || has_new_footer) {
        draw_afresh();
        draw_footer(hints);
    } else {
        has_changed = game_draw(false);
    }
    if (has_changed) {
        tty_present();
    }
    memcpy(screen.footer, footer, sizeof footer);
    screen.changed = 0;
    return true;
}

// ## The mouse
uint8_t screen_pixel_row(uint16_t row) {
    Box area = game_area();
    int32_t pixel = area.height > 0 ? (2 * row + 1 - area.y) * SCREEN_HEIGHT / area.height : 0;
    return (uint8_t)(pixel < 0 ? 0 : pixel > SCREEN_HEIGHT ? SCREEN_HEIGHT : pixel);
}

bool screen_line_at(uint16_t column, uint16_t row, uint8_t *line, uint8_t *button) {
    Box box = screen.lines;
    if (row < box.y || row >= box.y + box.height || column < box.x || column >= box.x + box.width) {
        return false;
    }
    *line = (uint8_t)(row - box.y);
    bool goes_back = shell_view.lines[*line].style == LINE_CHOICE && column < box.x + box.width - 4;
    *button = goes_back ? PAD_LEFT : PAD_A;
    return true;
}
