#include <stdio.h>

#include "ports/terminal/draw/draw.h"
#include "shell/online/online.h"

enum { MIN_COLUMNS = 42, MIN_ROWS = 14 };
enum {
    TITLE_MENU_WIDTH = 36,
    TITLE_MENU_HEIGHT = 12,
    PAGE_WIDTH = 44,
    OVER_GAME_WIDTH = 26,
    WIDEST_MENU = 78
};
enum { MAX_SAID_ROWS = 4 };
#define SAID_TIME (8 * SECOND)

static Display *const display = &terminal.display;

void screen_note_changes(void) {
    if (shell.view.changed & CHANGED_SCENE) {
        display->target_count = 0; // a click must not land on a screen that has not been seen
    }
    if (effects_update() || (shell.view.changed & ~CHANGED_EVENTS) != 0) {
        screen_invalidate();
    }
}

void screen_invalidate(void) {
    display->is_current = false;
}

bool screen_fits(void) {
    return terminal.features.width >= MIN_COLUMNS && terminal.features.height >= MIN_ROWS;
}

void screen_say(const char *text) {
    snprintf(display->said, sizeof display->said, "%s", text != NULL ? text : "");
    display->said_until = time_now() + SAID_TIME;
    display->is_current = false;
}

void targets_add(Box box, TargetKind kind, uint8_t index) {
    if (display->target_count < COUNT_OF(display->targets)) {
        display->targets[display->target_count++] = (Target){box, kind, index};
    }
}

Target targets_at(int32_t x, int32_t y) {
    for (uint32_t i = display->target_count; i > 0; i--) {
        if (box_contains(display->targets[i - 1].box, x, y)) {
            return display->targets[i - 1];
        }
    }
    return (Target){.kind = TARGET_NONE};
}

// ## The scenes
static void draw_size_needed(Box window) {
    char size[32];
    snprintf(size, sizeof size, "%s%dx%d", window.width >= 12 ? "needs " : "", MIN_COLUMNS,
             MIN_ROWS);
    Style style = palette_style(HUE_TEXT, HUE_GROUND);
    text_center(box_row(window, window.height / 2 - 1),
                window.width >= 24 ? "Paused: window too small" : "too small", style);
    text_center(box_row(window, window.height / 2), size, style);
}

// The room that is kept for the menu does not depend on its lines, so that nothing moves when they
// change.
static void draw_title(Box room) {
    enum { MIN_PICTURE_ROWS = 6, MAX_PICTURE_ROWS = 27 };
    const Art *art = shell.view.game->art;
    bool is_home = shell.view.scene == SCENE_HOME;
    int32_t height = menu_height(TITLE_MENU_WIDTH);
    int32_t kept = is_home ? height : TITLE_MENU_HEIGHT;
    Box picture = title_fit(art, room.width - 2, MIN(room.height - kept, MAX_PICTURE_ROWS));
    picture.height = picture.height >= MIN_PICTURE_ROWS ? picture.height : 0;
    int32_t gap = picture.height > 0 && picture.height + kept < room.height;
    Box both = box_centered(room, picture.width, MIN(picture.height + gap + kept, room.height));
    title_draw(art, (Box){both.x, both.y, picture.width, picture.height});
    Box menu = box_centered(room, TITLE_MENU_WIDTH, 0);
    menu.y = both.y + picture.height + gap;
    menu.height = MIN(height, room.y + room.height - menu.y);
    menu_draw(menu, is_home ? "twobit" : shell.view.game->title);
}

// A link's QR code stands beside the menu, if both fit. The link of a server's room is sent to
// people far away, so it is not broken for that.
static void draw_page(Box room) {
    const RoomLink *link = menu_text_of(LINE_LINK) != NULL ? online_link() : NULL;
    Box code = link != NULL ? qr_code_size(link) : (Box){0};
    bool is_for_copying = link != NULL && link->command[0] != '\0';
    int32_t needed = is_for_copying ? menu_width(PAGE_WIDTH, WIDEST_MENU) : TITLE_MENU_WIDTH;
    bool has_code =
        code.width > 0 && code.width + needed <= room.width && code.height <= room.height;
    int32_t beside = has_code ? code.width : 0;
    int32_t width = menu_width(PAGE_WIDTH, MIN(room.width - beside, WIDEST_MENU));
    Box both = box_centered(room, width + beside, MIN(menu_height(width), room.height));
    menu_draw((Box){both.x, both.y, width, both.height}, "");
    if (has_code) {
        qr_code_draw(link, both.x + width, box_centered(room, 0, code.height).y);
    }
}

