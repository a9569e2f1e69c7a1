// Looking at a game: sizes, positions, cells, the facts that its observer gives, and a picture.
#include <stdlib.h>

#include "formats/names.h"
#include "formats/observation.h"
#include "ports/library/handle.h"
#include "tiles/canvas.h"

// ## Sizes and positions
static Point size_of(const Twobit *game) {
    const Match *match = game->match;
    return game->environment->size != NULL
               ? game->environment->size(match->setup.mode, &match->state)
               : (Point){SCREEN_WIDTH, SCREEN_HEIGHT};
}

int32_t twobit_size(const Twobit *game, TwobitPoint *size) {
    if (game == NULL || size == NULL) {
        return TWOBIT_ERROR_ARGUMENT;
    }
    Point found = size_of(game);
    *size = (TwobitPoint){found.x, found.y};
    return TWOBIT_OK;
}

int32_t twobit_position(const Twobit *game, int32_t thing, TwobitPoint *position) {
    if (game == NULL || position == NULL || thing < TWOBIT_PLAYER1 ||
        (thing > TWOBIT_TARGET && thing > game->match->seat_count)) {
        return TWOBIT_ERROR_ARGUMENT;
    }
    static const uint8_t things[] = {0, 1, LOCATE_TARGET, 2, 3};
    const Mode *mode = game->match->setup.mode;
    Point found;
    if (mode->locate == NULL || !mode->locate(&game->match->state, things[thing], &found)) {
        return TWOBIT_ERROR_MODE;
    }
    *position = (TwobitPoint){found.x, found.y};
    return TWOBIT_OK;
}

// ## Cells
static uint8_t cell_of_kind(uint8_t kind) {
    static const uint8_t cells[PLAIN_KINDS] = {[KIND_FRUIT] = TWOBIT_APPLE,
                                               [KIND_BONUS] = TWOBIT_BONUS,
                                               [KIND_WALL] = TWOBIT_WALL,
                                               [KIND_KEY] = TWOBIT_KEY,
                                               [KIND_DOOR] = TWOBIT_DOOR,
                                               [KIND_SHRINK] = TWOBIT_SHRINK,
                                               [KIND_SLOW] = TWOBIT_SLOW,
                                               [KIND_GHOST] = TWOBIT_GHOST,
                                               [KIND_LIFE] = TWOBIT_LIFE,
                                               [KIND_WARP] = TWOBIT_WARP,
                                               TWOBIT_WARP,
                                               TWOBIT_WARP,
                                               TWOBIT_WARP};
    return kind & KIND_BODY ? TWOBIT_SNAKE1 + BODY_SEAT(kind) : cells[kind];
}

static void read_cells(const Twobit *game, int32_t x, int32_t y, int32_t count, uint8_t *cells) {
    game->environment->read_cells(game->match->setup.mode, &game->match->state,
                                  (Point){(int16_t)x, (int16_t)y}, count, cells);
    for (int32_t i = 0; i < count; i++) {
        cells[i] = cell_of_kind(cells[i]);
    }
}

int32_t twobit_cell(const Twobit *game, int32_t x, int32_t y) {
    if (game == NULL) {
        return TWOBIT_ERROR_ARGUMENT;
    }
    if (game->environment->read_cells == NULL) {
        return TWOBIT_ERROR_MODE;
    }
    Point size = size_of(game);
    if (x < 0 || x >= size.x || y < 0 || y >= size.y) {
        return TWOBIT_ERROR_ARGUMENT;
    }
    uint8_t cell;
    read_cells(game, x, y, 1, &cell);
    return cell;
}

int32_t twobit_cells(const Twobit *game, uint8_t *cells, size_t capacity) {
    if (game == NULL || cells == NULL) {
        return TWOBIT_ERROR_ARGUMENT;
    }
    if (game->environment->read_cells == NULL) {
        return TWOBIT_ERROR_MODE;
    }
    Point size = size_of(game);
    if (capacity < (size_t)size.x * (size_t)size.y) {
        return TWOBIT_ERROR_ARGUMENT;
    }
    for (int32_t y = 0; y < size.y; y++, cells += size.x) {
        read_cells(game, 0, y, size.x, cells);
    }
    return TWOBIT_OK;
}

