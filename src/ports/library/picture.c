// A game's picture, by the painter that the page uses.
#include "tiles/canvas.h"

#include <stdlib.h>

#include "ports/library/handle.h"

SAME(TWOBIT_PICTURE_WIDTH, CANVAS_WIDTH);
SAME(TWOBIT_PICTURE_HEIGHT, CANVAS_HEIGHT);

enum { DOTS = CANVAS_WIDTH * CANVAS_HEIGHT, CHANNELS = 3 };

int32_t twobit_picture(const Twobit *game, uint8_t *pixels, size_t capacity) {
    if (game == NULL || pixels == NULL || capacity < (size_t)DOTS * CHANNELS) {
        return TWOBIT_ERROR_ARGUMENT;
    }
    Canvas *canvas = malloc(sizeof *canvas);
    if (canvas == NULL) {
        return TWOBIT_ERROR_MEMORY;
    }
    const Match *match = game->match;
    View view = {.game = match->setup.game,
                 .mode = match->setup.mode,
                 .state = &match->state,
                 .scene = SCENE_PLAY};
    view.mode->show(view.state, &view);
    canvas_paint(canvas, &view);
    for (size_t i = 0; i < DOTS; i++) {
        for (uint32_t channel = 0; channel < CHANNELS; channel++) {
            *pixels++ = (uint8_t)(canvas->dots[i / CANVAS_WIDTH][i % CANVAS_WIDTH] >> 8 * channel);
        }
    }
    free(canvas);
    return TWOBIT_OK;
}
