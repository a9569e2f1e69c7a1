// # Nibbles as an array
//
// A byte for each cell, of a window around a snake's head or of the whole field. The window goes on
// over an edge that wraps, and shows walls beyond a solid one.
#include <string.h>

#include "games/nibbles/agent/environment.h"

enum {
    SEEN_EMPTY,
    SEEN_APPLE,
    SEEN_BONUS, // fruit, a key or a power-up
    SEEN_WALL,  // or a door
    SEEN_OWN_BODY,
    SEEN_RIVAL_BODY,
    SEEN_OWN_HEAD,
    SEEN_RIVAL_HEAD,
    SEEN_WARP,
};
enum { SEEN_BITS = 3 };
#define IS_SEEN_AS(cell, seen) (((cell)&SEEN_BITS) == (seen))
_Static_assert(IS_SEEN_AS(CELL_APPLE, SEEN_APPLE) && IS_SEEN_AS(CELL_KEY, SEEN_BONUS) &&
                   IS_SEEN_AS(CELL_DOOR, SEEN_WALL) && IS_SEEN_AS(CELL_SEALED, SEEN_EMPTY),
               "a cell's lowest bits are what is seen");

// This has no branch, so that a compiler can do 16 cells at once. `own` is 0 for a lone snake.
static inline uint8_t seen_of(uint8_t cell, uint8_t own) {
    uint8_t seen = cell & (CELL_SNAKE | SEEN_BITS);
    seen = seen < SEEN_OWN_BODY ? seen : SEEN_OWN_BODY;
    uint8_t whose = cell & (CELL_SNAKE | CELL_SEAT);
    return own == 0 ? seen : (uint8_t)(seen + ((whose >= CELL_SNAKE) & (whose != own)));
}

// ## Any part of any field
typedef struct {
    int32_t left, top, columns, rows; // of the part
    int32_t width, height;            // of the field
    bool wraps;
    uint8_t *seen;
} Frame;

// Where a place lies on the field, or -1 beyond its edge.
static int32_t on_field(int32_t place, int32_t size, bool wraps) {
    if (place >= 0 && place < size) {
        return place;
    }
    return wraps ? (place % size + size) % size : -1;
}

// Copies the cells as they are, with `beyond` for those off the field.
static void copy_cells(const Frame *frame, const uint8_t *cells, size_t stride, uint8_t beyond) {
    uint8_t *seen = frame->seen;
    memset(seen, beyond, (size_t)frame->columns * (size_t)frame->rows);
    for (int32_t row = 0; row < frame->rows; row++, seen += frame->columns) {
        int32_t y = on_field(frame->top + row, frame->height, frame->wraps);
        for (int32_t column = 0, run; y >= 0 && column < frame->columns; column += run) {
            int32_t x = on_field(frame->left + column, frame->width, frame->wraps);
            int32_t left = frame->columns - column;
            run = x < 0 ? 1 : frame->width - x < left ? frame->width - x : left;
            if (x >= 0) {
                memcpy(&seen[column], &cells[(size_t)y * stride + (size_t)x], (size_t)run);
            }
        }
    }
}

// A window that is larger than a field that wraps shows a cell more than once.
static void mark(const Frame *frame, int32_t x, int32_t y, uint8_t seen) {
    x -= frame->left;
    y -= frame->top;
    if (!frame->wraps) {
        if (x >= 0 && x < frame->columns && y >= 0 && y < frame->rows) {
            frame->seen[y * frame->columns + x] = seen;
        }
        return;
    }
    for (y = on_field(y, frame->height, true); y < frame->rows; y += frame->height) {
        for (int32_t at = on_field(x, frame->width, true); at < frame->columns;
             at += frame->width) {
            frame->seen[y * frame->columns + at] = seen;
        }
    }
}

static void mark_heads_and_warps(const Frame *frame, const Nibbles *nibbles, const Snake *own) {
    for (uint16_t i = 0; i < nibbles->object_count; i++) {
        const Object *object = &nibbles->objects[i];
        if (IS_WARP(object->cell)) {
            mark(frame, X_OF(object->index), Y_OF(object->index), SEEN_WARP);
        }
    }
    FOR_EACH_SNAKE(snake, nibbles) {
        if (snake->length > 0) {
            mark(frame, X_OF(snake->head), Y_OF(snake->head),
                 snake == own ? SEEN_OWN_HEAD : SEEN_RIVAL_HEAD);
        }
    }
}

