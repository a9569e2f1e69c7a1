#include <string.h>

#include "ports/terminal/draw/draw.h"
#include "shell/shell.h"

enum { GAP = 2 };

// The kinds of one name, such as all keys, share an entry.
typedef struct {
    uint8_t kinds[PAIRS];
    int32_t count;
} Entry;

typedef struct {
    Entry entries[PLAIN_KINDS];
    int32_t count;
    int32_t cell_width; // as on the field
} Legend;

static Legend legend_of_field(void) {
    const Viewport *viewport = &terminal.display.viewport;
    bool is_there[PLAIN_KINDS] = {false};
    for (uint8_t y = 0; y < shell.view.rows; y++) {
        uint8_t kinds[FIELD_MAX_COLUMNS];
        shell.view.mode->show_row(shell.view.state, y, kinds);
        for (uint8_t x = 0; x < shell.view.columns; x++) {
            is_there[kinds[x] < PLAIN_KINDS ? kinds[x] : KIND_EMPTY] = true;
        }
    }
    Legend legend = {.cell_width = viewport->box.width > viewport->units.width ? 2 : 1};
    const char *last_name = "";
    for (uint8_t kind = 0; kind < PLAIN_KINDS; kind++) {
        if (is_there[kind] && cell_name(kind) != NULL) {
            legend.count += strcmp(cell_name(kind), last_name) != 0;
            last_name = cell_name(kind);
            Entry *entry = &legend.entries[legend.count - 1];
            entry->kinds[entry->count++] = kind;
        }
    }
    return legend;
}

// On the field, a warp's sign differs from its exit's by the dot beside it.
static bool has_dots(const Legend *legend, const Entry *entry) {
    return legend->cell_width == 1 && cell_halves_are_dots() &&
           IS_OF_PAIRS(entry->kinds[0], KIND_WARP);
}

static int32_t entry_width(const Legend *legend, int32_t index) {
    const Entry *entry = &legend->entries[index];
    return entry->count * (legend->cell_width + 1) + has_dots(legend, entry) +
           text_width(cell_name(entry->kinds[0]));
}

// Returns the entry after the row that begins with `first`, and that row's width.
static int32_t fill_row(const Legend *legend, int32_t first, int32_t room, int32_t *width) {
    int32_t end = first + 1;
    for (*width = entry_width(legend, first);
         end < legend->count && *width + GAP + entry_width(legend, end) <= room; end++) {
        *width += GAP + entry_width(legend, end);
    }
    return end;
}

static int32_t rows_needed(const Legend *legend, int32_t room) {
    int32_t rows = 0;
    for (int32_t first = 0, width; first < legend->count; rows++) {
        first = fill_row(legend, first, room, &width);
    }
    return rows;
}

static void draw_entry(const Legend *legend, const Entry *entry, int32_t x, int32_t y) {
    for (int32_t i = 0; i < entry->count; i++, x += legend->cell_width + 1) {
        uint8_t kind = entry->kinds[i];
        if (has_dots(legend, entry)) {
            Hue hue = cell_hue((Cell){kind, 0, 0});
            blocks_put_dots(x, y, HUE_LAWN, hue, false);
            grid_put(x + 1, y, cell_sign(kind), palette_style(hue, HUE_LAWN));
        } else {
            (legend->cell_width == 2 ? cell_draw_badge : cell_draw_sign)(x, y, kind);
        }
    }
    x += has_dots(legend, entry);
    const char *name = cell_name(entry->kinds[0]);
    text_draw(x, y, name, text_width(name), palette_style(HUE_DIM, HUE_GROUND));
}

// In the panel it stands at the bottom, an entry to a row if there is room. Elsewhere it is
// centred.
void legend_draw(Box panel, Box below, Box above) {
    Legend legend = legend_of_field();
    Box wide = rows_needed(&legend, below.width) > below.height && above.height > below.height
                   ? above
                   : below;
    bool is_in_panel = rows_needed(&legend, panel.width) <= panel.height || wide.height <= 0;
    Box box = is_in_panel ? panel : wide;
    int32_t room = is_in_panel && legend.count <= box.height ? 0 : box.width;
    int32_t y = is_in_panel ? MAX(box.height - rows_needed(&legend, room), 0) : 0;
    for (int32_t next = 0, width; next < legend.count && y < box.height; y++) {
        int32_t end = fill_row(&legend, next, room, &width);
        int32_t x = is_in_panel ? box.x : box_centered(box, width, 1).x;
        for (; next < end; x += entry_width(&legend, next++) + GAP) {
            draw_entry(&legend, &legend.entries[next], x, box.y + y);
        }
    }
}
