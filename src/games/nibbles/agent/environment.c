// # Nibbles as an environment
//
// What a learner sees, may do and is rewarded for.
#include <string.h>

#include "core/environment.h"
#include "games/nibbles/classic.h"
#include "games/nibbles/modern.h"
#include "games/nibbles/nibbles.h"

// ## Cells
static Point field_size(const Mode *mode, const void *state) {
    const Nibbles *nibbles = state;
    return mode == &nibbles_classic ? (Point){CLASSIC_COLUMNS, CLASSIC_ROWS}
                                    : (Point){nibbles->field.columns, nibbles->field.rows};
}

static uint8_t modern_kind(uint8_t cell) {
    if (cell & CELL_SNAKE) {
        return BODY_KIND((cell & CELL_SEAT) >> SEAT_SHIFT, 0);
    }
    return cell == CELL_SEALED ? KIND_WALL : nibbles_kind_of_cell[CONTENT(cell)];
}

static uint8_t classic_kind(uint8_t cell) {
    return cell == 0 ? KIND_EMPTY : cell & CLASSIC_HAS_APPLE ? KIND_FRUIT : BODY_KIND(0, 0);
}

static void read_cells(const Mode *mode, const void *state, Point first, int32_t count,
                       uint8_t *kinds) {
    bool is_classic = mode == &nibbles_classic;
    const uint8_t *cells = is_classic
                               ? ((const ClassicNibbles *)state)->cells[first.y]
                               : &CELL(&((const Nibbles *)state)->field, INDEX_AT(0, first.y));
    for (int32_t x = first.x; x < first.x + count; x++) {
        *kinds++ = is_classic ? classic_kind(cells[x]) : modern_kind(cells[x]);
    }
}

// ## Observations
//
// A byte for each cell, of a window around a snake's head or of the whole field. The window goes on
// over an edge that wraps, and shows walls beyond a solid one.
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
        const Object *object = &OBJECTS(nibbles)[i];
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
    copy_cells(frame, nibbles->field.cells, nibbles->field.columns, CELL_WALL);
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
    Point size = field_size(request->mode, state);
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
_Static_assert(SPARE_CELLS - LANES >= 0, "the last row is read whole");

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

#define ELEVEN(byte) byte, byte, byte, byte, byte, byte, byte, byte, byte, byte, byte

// Reading a row from the right place of this gives a mask of the first or the last lanes.
static const uint8_t masks[3 * LANES] = {ELEVEN(0xFF), ELEVEN(0), ELEVEN(0xFF)};
static const Row walls = {{ELEVEN(CELL_WALL)}};

// A read that is masked out may begin a little before the cells, or end in the spare ones.
SPECIALIZED void see_window(const Field *field, CellIndex head, uint8_t own, uint8_t *seen) {
    ptrdiff_t columns = field->columns;
    ptrdiff_t area = field->rows * columns;
    ptrdiff_t left = X_OF(head) - HALF;
    ptrdiff_t row = (Y_OF(head) - HALF) * columns;
    // How far the window juts out on the left (below 0) or on the right. Products stand in for
    // branches, which would be hard to predict.
    ptrdiff_t right = left + SIDE - columns;
    ptrdiff_t overhang = (left < 0) * left + (right > 0) * right;
    ptrdiff_t far_side = ((overhang < 0) - (overhang > 0)) * columns;
    const uint8_t *cells = (const uint8_t *)field + offsetof(Field, cells) + left;
    Row is_beyond = load_row(&masks[SIDE + overhang]);
    if (field->is_walled) {
#pragma GCC unroll 11
        for (int32_t i = 0; i < SIDE; i++, row += columns) {
            const uint8_t *from = row >= 0 && row < area ? &cells[row] : walls.lanes;
            store_row(seen, i, blend(load_row(from), walls, is_beyond), own);
        }
        return;
    }
    row += row < 0 ? area : 0;
#pragma GCC unroll 11
    for (int32_t i = 0; i < SIDE; i++) {
        store_row(seen, i,
                  blend(load_row(&cells[row]), load_row(&cells[row + far_side]), is_beyond), own);
        row = row + columns == area ? 0 : row + columns;
    }
}

static void see_default_window(const ObservationRequest *request, size_t game) {
    const Nibbles *nibbles = request->states[game];
    const Field *field = &nibbles->field;
    const Snake *own = &nibbles->snakes[request->seat];
    uint8_t *seen = &request->observations[game * request->stride];
    if (field->columns < SIDE || field->rows < SIDE || own->length == 0) {
        see(request, game, true);
    } else if (nibbles->snake_count == 1 && nibbles->object_count == 0) {
        see_window(field, own->head, 0, seen);
        seen[HALF * SIDE + HALF] = SEEN_OWN_HEAD;
    } else {
        Frame frame = {X_OF(own->head) - HALF,
                       Y_OF(own->head) - HALF,
                       SIDE,
                       SIDE,
                       field->columns,
                       field->rows,
                       !field->is_walled,
                       seen};
        see_window(field, own->head, own->mark, seen);
        mark_heads_and_warps(&frame, nibbles, own);
    }
}

// ## The encodings
static void observe_window(const ObservationRequest *request) {
    bool is_default = request->mode != &nibbles_classic && request->shape.x == SIDE;
    for (size_t i = 0; i < request->count; i++) {
        if (is_default) {
            see_default_window(request, i);
        } else {
            see(request, i, true);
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
    return field_size(mode, state);
}

static const Encoding encodings[] = {
    {"window", .high = SEEN_WARP, .has_window = true, window_shape, observe_window},
    {"field", .high = SEEN_WARP, .shape = field_shape, observe_field},
};

// ## Episodes
//
// The score counts points for a lone snake, and rounds among rivals. A crash costs one.
static int32_t reward(const Mode *mode, const void *state, uint8_t seat,
                      const uint16_t *scores_before) {
    const Standing *standing = state;
    bool has_just_crashed = standing->result == RESULT_LOST;
    if (mode != &nibbles_classic) {
        const Snake *snake = &((const Nibbles *)state)->snakes[seat];
        has_just_crashed = snake->has_crashed && snake->aim != NO_AIM;
    }
    return standing->score[seat] - scores_before[seat] - has_just_crashed;
}

static void reseed(const Mode *mode, void *state, uint32_t seed) {
    if (mode == &nibbles_classic) {
        ((ClassicNibbles *)state)->random = seed;
    } else {
        random_seed(&((Nibbles *)state)->random, seed);
    }
}

static const uint8_t actions[] = {PAD_UP, PAD_DOWN, PAD_LEFT, PAD_RIGHT};

const Environment nibbles_environment = {
    .actions = actions,
    .action_count = COUNT_OF(actions),
    .encodings = encodings,
    .encoding_count = COUNT_OF(encodings),
    .reward = reward,
    .reseed = reseed,
    .transfer = nibbles_transfer,
    .size = field_size,
    .read_cells = read_cells,
};
