// # What a bot may observe in Nibbles
//
// All that a player sees, and nothing of the random generator. Classic mode gives the same members
// as the others, so one bot plays both.
#include "base/checksum.h"
#include "games/nibbles/classic.h"
#include "games/nibbles/modern.h"
#include "games/nibbles/nibbles.h"

static const char *const heading_words[DIRECTIONS] = {"R", "L", "U", "D"};

static void add_place(Facts *facts, const char *name, uint8_t x, uint8_t y) {
    facts->open(facts, name, true);
    facts->number(facts, NULL, x);
    facts->number(facts, NULL, y);
    facts->close(facts, true);
}

static void add_spot(Facts *facts, const char *name, Spot spot) {
    add_place(facts, name, SPOT_X(spot), SPOT_Y(spot));
}

// ## Snakes
//
// A body is linked from its tail, and told from its head.
typedef struct {
    Spot spots[OUTSIDE + CLASSIC_LONGEST]; // enough for either kind of snake
    uint16_t length;
} Body;

static void add_snake(Facts *facts, const Body *body, const Snake *snake, uint16_t score,
                      uint8_t lives) {
    facts->open(facts, NULL, false);
    facts->open(facts, "body", true);
    for (uint16_t i = body->length; i-- > 0;) {
        add_spot(facts, NULL, body->spots[i]);
    }
    facts->close(facts, true);
    facts->word(facts, "heading", heading_words[snake->heading]);
    facts->number(facts, "alive", !snake->has_crashed);
    facts->number(facts, "lives", lives);
    facts->number(facts, "score", score);
    facts->number(facts, "growth", snake->growth);
    facts->number(facts, "shrinkage", snake->shrinkage);
    facts->number(facts, "ghost", snake->ghost_moves);
    facts->close(facts, false);
}

static void add_modern_snakes(Facts *facts, const Nibbles *nibbles) {
    Body body;
    FOR_EACH_SNAKE(snake, nibbles) {
        Spot spot = snake->tail;
        for (body.length = 0; body.length < snake->length; body.length++) {
            body.spots[body.length] = spot;
            spot = nibbles_along_body(&nibbles->field, snake, spot);
        }
        uint8_t lives = nibbles->lives > 0    ? nibbles->lives
                        : !snake->has_crashed ? 1 + snake->has_shield
                                              : 0;
        add_snake(facts, &body, snake, nibbles->standing.score[SEAT_OF(snake)], lives);
    }
}

// Before its first move the classic snake has no cell, but its head has a place.
static void add_classic_snake(Facts *facts, const ClassicNibbles *classic) {
    Body body;
    Place place = classic->tail;
    for (body.length = 0; body.length < classic->body; body.length++) {
        classic_along_body(classic, body.length, &place);
        body.spots[body.length] = SPOT(place.x, place.y);
    }
    if (body.length == 0) {
        body.spots[body.length++] = SPOT(classic->head.x, classic->head.y);
    }
    uint16_t length = classic->standing.score[0];
    Snake snake = {.heading = classic->heading,
                   .growth = length - classic->body,
                   .has_crashed = classic->standing.result == RESULT_LOST};
    add_snake(facts, &body, &snake, length, !snake.has_crashed);
}

// ## The field
//
// Lists the cells of one kind, as the view has them.
static void add_cells(Facts *facts, const char *name, const Mode *mode, const void *state,
                      const View *view, uint8_t kind) {
    uint8_t kinds[FIELD_MAX_COLUMNS];
    facts->open(facts, name, true);
    for (uint8_t y = 0; y < view->rows; y++) {
        mode->show_row(state, y, kinds);
        for (uint8_t x = 0; x < view->columns; x++) {
            if (kinds[x] == kind) {
                add_place(facts, NULL, x, y);
            }
        }
    }
    facts->close(facts, true);
}

