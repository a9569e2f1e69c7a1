#include "ports/terminal/draw/court.h"

#include <stdio.h>

#include "core/art.h"
#include "ports/terminal/draw/blocks.h"
#include "ports/terminal/draw/cells.h"
#include "ports/terminal/draw/effects.h"
#include "ports/terminal/draw/panel.h"
#include "ports/terminal/draw/text.h"
#include "shell/shell.h"

enum { CELLS_ACROSS = SCREEN_WIDTH / CELL_PIXELS, CELLS_DOWN = SCREEN_HEIGHT / CELL_PIXELS };
enum { FINE = 256 };

// Cells must all come out the same size.
Viewport court_fit(int32_t width, int32_t height) {
    height = MIN(height, width / 2);
    width = MIN(width, height * 15 / 4) & ~1;
    if (shell_view.columns > 0) {
        height -= height % (CELLS_DOWN / 2);
        width -= width % CELLS_ACROSS;
    }
    return (Viewport){{0, 0, width, height}, {0, 0, SCREEN_WIDTH, SCREEN_HEIGHT}, 2 * height};
}

// To the nearest, also for a place that is just off the screen.
static int32_t scale(int32_t fine, int32_t steps, int32_t pixels) {
    int64_t whole = (int64_t)pixels * FINE;
    return (int32_t)(((fine + whole) * steps + whole / 2) / whole) - steps;
}

// From 256ths of a pixel to parts of a character. A thing keeps its size wherever it is, or it
// would seem to wobble.
static Box to_parts(Box court, Box fine, int32_t across, int32_t down) {
    int32_t width = MAX(scale(fine.width, across * court.width, SCREEN_WIDTH), 1);
    int32_t height = MAX(scale(fine.height, down * court.height, SCREEN_HEIGHT), 1);
    return (Box){across * court.x + scale(fine.x, across * court.width, SCREEN_WIDTH),
                 down * court.y + scale(fine.y, down * court.height, SCREEN_HEIGHT), width, height};
}

static Box to_quadrants(Box court, int32_t x, int32_t y, int32_t width, int32_t height) {
    return to_parts(court, (Box){x * FINE, y * FINE, width * FINE, height * FINE}, 2, 2);
}

// Rounding must not push a wall along the bottom out of the court.
static bool is_side_wall(const Stripe *stripe) {
    return stripe->width == SCREEN_WIDTH &&
           (stripe->y == 0 || stripe->y + stripe->height == SCREEN_HEIGHT);
}

static void draw_stripe(Box court, const Stripe *stripe) {
    Box box = to_quadrants(court, stripe->x, stripe->y, stripe->width, stripe->height);
    Brush brush = {court, stripe->dashed ? HUE_FRAME : HUE_WALL,
                   stripe->width < stripe->height ? '|' : '=', false};
    if (is_side_wall(stripe)) {
        box.y = MIN(box.y, 2 * (court.y + court.height) - box.height);
    }
    int32_t dash = !stripe->dashed ? box.height : text_has_unicode() ? court.height / 16 + 1 : 2;
    for (int32_t y = 0; y < box.height; y += 2 * dash) {
        blocks_fill_quadrants((Box){box.x, box.y + y, box.width, dash}, brush);
    }
}

static void draw_scores(Box court) {
    int32_t size = text_has_unicode() ? CLAMP(court.height / 14, 1, 3) : 2;
    for (uint8_t i = 0; i < shell_view.stat_count; i++) {
        Stat stat = shell_view.stats[i];
        if (stat.kind != STAT_SCORE || stat.detail > 1) {
            continue;
        }
        bool is_plain = shell_view.mode->look->is_plain;
        char digits[8];
        int32_t count = snprintf(digits, sizeof digits, "%0*u", is_plain ? 2 : 1, stat.value);
        int32_t x = court.x + court.width / 2 + (stat.detail == 0 ? -(4 * count + 2) : 3) * size;
        Hue hue = is_plain                                   ? HUE_DIM
                  : effects_flash(EFFECT_POINT, stat.detail) ? HUE_TEXT
                                                             : SHADE_OF(palette_seat(stat.detail));
        for (int32_t place = 0; place < count; place++) {
            blocks_digit(x + 4 * size * place, court.y + 1 + size / 2, size,
                         (uint8_t)(digits[place] - '0'), (Brush){court, hue, '#', false});
        }
    }
}

static void draw_cells(Box court) {
    for (uint8_t y = 0; y < shell_view.rows; y++) {
        uint8_t kinds[FIELD_MAX_COLUMNS];
        shell_view.mode->show_row(shell_view.state, y, kinds);
        for (uint8_t x = 0; x < shell_view.columns; x++) {
            if (kinds[x] != KIND_EMPTY) {
                Box box = to_quadrants(court, x * CELL_PIXELS, FIELD_TOP + y * CELL_PIXELS,
                                       CELL_PIXELS, CELL_PIXELS);
                box.width -= kinds[x] >= KIND_BRICK && !palette_has_color();
                blocks_fill_quadrants(box, (Brush){court, cell_hue((Cell){kinds[x], x, y}),
                                                   cell_letter(kinds[x]), false});
            }
        }
    }
}

// The court is stretched, but a ball is not.
static void draw_sprite(Box court, uint8_t index) {
    const Look *look = shell_view.mode->look;
    const Sprite *sprite = &shell_view.sprites[index];
    const Shape *shape = &look->shapes[sprite->shape];
    Box fine = {(sprite->x - SPRITE_LEFT) * FINE + sprite->fine_x,
                (sprite->y - SPRITE_TOP) * FINE + sprite->fine_y, shape->width * FINE,
                shape->height * FINE};
    Hue hue = look->is_plain || effects_flash(EFFECT_HIT, index) ? HUE_TEXT
              : shape->is_round                                  ? HUE_YELLOW
                                                                 : palette_ink(shape->ink);
    Brush brush = {court, hue, shape->letter, shape->is_round && !look->is_plain};
    Box upright = to_parts(court, fine, 1, 8);
    if (shape->height > 2 * shape->width && upright.height >= 8) {
        blocks_fill_eighths(upright, brush);
        return;
    }
    Box box = to_parts(court, fine, 2, 2);
    if (shape->is_round) {
        box = box_centered(box, 2 * box.height, box.height);
    }
    blocks_fill_quadrants(box, brush);
}

void court_draw(const Viewport *viewport) {
    const Look *look = shell_view.mode->look;
    panel_draw(viewport->box, FRAME_LINE, HUE_LAWN);
    for (uint8_t i = 0; i < look->stripe_count; i++) {
        draw_stripe(viewport->box, &look->stripes[i]);
    }
    if (look->large_status) {
        draw_scores(viewport->box);
    }
    draw_cells(viewport->box);
    for (uint8_t i = 0; i < MAX_SPRITES; i++) {
        if (shell_view.sprites[i].y != 0) {
            draw_sprite(viewport->box, i);
        }
    }
}
