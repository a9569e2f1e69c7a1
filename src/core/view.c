#include "core/view.h"

const char *const stat_labels[STAT_KINDS] = {
    "Score", "Lives",        "To go", "Play to",   "Length",  "Catch it",
    "Slow",  "Pass through", "Time",  "Star time", "Longest",
};

HOT void view_change_cell(View *view, uint8_t x, uint8_t y, uint8_t kind) {
    uint8_t count = view->cell_count;
    if (count == MAX_CELL_CHANGES) {
        view->changed |= CHANGED_FIELD;
        return;
    }
    view->changed |= CHANGED_CELLS;
    view->cell_count = count + 1;
    CellChange *change = &view->cells[count];
    change->x = x;
    change->y = y;
    change->kind = kind;
}

HOT void view_clear_stats(View *view) {
    view->stat_count = 0;
    view->changed |= CHANGED_STATS;
}

HOT void view_add_stat(View *view, uint8_t kind, uint8_t detail, uint16_t value) {
    if (view->stat_count < MAX_STATS) {
        Stat *stat = &view->stats[view->stat_count++];
        stat->kind = kind;
        stat->detail = detail;
        stat->value = value;
    }
}

HOT void view_add_effect(View *view, uint8_t kind, uint8_t seat, uint8_t x, uint8_t y) {
    if (view->effect_count < MAX_EFFECTS) {
        Effect *effect = &view->effects[view->effect_count++];
        effect->kind = kind;
        effect->seat = seat;
        effect->x = x;
        effect->y = y;
    }
}
