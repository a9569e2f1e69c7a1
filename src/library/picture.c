// A game's picture, by the painter that the page uses.
#include "ports/tiles/picture.h"

#include <pthread.h>

#include "library/handle.h"

SAME(TWOBIT_PICTURE_WIDTH, PICTURE_WIDTH);
SAME(TWOBIT_PICTURE_HEIGHT, PICTURE_HEIGHT);

enum { DOTS = PICTURE_WIDTH * PICTURE_HEIGHT, CHANNELS = 3 };

// The painter has one canvas, so threads take turns.
static pthread_mutex_t canvas_lock = PTHREAD_MUTEX_INITIALIZER;

int32_t twobit_picture(const Twobit *game, uint8_t *pixels, size_t capacity) {
    if (game == NULL || pixels == NULL || capacity < (size_t)DOTS * CHANNELS) {
        return TWOBIT_ERROR_ARGUMENT;
    }
    const Match *match = game->match;
    View view = {.game = match->setup.game,
                 .mode = match->setup.mode,
                 .state = &match->state,
                 .scene = SCENE_PLAY};
    view.mode->show(view.state, &view);
    pthread_mutex_lock(&canvas_lock);
    const uint32_t *dots = picture_paint(&view);
    for (size_t i = 0; i < DOTS; i++) {
        for (uint32_t channel = 0; channel < CHANNELS; channel++) {
            *pixels++ = (uint8_t)(dots[i] >> 8 * channel);
        }
    }
    pthread_mutex_unlock(&canvas_lock);
    return TWOBIT_OK;
}