static void see_modern(const Frame *frame, const Nibbles *nibbles, uint8_t seat) {
    const Snake *own = &nibbles->snakes[seat];
    uint8_t own_mark = own->mark | CELL_SNAKE;
    uint8_t *seen = frame->seen;
    copy_cells(frame, nibbles->field.cells, STRIDE, CELL_WALL);
    for (int32_t i = 0, count = frame->columns * frame->rows; i < count; i++) {
        seen[i] = seen_of(seen[i], own_mark);
    }
    mark_heads_and_warps(frame, nibbles, own);
}

// After a crash, `head` is the cell that was run into, and the body's newest cell is the head.
static Place classic_head(const ClassicNibbles *classic) {
    if (classic->standing.result != RESULT_LOST || classic->body == 0) {
        return classic->head;
    }
    Place place = classic->tail;
    for (uint16_t i = 0; i < classic->body; i++) {
        classic_along_body(classic, i, &place);
    }
    return place;
}

static void see_classic(const Frame *frame, const ClassicNibbles *classic, Place head) {
    uint8_t *seen = frame->seen;
    copy_cells(frame, classic->cells[0], CLASSIC_STRIDE, 0);
    for (int32_t i = 0, count = frame->columns * frame->rows; i < count; i++) {
        seen[i] = seen[i] & CLASSIC_HAS_APPLE ? SEEN_APPLE : seen[i] ? SEEN_OWN_BODY : SEEN_EMPTY;
    }
    mark(frame, head.x, head.y, SEEN_OWN_HEAD);
}

// A snake that has left the field sees an empty window.
static void see(const ObservationRequest *request, size_t game, bool is_window) {
    const void *state = request->states[game];
    const Nibbles *nibbles = state;
    bool is_classic = request->mode == &nibbles_classic;
    Point size = nibbles_size(request->mode, state);
    Frame frame = {.columns = request->shape.x,
                   .rows = request->shape.y,
                   .width = size.x,
                   .height = size.y,
                   .wraps = is_window && (is_classic || !nibbles->field.is_walled),
                   .seen = &request->observations[game * request->stride]};
    CellIndex index = is_classic ? 0 : nibbles->snakes[request->seat].head;
    Place head = is_classic ? classic_head(state) : (Place){X_OF(index), Y_OF(index)};
    if (is_window) {
        frame.left = head.x - frame.columns / 2;
        frame.top = head.y - frame.rows / 2;
    }
    if (is_classic) {
        see_classic(&frame, state, head);
    } else if (is_window && index == OUTSIDE) {
        memset(frame.seen, SEEN_EMPTY, (size_t)frame.columns * (size_t)frame.rows);
    } else {
        see_modern(&frame, nibbles, request->seat);
    }
}

// ## A fast path for the default window
//
// A row of it fits one vector register. Each row is read and written as a whole register, and the
// next row covers what spills over.
enum { SIDE = 11, HALF = SIDE / 2, LANES = 16 };

typedef struct {
    uint8_t lanes[LANES];
} Row;

static inline Row load_row(const void *cells) {
    Row row;
    memcpy(&row, cells, sizeof row);
    return row;
}

SPECIALIZED void store_row(uint8_t *seen, int32_t index, Row row, uint8_t own) {
    for (int32_t i = 0; i < LANES; i++) {
        row.lanes[i] = seen_of(row.lanes[i], own);
    }
    memcpy(&seen[index * SIDE], &row, index < SIDE - 1 ? sizeof row : SIDE);
}

static inline Row blend(Row row, Row other, Row takes_other) {
    for (int32_t i = 0; i < LANES; i++) {
        row.lanes[i] ^= (row.lanes[i] ^ other.lanes[i]) & takes_other.lanes[i];
    }
    return row;
}

#define EIGHT(byte) byte, byte, byte, byte, byte, byte, byte, byte
#define SIXTEEN(byte) EIGHT(byte), EIGHT(byte)

// Reading a row from the right place of this gives a mask of the first or the last lanes.
static const uint8_t masks[] = {SIXTEEN(0xFF), SIXTEEN(0), SIXTEEN(0xFF)};
static const Row walls = {{SIXTEEN(CELL_WALL)}};

