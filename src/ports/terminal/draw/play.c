#include "ports/terminal/draw/draw.h"
#include "ports/terminal/input/input.h"
#include "shell/shell.h"

enum { PANEL_WIDTH = 24, PANEL_HEIGHT = 11, STATUS_WIDTH = 60 };

// How much worse it is to cover a piece than to come close to it.
enum { COVERED = 100 };

static Display *const display = &terminal.display;
static Viewport *const viewport = &terminal.display.viewport;

// ## The viewport
Box viewport_cover(Box units) {
    Box all = viewport->units;
    int32_t left = (units.x - all.x) * viewport->box.width / all.width;
    int32_t right = (units.x + units.width - all.x) * viewport->box.width / all.width;
    int32_t top = (units.y - all.y) * viewport->height / all.height;
    int32_t bottom = (units.y + units.height - all.y) * viewport->height / all.height;
    return (Box){viewport->box.x + left, viewport->box.y + top / 2, MAX(right - left, 1),
                 MAX((bottom + 1) / 2 - top / 2, 1)};
}

Point viewport_unit_at(int32_t x, int32_t y) {
    Box all = viewport->units;
    x = CLAMP(x - viewport->box.x, -1, viewport->box.width);
    y = CLAMP(y - viewport->box.y, -1, viewport->box.height);
    return (Point){(int16_t)(all.x + (2 * x + 1) * all.width / MAX(2 * viewport->box.width, 1)),
                   (int16_t)(all.y + (2 * y + 1) * all.height / MAX(viewport->height, 1))};
}

static bool view_has_sprites(void) {
    return shell.view.mode->look->shape_count > 0;
}

bool viewport_locate(uint8_t thing, Box *units) {
    const View *view = &shell.view;
    Point point;
    if (view->mode->locate == NULL || !view->mode->locate(view->state, thing, &point)) {
        return false;
    }
    *units = (Box){point.x, point.y, 1, 1};
    for (size_t i = 0; i < MAX_SPRITES && view_has_sprites(); i++) {
        const Sprite *sprite = &view->sprites[i];
        if (sprite->y - SPRITE_TOP == point.y && sprite->x - SPRITE_LEFT == point.x) {
            units->width = view->mode->look->shapes[sprite->shape].width;
            units->height = view->mode->look->shapes[sprite->shape].height;
        }
    }
    return true;
}

// Small marks on bare ground, which no one can take for a thing in the way.
void play_draw_ghost(Box units) {
    Box box = box_intersection(viewport_cover(units), viewport->box);
    for (int32_t i = 0; i < box.width * box.height; i++) {
        int32_t x = box.x + i % box.width;
        int32_t y = box.y + i / box.width;
        if (blocks_is_bare(x, y)) {
            grid_put(x, y, ':', palette_style(HUE_FRAME, HUE_LAWN));
        }
    }
}

// ## Keeping things in sight
static void keep_clear(Box box) {
    if (display->kept_clear_count < MAX_KEPT_CLEAR) {
        display->kept_clear[display->kept_clear_count++] = box;
    }
}

static void keep_pieces_clear(void) {
    display->kept_clear_count = 0;
    bool includes_target = view_has_sprites() || shell.view.line_count == 0;
    for (uint8_t seat = 0; seat < shell_match()->seat_count + includes_target; seat++) {
        Box units;
        if (viewport_locate(seat < shell_match()->seat_count ? seat : LOCATE_TARGET, &units)) {
            keep_clear(viewport_cover(units));
        }
    }
}

static int32_t obstruction(Box box) {
    int32_t sum = 0;
    for (size_t i = 0; i < display->kept_clear_count; i++) {
        Box over = box_intersection(box, display->kept_clear[i]);
        Box near = box_intersection(box, box_grown(display->kept_clear[i], 3, 1));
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
               COVERED * !box_contains(viewport->box, box.x + i, box.y);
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
    Box room = viewport->box;
    Box piece = viewport_cover(units);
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
    int32_t size = !text_has_unicode() || viewport->box.height >= 30 ? 2 : 1;
    Box box = play_clear_place(viewport->box, 3 * size + 4, (5 * size + 1) / 2);
    if (obstruction(box) >= COVERED) {
        draw_label(play_clear_place(viewport->box, 3, 1),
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
        Box room =
            box_centered(viewport->box, MAX(width, viewport->box.width), viewport->box.height);
        room.x = CLAMP(room.x, 0, grid_window().width - room.width);
        draw_label(play_clear_place(room, width, 1), view->message.chars, HUE_TEXT);
    }
}

// The game comes first. The numbers get panels beside it if there is room left, and else the top of
// its frame.
void play_draw(Box room) {
    Box inside = box_grown(room, -1, -1);
    *viewport = view_has_sprites() ? court_fit(inside.width, inside.height)
                                   : field_fit(inside.width, inside.height);
    Box frame = box_grown(viewport->box, 1, 1);
    bool has_panels = frame.width + PANEL_WIDTH + 1 <= room.width &&
                      !shell.view.mode->look->is_plain && !shell.view.mode->look->large_status &&
                      frame.height >= PANEL_HEIGHT;
    Box both = box_centered(room, frame.width + (has_panels ? PANEL_WIDTH + 1 : 0), frame.height);
    viewport->box.x = both.x + 1;
    viewport->box.y = both.y + 1;
    if (view_has_sprites()) {
        court_draw();
    } else {
        field_draw();
    }
    Box spare = {0};
    if (has_panels) {
        spare =
            status_draw_panels((Box){both.x + frame.width + 1, both.y, PANEL_WIDTH, both.height});
    } else {
        Box row = box_centered(both, MAX(viewport->box.width, MIN(STATUS_WIDTH, room.width)),
                               both.height);
        status_draw_row(box_row(row, row.width > viewport->box.width && both.y > room.y ? -1 : 0));
    }
    int32_t top = both.y + both.height;
    int32_t bottom = room.y + room.height - (screen_note().length > 0);
    legend_draw(spare, (Box){room.x + 1, top, room.width - 2, bottom - top},
                (Box){room.x + 1, room.y, room.width - 2, both.y - room.y - !has_panels});
    effects_draw();
    keep_pieces_clear();
    if (shell.view.line_count <= 1) {
        draw_overlays();
    }
}
