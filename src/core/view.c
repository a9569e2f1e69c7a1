#include "core/view.h"

void view_change_cell(View *view, uint8_t x, uint8_t y, uint8_t kind) {
    if (view->cell_count == MAX_CELL_CHANGES) {
        view->changed |= CHANGED_FIELD;
        return;
    }
    CellChange *change = &view->cells[view->cell_count++];
    change->x = x;
    change->y = y;
    change->kind = kind;
    view->changed |= CHANGED_CELLS;
}
