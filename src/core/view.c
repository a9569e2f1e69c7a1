#include "core/view.h"

void view_change_cell(View *view, uint8_t x, uint8_t y, uint8_t kind) {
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