static void draw_play(Box room) {
    play_draw(room);
    if (shell.view.line_count > 1) {
        room = box_grown(room, 0, -1);
        int32_t width = menu_width(OVER_GAME_WIDTH, MIN(room.width, WIDEST_MENU));
        int32_t height = MIN(menu_height(width), room.height);
        Box game = display->viewport.box;
        bool fits_game = width <= game.width && height <= game.height;
        menu_draw(play_clear_place(fits_game ? game : room, width, height), "");
    }
}

// It ends in the row above the hints, and grows upwards.
static void draw_note(Box row, const char *text, int32_t most_rows, Hue hue) {
    Text rows[MAX_SAID_ROWS];
    int32_t count = 0;
    for (; *text != '\0' && count < most_rows; count++) {
        rows[count] = text_take_row(&text, row.width - 2);
    }
    for (int32_t i = 0; i < count; i++) {
        Box box = box_centered(box_row(row, i + 1 - count), text_width(rows[i].chars) + 2, 1);
        grid_fill(box, ' ', palette_style(hue, HUE_GROUND));
        text_center(box, rows[i].chars, palette_style(hue, HUE_GROUND));
    }
}

// A lone button in play is an offer, and takes the note's place, where it hides nothing.
static bool has_offer(void) {
    return shell.view.scene == SCENE_PLAY && shell.view.line_count == 1;
}

// In play it begins with the level's name.
Text screen_note(void) {
    Text note = {0};
    if (has_offer()) {
        text_add(&note, "Enter: ");
        text_add(&note, shell.view.lines[0].text.chars);
        return note;
    }
    if (shell.view.scene == SCENE_PLAY && shell.view.level != NULL) {
        text_add(&note, shell.view.level);
        text_add(&note, shell.view.note.length > 0 ? ": " : "");
    }
    text_add(&note, shell.view.note.chars);
    return note;
}

static void draw_view(Box window) {
    Box room = {0, 0, window.width, window.height - 2};
    if (shell.view.scene == SCENE_PLAY) {
        room.height++; // a note stands in the game's frame if it must
        draw_play(room);
    } else if (shell.view.scene == SCENE_PAGE) {
        draw_page(room);
    } else {
        draw_title(room);
    }
    Box row = box_row(window, window.height - 2);
    if (display->said[0] != '\0' && time_now() < display->said_until) {
        draw_note(row, display->said, MAX_SAID_ROWS, HUE_YELLOW);
    } else {
        draw_note(row, screen_note().chars,
                  shell.view.scene == SCENE_PLAY && shell.view.activity != ACTIVITY_REPLAYING ? 1
                                                                                              : 2,
                  has_offer() ? HUE_YELLOW : HUE_DIM);
    }
    if (has_offer()) {
        targets_add(row, TARGET_LINE, 0);
    }
}

void screen_draw(void) {
    if ((display->is_current && display->replies == terminal.features.replies) || !tty_is_ready()) {
        return;
    }
    display->is_current = true;
    display->replies = terminal.features.replies;
    if (terminal.features.has_wide_blocks && !display->knows_of_wide_blocks) {
        display->knows_of_wide_blocks = true;
        grid_invalidate(); // the pictures so far have come out garbled
    }
    Box window = grid_window();
    grid_begin(palette_color(HUE_GROUND));
    display->target_count = 0;
    if (screen_fits()) {
        draw_view(window);
    } else {
        draw_size_needed(window);
    }
    if (window.height > 3) {
        hints_draw(box_row(window, window.height - 1), !screen_fits());
    }
    grid_present();
}
