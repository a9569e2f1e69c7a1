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

enum { PANEL_WIDTH = 24, STATUS_WIDTH = 60, MAX_KEPT_CLEAR = 2 * MAX_SEATS + 2 };

// How much worse it is to cover a piece than to come close to it.
enum { COVERED = 100 };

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
    bool includes_target = view_has_sprites() || shell.view.line_count == 0;
    for (uint8_t seat = 0; seat < shell_match()->seat_count + includes_target; seat++) {
        Box units;
        if (viewport_locate(seat < shell_match()->seat_count ? seat : LOCATE_TARGET, &units)) {
            keep_clear(viewport_cover(&viewport, units));
        }
    }
}

static int32_t obstruction(Box box) {
    int32_t sum = 0;
    for (size_t i = 0; i < kept_clear.count; i++) {
        Box over = box_intersection(box, kept_clear.boxes[i]);
        Box near = box_intersection(box, box_grown(kept_clear.boxes[i], 3, 1));
        sum += COVERED * (over.width * over.height > 0) + (near.width * near.height > 0);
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

static int32_t clutter(Box box) {
    int32_t sum = obstruction(box);
    for (int32_t i = 0; i < box.width; i++) {
        Glyph glyph = grid_get(box.x + i, box.y);
        sum += (glyph.character == L'█'  ? 1
                : glyph.character != ' ' ? 5
                                         : 0) +
               COVERED * !box_contains(viewport.box, box.x + i, box.y);
    }
    return sum;
}

// It goes on whichever side of the piece it hides least.
static void draw_name_tag(uint8_t seat) {
    Box units;
    if (!viewport_locate(seat, &units)) {
        return;
    }
    Text text = status_player(seat);
    Text keys = keyboard_keys_of(seat);
    text_add(&text, keys.length > 0 ? ": " : "");
    text_add(&text, keys.chars);
    Box room = viewport.box;
    Box piece = viewport_cover(&viewport, units);
    Box level = box_centered(piece, text_width(text.chars) + 2, 1);
    int32_t x = CLAMP(level.x, room.x, room.x + room.width - level.width);
    Box places[] = {{x, piece.y - 2, level.width, 1},
                    {x, piece.y + piece.height + 1, level.width, 1},
                    {piece.x + piece.width + 3, level.y, level.width, 1},
                    {piece.x - level.width - 3, level.y, level.width, 1}};
    Box best = places[0];
    for (size_t i = 1; i < COUNT_OF(places); i++) {
        best = clutter(places[i]) < clutter(best) ? places[i] : best;
    }
    if (clutter(best) < COVERED && box_intersection(piece, room).width > 0) {
        draw_label(best, text.chars, palette_seat(seat));
    }
}

static void draw_count(void) {
    int32_t size = !text_has_unicode() || viewport.box.height >= 30 ? 2 : 1;
    Box box = play_clear_place(viewport.box, 3 * size + 4, (5 * size + 1) / 2);
    if (obstruction(box) >= COVERED) {
        draw_label(play_clear_place(viewport.box, 3, 1),
                   (char[]){(char)('0' + shell.view.count), 0}, HUE_TEXT);
        return;
    }
    if (view_has_sprites() && shell.view.columns == 0) {
        grid_fill(box, ' ', palette_style(HUE_TEXT, HUE_LAWN));
    }
    blocks_digit(box.x + 2, box.y, size, shell.view.count, (Brush){box, HUE_TEXT, '#', false});
    keep_clear(box);
}

static void draw_overlays(void) {
    const View *view = &shell.view;
    for (uint8_t seat = 0;
         view->count > 0 && view->activity != ACTIVITY_DEMO && seat < shell_match()->seat_count;
         seat++) {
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
void play_draw(Box room) {
    viewport = (view_has_sprites() ? court_fit : field_fit)(room.width - 2, room.height - 2);
    Box frame = box_grown(viewport.box, 1, 1);
    bool has_panels = frame.width + PANEL_WIDTH + 1 <= room.width &&
                      !shell.view.mode->look->is_plain && !shell.view.mode->look->large_status &&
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
    if (shell.view.line_count == 0) {
        draw_overlays();
    }
}
