#include <stdio.h>

#include "ports/terminal/draw/draw.h"
#include "shell/shell.h"

enum { FINE = 256 };

static const Viewport *const court = &terminal.display.viewport;

// A wall along the top or the bottom.
static bool is_side_wall(const Stripe *stripe) {
    return stripe->width == SCREEN_WIDTH &&
           (stripe->y == 0 || stripe->y + stripe->height == SCREEN_HEIGHT);
}

// The frame stands for the side walls, and an odd width gives the net a column of its own.
Viewport court_fit(int32_t width, int32_t height) {
    const Look *look = shell.view.mode->look;
    Box pixels = {0, 0, SCREEN_WIDTH, SCREEN_HEIGHT};
    for (uint8_t i = 0; i < look->stripe_count; i++) {
        const Stripe *stripe = &look->stripes[i];
        pixels.y += is_side_wall(stripe) && stripe->y == 0 ? stripe->height : 0;
        pixels.height -= is_side_wall(stripe) ? stripe->height : 0;
    }
    height = MIN(height, width / 2);
    width = MIN(width, height * 15 / 4);
    width -= 1 - width % 2;
    return (Viewport){{0, 0, width, height}, pixels, 2 * height};
}

// To the nearest, also for a place that is just off the screen.
static int32_t scale(int32_t fine, int32_t steps, int32_t pixels) {
    int64_t whole = (int64_t)pixels * FINE;
    return (int32_t)(((fine + whole) * steps + whole / 2) / whole) - steps;
}

// From 256ths of a pixel to parts of a character. A thing keeps its size wherever it is, or it
// would seem to wobble.
static Box to_parts(Box fine, int32_t across, int32_t down) {
    int32_t width = across * court->box.width;
    int32_t height = down * court->box.height;
    return (Box){across * court->box.x + scale(fine.x, width, SCREEN_WIDTH),
                 down * court->box.y +
                     scale(fine.y - court->units.y * FINE, height, court->units.height),
                 MAX(scale(fine.width, width, SCREEN_WIDTH), 1),
                 MAX(scale(fine.height, height, court->units.height), 1)};
}

// What stands still is placed by its edges instead, so that neighbours meet.
static Box to_quadrants(int32_t x, int32_t y, int32_t width, int32_t height) {
    Box start = to_parts((Box){x * FINE, y * FINE, 0, 0}, 2, 2);
    Box end = to_parts((Box){(x + width) * FINE, (y + height) * FINE, 0, 0}, 2, 2);
    return (Box){start.x, start.y, MAX(end.x - start.x, 1), MAX(end.y - start.y, 1)};
}

static void draw_stripe(const Stripe *stripe) {
    Box box = to_quadrants(stripe->x, stripe->y, stripe->width, stripe->height);
    bool is_upright = stripe->width < stripe->height;
    if (stripe->dashed && is_upright) {
        Box net = {(2 * box.x + box.width) / 4, box.y / 2, 1, box.height / 2};
        grid_fill(box_intersection(net, court->box), text_has_symbols() ? L'╎' : ':',
                  palette_style(HUE_FRAME, HUE_LAWN));
    } else if (!is_side_wall(stripe)) {
        blocks_fill_quadrants(box, (Brush){court->box, HUE_WALL, is_upright ? '|' : '=', false});
    }
}

static void draw_scores(void) {
    int32_t size = CLAMP(court->box.height / 14, 1, 3);
    for (uint8_t i = 0; i < shell.view.stat_count; i++) {
        Stat stat = shell.view.stats[i];
        if (stat.kind != STAT_SCORE || stat.detail > 1) {
            continue;
        }
        bool is_plain = shell.view.mode->look->is_plain;
        char digits[8];
        int32_t count = snprintf(digits, sizeof digits, "%0*u", is_plain ? 2 : 1, stat.value);
        int32_t x = court->box.x + court->box.width / 2 +
                    (stat.detail == 0 ? -(4 * count + 2) * size : 3 * size + 1);
        Hue hue = is_plain                                   ? HUE_DIM
                  : effects_flash(EFFECT_POINT, stat.detail) ? HUE_TEXT
                                                             : SHADE_OF(palette_seat(stat.detail));
        for (int32_t place = 0; place < count; place++) {
            blocks_digit(x + 4 * size * place, court->box.y + 1 + size / 2, size,
                         (uint8_t)(digits[place] - '0'), (Brush){court->box, hue, '#', false});
        }
    }
}

static void draw_cells(void) {
    for (uint8_t y = 0; y < shell.view.rows; y++) {
        uint8_t kinds[FIELD_MAX_COLUMNS];
        shell.view.mode->show_row(shell.view.state, y, kinds);
        for (uint8_t x = 0; x < shell.view.columns; x++) {
            if (kinds[x] != KIND_EMPTY) {
                Box box = to_quadrants(x * CELL_PIXELS, FIELD_TOP + y * CELL_PIXELS, CELL_PIXELS,
                                       CELL_PIXELS);
                // A character has only two colours, so cells do not share one if they can help it.
                box.width = ((box.x + box.width) & ~1) - (box.x & ~1);
                box.x &= ~1;
                box.width -= kinds[x] >= KIND_BRICK && !palette_has_color();
                blocks_fill_quadrants(box, (Brush){court->box, cell_hue((Cell){kinds[x], x, y}),
                                                   cell_letter(kinds[x]), false});
            }
        }
    }
}

// The court is stretched, but a ball is not.
static void draw_sprite(uint8_t index) {
    const Look *look = shell.view.mode->look;
    const Sprite *sprite = &shell.view.sprites[index];
    const Shape *shape = &look->shapes[sprite->shape];
    Box fine = {(sprite->x - SPRITE_LEFT) * FINE + sprite->fine_x,
                (sprite->y - SPRITE_TOP) * FINE + sprite->fine_y, shape->width * FINE,
                shape->height * FINE};
    Hue hue = look->is_plain || effects_flash(EFFECT_HIT, index) ? HUE_TEXT
              : shape->is_round                                  ? HUE_YELLOW
                                                                 : palette_role(shape->role);
    Brush brush = {court->box, hue, shape->letter, shape->is_round && !look->is_plain};
    Box upright = to_parts(fine, 1, 8);
    if (shape->height > 2 * shape->width && upright.height >= 8) {
        blocks_fill_eighths(upright, brush);
        return;
    }
    Box box = to_parts(fine, 2, 2);
    if (shape->is_round) {
        box = box_centered(box, 2 * box.height, box.height);
    }
    blocks_fill_quadrants(box, brush);
}

static void draw_ghost(void) {
    const View *view = &shell.view;
    Point point;
    if (view->ghost != NULL && option_value(TERMINAL_GHOST) && view->mode->locate != NULL &&
        view->mode->locate(view->ghost, view->ghost_seat, &point)) {
        const Shape *shape = &view->mode->look->shapes[view->sprites[view->ghost_seat].shape];
        play_draw_ghost((Box){point.x, point.y, shape->width, shape->height});
    }
}

void court_draw(void) {
    const Look *look = shell.view.mode->look;
    panel_draw(court->box, FRAME_LINE, HUE_LAWN);
    for (uint8_t i = 0; i < look->stripe_count; i++) {
        draw_stripe(&look->stripes[i]);
    }
    if (look->large_status && text_has_unicode()) {
        draw_scores();
    }
    draw_cells();
    for (uint8_t i = 0; i < MAX_SPRITES; i++) {
        if (shell.view.sprites[i].y != 0) {
            draw_sprite(i);
        }
    }
    draw_ghost();
}
