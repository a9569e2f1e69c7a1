#include "ports/terminal/draw/play.h"

#include "core/art.h"
#include "ports/terminal/draw/blocks.h"
#include "ports/terminal/draw/court.h"
#include "ports/terminal/draw/effects.h"
#include "ports/terminal/draw/field.h"
#include "ports/terminal/draw/status.h"
#include "ports/terminal/draw/text.h"
#include "ports/terminal/keys/keyboard.h"
#include "shell/shell.h"

enum { PANEL_WIDTH = 22, STATUS_WIDTH = 60, MAX_KEPT_CLEAR = 2 * MAX_SEATS + 2 };

static Viewport viewport;

// What nothing should cover.
static struct {
    Box boxes[MAX_KEPT_CLEAR];
    size_t count;
} kept_clear;

const Viewport *play_viewport(void) {
    return &viewport;
}

// ## Keeping things in sight
static void keep_clear(Box box) {
    if (kept_clear.count < MAX_KEPT_CLEAR) {
        kept_clear.boxes[kept_clear.count++] = box;
    }
}

static void keep_pieces_clear(void) {
    kept_clear.count = 0;
    for (uint8_t seat = 0; seat <= shell_match()->seat_count; seat++) {
        Box units;
        if (viewport_locate(seat < shell_match()->seat_count ? seat : LOCATE_TARGET, &units)) {
            keep_clear(viewport_cover(&viewport, units));
        }
    }
}

// Covering a piece is far worse than coming close to it.
static int32_t obstruction(Box box) {
    int32_t sum = 0;
    for (size_t i = 0; i < kept_clear.count; i++) {
        Box over = box_intersection(box, kept_clear.boxes[i]);
        Box near = box_intersection(box, box_grown(kept_clear.boxes[i], 3, 1));
        sum += 100 * (over.width * over.height > 0) + (near.width * near.height > 0);
    }
    return sum;
}

Box play_clear_place(Box room, int32_t width, int32_t height) {
    static const int32_t eighths[][2] = {{4, 4}, {4, 2}, {4, 6}, {4, 1}, {4, 7}, {4, 0}, {4, 8},
                                         {8, 4}, {0, 4}, {8, 0}, {0, 0}, {8, 8}, {0, 8}};
    Box best = {0};
    for (size_t i = 0; i < COUNT_OF(eighths); i++) {
        Box box = {room.x + (room.width - width) * eighths[i][0] / 8,
                   room.y + (room.height - height) * eighths[i][1] / 8, width, height};
        best = i == 0 || obstruction(box) < obstruction(best) ? box : best;
    }
    return best;
}

// ## Over the game
static void draw_label(Box box, const char *text, Hue hue) {
    grid_fill(box, ' ', palette_inverse(hue));
    text_center(box, text, palette_inverse(hue));
    keep_clear(box);
}

// Beside an upright piece, and else above or below it.
static void draw_name_tag(uint8_t seat) {
    Box units;
    if (!viewport_locate(seat, &units) ||
        !box_contains(box_grown(viewport.units, 8 * view_has_sprites(), 8 * view_has_sprites()),
                      units.x, units.y)) {
        return;
    }
    Text text = status_player(seat);
    Text keys = keyboard_keys_of(seat);
    text_add(&text, keys.length > 0 ? ": " : "");
    text_add(&text, keys.chars);
    Box room = viewport.box;
    Box piece = viewport_cover(&viewport, units);
    Box tag = box_centered(piece, text_width(text.chars) + 2, 1);
    if (units.height > units.width) {
        tag.x =
            piece.x < room.x + room.width / 2 ? piece.x + piece.width + 1 : piece.x - tag.width - 1;
        tag.y += obstruction(tag) >= 100 ? piece.height / 2 + 1 : 0;
    } else {
        tag.y = piece.y - 2 >= room.y ? piece.y - 2 : piece.y + piece.height + 1;
        tag.x = CLAMP(tag.x, room.x, room.x + room.width - tag.width);
        tag.y = obstruction(tag) >= 100 ? piece.y + piece.height + 1 : tag.y;
    }
    if (obstruction(tag) < 100) {
        draw_label(tag, text.chars, palette_seat(seat));
    }
}

static void draw_count(void) {
    int32_t size = !text_has_unicode() || viewport.box.height >= 30 ? 2 : 1;
    Box box = play_clear_place(viewport.box, 3 * size + 4, (5 * size + 1) / 2);
    if (obstruction(box) >= 100) {
        draw_label(play_clear_place(viewport.box, 3, 1),
                   (char[]){(char)('0' + shell_view.count), 0}, HUE_TEXT);
        return;
    }
    blocks_digit(box.x + 2, box.y, size, shell_view.count, (Brush){box, HUE_TEXT, '#', false});
    keep_clear(box);
}

static void draw_overlays(bool is_new) {
    const View *view = &shell_view;
    bool has_tags =
        view->count > 0 || (is_new && view_has_sprites() && !view->mode->look->is_plain);
    for (uint8_t seat = 0;
         has_tags && view->activity != ACTIVITY_DEMO && seat < shell_match()->seat_count; seat++) {
        draw_name_tag(seat);
    }
    if (view->count > 0) {
        draw_count();
    }
    if (view->message.length > 0) {
        int32_t width = MIN(text_width(view->message.chars) + 2, grid_window().width);
        Box room = box_centered(viewport.box, MAX(width, viewport.box.width), viewport.box.height);
        room.x = CLAMP(room.x, 0, grid_window().width - room.width);
        draw_label(play_clear_place(room, width, 1), view->message.chars, HUE_TEXT);
    }
}

// The game comes first. The numbers get panels beside it if there is room left, and else the top of
// its frame.
void play_draw(Box room, bool is_new) {
    viewport = (view_has_sprites() ? court_fit : field_fit)(room.width - 2, room.height - 2);
    Box frame = box_grown(viewport.box, 1, 1);
    bool has_panels = frame.width + PANEL_WIDTH + 1 <= room.width &&
                      !shell_view.mode->look->is_plain && !shell_view.mode->look->large_status &&
                      frame.height > MAX_STATS + 2;
    Box both = box_centered(room, frame.width + (has_panels ? PANEL_WIDTH + 1 : 0), frame.height);
    viewport.box.x = both.x + 1;
    viewport.box.y = both.y + 1;
    (view_has_sprites() ? court_draw : field_draw)(&viewport);
    if (has_panels) {
        status_draw_panels((Box){both.x + frame.width + 1, both.y, PANEL_WIDTH, both.height});
    } else {
        Box row =
            box_centered(both, MAX(viewport.box.width, MIN(STATUS_WIDTH, room.width)), both.height);
        status_draw_row(box_row(row, row.width > viewport.box.width && both.y > room.y ? -1 : 0));
    }
    effects_draw(&viewport);
    keep_pieces_clear();
    if (shell_view.line_count == 0) {
        draw_overlays(is_new);
    }
}
