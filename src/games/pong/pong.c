#include "games/pong/pong.h"

static const Mode *const modes[] = {
    &pong_modern,
    &pong_ladder,
#if MAX_SEATS >= 4
    &pong_doubles,
#endif
    &pong_classic,
};

const Game pong_game = {
    .name = "pong",
    .title = "Pong",
    .art = &pong_art,
    .modes = modes,
    .mode_count = COUNT_WITHIN(modes, MAX_MODES),
};

void pong_show_scores(const Standing *standing, View *view) {
    view_clear_stats(view);
    view_add_stat(view, STAT_SCORE, LEFT_SIDE, standing->score[LEFT_SIDE]);
    view_add_stat(view, STAT_SCORE, RIGHT_SIDE, standing->score[RIGHT_SIDE]);
}