static void add_item(Facts *facts, const Field *field, Spot spot, const char *name, int32_t value) {
    static const char *const words[] = {"fruit", "key", "shrink", "slow", "ghost", "life"};
    uint8_t cell = CONTENT(field->cells[spot]);
    facts->open(facts, NULL, false);
    facts->word(facts, "kind", cell == CELL_DOOR ? "door" : words[cell / CELL_VARIANT]);
    add_spot(facts, "at", spot);
    if (name != NULL) {
        facts->number(facts, name, value);
    }
    facts->close(facts, false);
}

static void add_items(Facts *facts, const Nibbles *nibbles) {
    const Field *field = &nibbles->field;
    if (nibbles->bonus_moves > 0) {
        add_item(facts, field, nibbles->bonus, "moves", nibbles->bonus_moves);
    }
    for (uint16_t i = 0; i < nibbles->object_count; i++) {
        const Object *object = &nibbles->objects[i];
        uint8_t cell = CONTENT(field->cells[object->spot]);
        if (cell == CELL_KEY || cell == CELL_DOOR) {
            add_item(facts, field, object->spot, "lock", object->link);
        } else if (CLASS(cell) == CELL_BONUS) {
            add_item(facts, field, object->spot, NULL, 0);
        }
    }
}

static void add_warps(Facts *facts, const Nibbles *nibbles) {
    for (uint16_t i = 0; i < nibbles->object_count; i++) {
        const Object *object = &nibbles->objects[i];
        if (IS_WARP(object->cell)) {
            facts->open(facts, NULL, false);
            add_spot(facts, "at", object->spot);
            if (object->link != OUTSIDE) {
                add_spot(facts, "to", object->link);
            }
            facts->close(facts, false);
        }
    }
}

static void describe(const Mode *mode, const void *state, Facts *facts) {
    bool is_modern = mode != &nibbles_classic;
    const Nibbles *nibbles = state;
    View view;
    view.changed = 0;
    mode->show(state, &view);
    facts->number(facts, "width", view.columns);
    facts->number(facts, "height", view.rows);
    facts->number(facts, "wraps", view.edge == EDGE_WRAPS);
    facts->open(facts, "snakes", true);
    if (is_modern) {
        add_modern_snakes(facts, nibbles);
    } else {
        add_classic_snake(facts, state);
    }
    facts->close(facts, true);
    add_cells(facts, "apples", mode, state, &view, KIND_FRUIT);
    add_cells(facts, "walls", mode, state, &view, KIND_WALL);
    facts->open(facts, "items", true);
    if (is_modern) {
        add_items(facts, nibbles);
    }
    facts->close(facts, true);
    facts->open(facts, "warps", true);
    if (is_modern) {
        add_warps(facts, nibbles);
    }
    facts->close(facts, true);
    facts->number(facts, "goal", is_modern ? nibbles->apples_to_go : 0);
    facts->number(facts, "seconds", is_modern ? nibbles->seconds_left : 0);
}

// ## A line of a trace
//
// The number of snake cells and of apples, and a checksum of the picture in the original's letters.
static void trace(const void *state, Text *line) {
    uint16_t counts[PLAIN_KINDS] = {0};
    uint32_t sum = CHECKSUM_START;
    for (uint8_t y = 0; y < CLASSIC_ROWS; y++) {
        uint8_t row[CLASSIC_COLUMNS];
        nibbles_classic.show_row(state, y, row);
        for (uint8_t x = 0; x < CLASSIC_COLUMNS; x++) {
            counts[row[x]]++;
            row[x] = row[x] == KIND_BLOCK ? '@' : row[x] == KIND_FRUIT ? 'o' : ' ';
        }
        sum = checksum_bytes(sum, row, CLASSIC_COLUMNS);
    }
    text_set(line, "");
    text_add_number(line, counts[KIND_BLOCK]);
    text_add_char(line, ' ');
    text_add_number(line, counts[KIND_FRUIT]);
    text_add_char(line, ' ');
    for (int8_t shift = 28; shift >= 0; shift -= 4) {
        text_add_char(line, "0123456789abcdef"[sum >> shift & 0xF]);
    }
}

const Observer nibbles_observer = {.game = &nibbles_game, .describe = describe, .trace = trace};