// A read that is masked out may begin a little before the cells, or end in the row after the last.
SPECIALIZED void see_window(const Field *field, CellIndex head, uint8_t own, uint8_t *seen) {
    int32_t columns = field->columns;
    int32_t rows = field->rows;
    int32_t left = X_OF(head) - HALF;
    int32_t y = Y_OF(head) - HALF;
    const uint8_t *cells = (const uint8_t *)field + offsetof(Field, cells) + left;
    bool is_across_edge = left < 0 || left + SIDE > columns;
    if (!is_across_edge && y >= 0 && y + SIDE <= rows) {
        cells += (ptrdiff_t)y * STRIDE;
#pragma GCC unroll 11
        for (int32_t i = 0; i < SIDE; i++) {
            store_row(seen, i, load_row(&cells[(ptrdiff_t)i * STRIDE]), own);
        }
        return;
    }
    Row is_beyond = load_row(!is_across_edge ? &masks[LANES]
                             : left < 0      ? &masks[LANES + left]
                                             : &masks[2 * LANES - (columns - left)]);
    if (field->is_walled) {
#pragma GCC unroll 11
        for (int32_t i = 0; i < SIDE; i++, y++) {
            Row row = y >= 0 && y < rows ? load_row(&cells[(ptrdiff_t)y * STRIDE]) : walls;
            store_row(seen, i, blend(row, walls, is_beyond), own);
        }
        return;
    }
    ptrdiff_t far_side = !is_across_edge ? 0 : left < 0 ? columns : -columns;
    const uint8_t *row = &cells[(ptrdiff_t)(y < 0 ? y + rows : y) * STRIDE];
    const uint8_t *end = &cells[(ptrdiff_t)rows * STRIDE];
#pragma GCC unroll 11
    for (int32_t i = 0; i < SIDE; i++) {
        store_row(seen, i, blend(load_row(row), load_row(row + far_side), is_beyond), own);
        row += STRIDE;
        row = row == end ? cells : row;
    }
}

static bool fits_default_window(const Field *field) {
    return field->columns >= SIDE && field->rows >= SIDE && field->rows < FIELD_MAX_ROWS;
}

__attribute__((noinline)) static void see_window_among_others(const ObservationRequest *request,
                                                              size_t game) {
    const Nibbles *nibbles = request->states[game];
    const Field *field = &nibbles->field;
    const Snake *own = &nibbles->snakes[request->seat];
    if (!fits_default_window(field) || own->length == 0) {
        see(request, game, true);
        return;
    }
    Frame frame = {X_OF(own->head) - HALF,
                   Y_OF(own->head) - HALF,
                   SIDE,
                   SIDE,
                   field->columns,
                   field->rows,
                   !field->is_walled,
                   &request->observations[game * request->stride]};
    see_window(field, own->head, own->mark | CELL_SNAKE, frame.seen);
    mark_heads_and_warps(&frame, nibbles, own);
}

// ## The encodings
static void observe_window(const ObservationRequest *request) {
    if (request->mode == &nibbles_classic || request->shape.x != SIDE) {
        for (size_t i = 0; i < request->count; i++) {
            see(request, i, true);
        }
        return;
    }
    uint8_t *seen = request->observations;
    bool has_rivals = request->mode->min_seats > 1;
    for (size_t i = 0; i < request->count; i++, seen += request->stride) {
        const Nibbles *nibbles = request->states[i];
        if (has_rivals || nibbles->object_count > 0 || !fits_default_window(&nibbles->field)) {
            see_window_among_others(request, i);
        } else {
            see_window(&nibbles->field, nibbles->snakes[0].head, 0, seen);
            seen[HALF * SIDE + HALF] = SEEN_OWN_HEAD;
        }
    }
}

static void observe_field(const ObservationRequest *request) {
    for (size_t i = 0; i < request->count; i++) {
        see(request, i, false);
    }
}

static Point window_shape(const Mode *mode, const void *state, uint8_t window) {
    (void)mode;
    (void)state;
    return (Point){window, window};
}

static Point field_shape(const Mode *mode, const void *state, uint8_t window) {
    (void)window;
    return nibbles_size(mode, state);
}

const Encoding nibbles_encodings[] = {
    {"window", .high = SEEN_WARP, .has_window = true, window_shape, observe_window},
    {"field", .high = SEEN_WARP, .shape = field_shape, observe_field},
};