// ## The facts as JSON
int32_t twobit_json(const Twobit *game, int32_t seat, char *text, size_t capacity) {
    if (game == NULL || seat < 0 || seat >= game->match->seat_count ||
        (text == NULL && capacity > 0)) {
        return TWOBIT_ERROR_ARGUMENT;
    }
    Writer writer = {.capacity = capacity < INT32_MAX ? (uint32_t)capacity : INT32_MAX};
    writer.bytes = text;
    observation_write(&game->match->setup, &game->match->state, (uint8_t)seat, game->steps,
                      &writer);
    return (int32_t)writer.length;
}

int32_t twobit_crashes(const Twobit *game, TwobitMessage *message) {
    if (game == NULL || message == NULL) {
        return TWOBIT_ERROR_ARGUMENT;
    }
    Text crashes = {0};
    observation_add_crashes(&game->match->setup, &game->match->state, &crashes);
    write_text(&WRITER_FOR(message->text), "%s", crashes.chars);
    return crashes.length;
}

// ## The facts as numbers
//
// The observer goes through all of its facts, and those on the path are kept.
enum { MAX_DEPTH = 8 };

typedef struct {
    Visitor visitor; // first, so that a pointer to it is one to the whole
    Slice path[MAX_DEPTH];
    uint32_t path_length;
    uint32_t depth;              // how many groups are open
    uint32_t matched;            // how many of those, from the outermost, lie on the path
    uint32_t members[MAX_DEPTH]; // so far, in each open group
    bool is_found;
    int32_t *numbers;
    size_t count, capacity;
} Query;

// Counts a member of the open group, and returns whether it lies on the path or under its end.
static bool meet_member(Query *query, const char *name) {
    uint32_t index = query->members[query->depth]++;
    if (query->matched < query->depth || query->depth >= query->path_length) {
        return query->matched == query->depth;
    }
    Slice wanted = query->path[query->depth];
    uint32_t number;
    bool is_wanted = slice_is(wanted, "*") ||
                     (name != NULL ? slice_is(wanted, name)
                                   : slice_number(wanted, 10, &number) && number == index);
    query->is_found |= is_wanted && query->depth + 1 == query->path_length;
    return is_wanted;
}

static void open_group(Visitor *visitor, const char *name, bool is_list) {
    (void)is_list;
    Query *query = (Query *)visitor;
    query->matched += meet_member(query, name);
    query->members[++query->depth] = 0;
}

static void close_group(Visitor *visitor, bool is_list) {
    Query *query = (Query *)visitor;
    bool is_on_path = query->matched == query->depth && query->depth < query->path_length;
    query->is_found |= is_list && is_on_path && query->members[query->depth] == 0 &&
                       slice_is(query->path[query->depth], "*"); // all of nothing
    query->matched -= query->matched == query->depth;
    query->depth--;
}

static void take_number(Visitor *visitor, const char *name, int32_t value) {
    Query *query = (Query *)visitor;
    if (meet_member(query, name) && query->depth + 1 >= query->path_length &&
        query->count++ < query->capacity) {
        query->numbers[query->count - 1] = value;
    }
}

// A word is a pad, or names what a cell holds.
static void take_word(Visitor *visitor, const char *name, const char *value) {
    static const char *const contents[] = {
        [TWOBIT_BONUS] = "fruit",   [TWOBIT_DOOR] = "door", [TWOBIT_KEY] = "key",
        [TWOBIT_SHRINK] = "shrink", [TWOBIT_SLOW] = "slow", [TWOBIT_GHOST] = "ghost",
        [TWOBIT_LIFE] = "life"};
    uint8_t number = TWOBIT_LIFE;
    while (number > 0 &&
           (contents[number] == NULL || !slice_is(slice_of(value), contents[number]))) {
        number--;
    }
    if (number == 0) {
        pad_read(slice_of(value), &number);
    }
    take_number(visitor, name, number);
}

int32_t twobit_numbers(const Twobit *game, const char *path, int32_t *numbers, size_t capacity) {
    if (game == NULL || path == NULL || (numbers == NULL && capacity > 0)) {
        return TWOBIT_ERROR_ARGUMENT;
    }
    Query query = {{open_group, close_group, take_number, take_word}, .capacity = capacity};
    query.numbers = numbers;
    Slice rest = slice_of(path);
    for (bool has_more = true; has_more && query.path_length < MAX_DEPTH;) {
        has_more = slice_split(rest, '.', &query.path[query.path_length++], &rest);
    }
    const Setup *setup = &game->match->setup;
    observer_of(setup->game)->describe(setup->mode, &game->match->state, &query.visitor);
    return query.is_found ? (int32_t)query.count : TWOBIT_ERROR_NAME;
}

// ## The picture
//
// The page's Game Boy look has the same painter.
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
