#include "ports/terminal/draw/viewport.h"

#include "core/art.h"
#include "shell/shell.h"

Box viewport_cover(const Viewport *viewport, Box units) {
    Box all = viewport->units;
    int32_t left = (units.x - all.x) * viewport->box.width / all.width;
    int32_t right = (units.x + units.width - all.x) * viewport->box.width / all.width;
    int32_t top = (units.y - all.y) * viewport->height / all.height;
    int32_t bottom = (units.y + units.height - all.y) * viewport->height / all.height;
    return (Box){viewport->box.x + left, viewport->box.y + top / 2, MAX(right - left, 1),
                 MAX((bottom + 1) / 2 - top / 2, 1)};
}

Point viewport_unit_at(const Viewport *viewport, int32_t x, int32_t y) {
    Box all = viewport->units;
    x = CLAMP(x - viewport->box.x, -1, viewport->box.width);
    y = CLAMP(y - viewport->box.y, -1, viewport->box.height);
    return (Point){(int16_t)(all.x + (2 * x + 1) * all.width / MAX(2 * viewport->box.width, 1)),
                   (int16_t)(all.y + (2 * y + 1) * all.height / MAX(viewport->height, 1))};
}

bool view_has_sprites(void) {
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
