#include "ports/terminal/screen.h"

#include <stdio.h>
#include <string.h>

#include "formats/viewer.h"
#include "ports/terminal/bindings.h"
#include "ports/terminal/draw.h"
#include "ports/terminal/keyboard.h"
#include "ports/terminal/options.h"
#include "ports/terminal/palette.h"
#include "ports/terminal/text.h"
#include "ports/terminal/tty.h"
#include "shell/shell.h"

static Style pen;

// The longest menu needs this much.
enum { LEAST_COLUMNS = 40, LEAST_ROWS = 20, NOTE_CAPACITY = 512 };

static struct {
    uint8_t changed;
    Box lines; // where the menu is
    char said[NOTE_CAPACITY];
    char explanation[NOTE_CAPACITY];
} screen = {.changed = CHANGED_SCENE};

void screen_note_changes(void) {
    screen.changed |= shell_view.changed & (uint8_t)~CHANGED_SOUND;
}

void screen_invalidate(void) {
    screen.changed |= CHANGED_SCENE;
}

void screen_set_note(const char *text) {
    write_text(&WRITER_FOR(screen.said), "%S", slice_of(text != NULL ? text : ""));
}

void screen_set_explanation(const char *text) {
    write_text(&WRITER_FOR(screen.explanation), "%s", text);
    screen_invalidate();
}

// ## The window's size
static Box least_size(void) {
    Box least = shell_view.scene == SCENE_PLAY ? game_least_size() : (Box){0};
    least.width = least.width > LEAST_COLUMNS ? least.width : LEAST_COLUMNS;
    least.height = least.height > LEAST_ROWS ? least.height : LEAST_ROWS;
    return least;
}

bool screen_fits(void) {
    return tty_features.width >= least_size().width && tty_features.height >= least_size().height;
}

static void draw_size_needed(const char *hints) {
    char size[32];
    snprintf(size, sizeof size, "%s%dx%d", tty_features.width >= 12 ? "needs " : "",
             least_size().width, least_size().height);
    canvas_begin();
    pen = palette_style(INK_PLAIN, INK_NONE);
    text_center(tty_features.height / 2 - 1,
                tty_features.width >= 24 ? "Paused: window too small" : "too small", pen);
    text_center(tty_features.height / 2, size, pen);
    text_center(tty_features.height / 2 + 2, hints, pen);
}

// ## Hints
static void write_hint(Writer *writer, Action action, const char *meaning) {
    write_text(writer, "  ");
    bindings_write_key(action, keyboard_people(), writer);
    write_text(writer, " %s", meaning);
}

static void write_steering(Writer *writer) {
    const Play *play = shell_game();
    bool is_shared = keyboard_people() > 1;
    write_text(writer, is_shared ? "P1 " : "");
    bindings_write_arrows(0, keyboard_people(), writer);
    write_text(writer, is_shared ? "  P2 " : " or ");
    bindings_write_arrows(1, keyboard_people(), writer);
    bool has_stop_keys =
        play != NULL && play->setup.mode->control == CONTROL_HOLD && keyboard_latches();
    write_text(writer, has_stop_keys ? " (sideways stops)" : is_shared ? "" : " steer");
}

static void write_footer(Writer *writer) {
    if (!screen_fits()) {
        write_hint(writer, ACTION_BACK, "menu");
        write_hint(writer, ACTION_QUIT, "quit");
    } else if (viewer_is_open()) {
        viewer_write_status(writer);
        write_text(writer, tty_features.width >= 80 ? " | arrows seek/speed" : "");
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
    for (char *space;
         text_width(first) > tty_features.width && (space = strrchr(first, ' ')) != NULL;) {
        *space = '\0';
    }
    bool is_broken = strlen(first) < length;
    text_center(tty_features.height - 2 - is_broken, first, pen);
    if (is_broken) {
        text_center(tty_features.height - 2, screen.said + strlen(first) + 1, pen);
    }
}

static void draw_footer(const char *hints) {
    pen = palette_style(INK_NONE, INK_NONE);
    grid_fill((Box){0, tty_features.height - 1, tty_features.width, 1}, ' ', pen);
    if (!said_replaces_hints()) {
        pen = palette_style(INK_DIM, INK_NONE);
        text_center(tty_features.height - 1, hints, pen);
    }
    pen = palette_style(INK_PLAIN, INK_NONE);
    if (said_replaces_hints()) {
        text_center(tty_features.height - 1, screen.said, pen);
    } else if (!viewer_is_open()) {
        draw_said_above_hints();
    }
}

// ## The picture
static void draw_explanation(void) {
    char text[NOTE_CAPACITY];
    memcpy(text, screen.explanation, sizeof text);
    int32_t row = tty_features.height / 2 + shell_view.line_count / 2 + 2;
    pen = palette_style(INK_PLAIN, INK_NONE);
    for (char *line = strtok(text, "\n"); line != NULL; line = strtok(NULL, "\n")) {
        text_center(row++, line, pen);
    }
}

static void draw_afresh(void) {
    int32_t middle = (tty_features.height - 1) / 2;
    if (shell_view.scene == SCENE_PLAY) {
        game_draw();
        middle = (game_area().y + game_area().height / 2) / 2;
    } else if (shell_view.scene == SCENE_PAGE) {
        canvas_begin();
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
        pen = palette_style(INK_PLAIN, INK_NONE);
        pen.flags = STYLE_REVERSE | STYLE_BOLD;
        text_center(middle, message, pen);
    }
}

void screen_draw(void) {
    char hints[NOTE_CAPACITY / 2];
    write_footer(&WRITER_FOR(hints));
    if (!tty_is_ready()) {
        return;
    }
    grid_begin(palette_color(INK_NONE));
    if (screen_fits()) {
        draw_afresh();
        draw_footer(hints);
    } else {
        draw_size_needed(hints);
    }
    tty_track_mouse(option_value(TERMINAL_MOUSE) ? MOUSE_MOTION : MOUSE_OFF);
    grid_present();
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
