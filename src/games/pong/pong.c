#include "games/pong/pong.h"

static const Mode *const modes[] = {&pong_modern, &pong_classic};

const Game pong_game = {
    .name = "pong",
    .title = "Pong",
    .art = &pong_art,
    .modes = modes,
    .mode_count = sizeof modes / sizeof *modes,
};

void pong_show_scores(const Standing *standing, View *view) {
    for (uint8_t side = 0; side < SIDES; side++) {
        Text *text = &view->status[side];
        text_set(text, standing->score[side] < 10 ? "0" : "");
        text_add_number(text, standing->score[side]);
    }
    view->changed |= CHANGED_STATUS;
}
