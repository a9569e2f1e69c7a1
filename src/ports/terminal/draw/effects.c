#include "ports/terminal/draw/draw.h"
#include "shell/shell.h"

// An effect has a few stages, and the picture changes only between them.
enum { STAGE_FRAMES = 5 };

static const uint8_t stages[] = {
    [EFFECT_BOUNCE] = 1, [EFFECT_HIT] = 1,   [EFFECT_EAT] = 2, [EFFECT_BONUS] = 3,
    [EFFECT_POINT] = 4,  [EFFECT_CRASH] = 8, [EFFECT_WARP] = 2};

static RunningEffect *const slots = terminal.display.effects;
static const Viewport *const viewport = &terminal.display.viewport;

bool effects_update(void) {
    const View *view = &shell.view;
    bool has_changed = false;
    uint8_t started = 0;
    bool has_new = (view->changed & CHANGED_EVENTS) && view->scene == SCENE_PLAY &&
                   !view->mode->look->is_plain;
    for (size_t i = 0; i < MAX_RUNNING_EFFECTS; i++) {
        if (slots[i].frames_left > 0) {
            bool is_stale = view->changed & (CHANGED_SCENE | CHANGED_COUNT);
            slots[i].frames_left = is_stale ? 0 : slots[i].frames_left - 1;
            has_changed |= slots[i].frames_left % STAGE_FRAMES == 0;
        } else if (has_new && started < view->effect_count) {
            slots[i].effect = view->effects[started++];
            slots[i].frames_left = (uint8_t)(stages[slots[i].effect.kind] * STAGE_FRAMES);
            has_changed = true;
        }
    }
    return has_changed;
}

bool effects_are_active(void) {
    for (size_t i = 0; i < MAX_RUNNING_EFFECTS; i++) {
        if (slots[i].frames_left > 0) {
            return true;
        }
    }
    return false;
}

bool effects_flash(uint8_t kind, uint8_t seat) {
    for (size_t i = 0; i < MAX_RUNNING_EFFECTS; i++) {
        if (slots[i].frames_left > 0 && slots[i].effect.kind == kind &&
            slots[i].effect.seat == seat) {
            return true;
        }
    }
    return false;
}

// Sparks fly only over empty ground, so that they hide nothing.
static void draw_spark(int32_t x, int32_t y, const char *spark, Hue hue) {
    Glyph under = grid_get(x, y);
    if (box_contains(viewport->box, x, y) && under.character == ' ' && under.style.flags == 0) {
        Style style = palette_style(hue, HUE_LAWN);
        style.background = under.style.background;
        text_draw(x, y, spark, 1, style);
    }
}

static void draw_effect(Effect effect, int32_t stage) {
    Box place = viewport_cover((Box){effect.x, effect.y, 1, 1});
    Hue hue = effect.kind == EFFECT_CRASH                             ? HUE_CORAL
              : effect.kind == EFFECT_POINT && effect.seat != NO_SEAT ? palette_seat(effect.seat)
                                                                      : HUE_YELLOW;
    if (effect.kind == EFFECT_CRASH && box_contains(viewport->box, place.x, place.y) &&
        stage % 2 == 0) {
        grid_fill(place, ' ', palette_inverse(hue));
        text_center(box_row(place, place.height / 2), text_symbol("×", "X"), palette_inverse(hue));
    }
    int32_t reach = 1 + stage % 4;
    Box ring = box_grown(place, 2 * reach, reach);
    bool is_last = stage + 1 == stages[effect.kind];
    const char *spark = is_last ? text_symbol("·", ".") : text_symbol("•", "*");
    for (int32_t i = 0; i < 9; i++) {
        bool is_corner = i % 2 == 0 && i != 4;
        if (is_corner || (i != 4 && stages[effect.kind] > 2)) {
            draw_spark(ring.x + i % 3 * (ring.width - 1) / 2,
                       ring.y + i / 3 * (ring.height - 1) / 2, spark, hue);
        }
    }
}

void effects_draw(void) {
    for (size_t i = 0; i < MAX_RUNNING_EFFECTS; i++) {
        Effect effect = slots[i].effect;
        if (slots[i].frames_left > 0 && effect.kind != EFFECT_HIT) {
            draw_effect(effect,
                        stages[effect.kind] - 1 - (slots[i].frames_left - 1) / STAGE_FRAMES);
        }
    }
}
