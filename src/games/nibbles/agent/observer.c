// # What a bot may observe in Nibbles
//
// All that a player sees, and nothing of the random generator. Classic mode gives the same members
// as the others, so one bot plays both.
#include "base/checksum.h"
#include "games/nibbles/classic.h"
#include "games/nibbles/modern.h"
#include "games/nibbles/nibbles.h"

static const char *const heading_words[DIRECTIONS] = {"R", "L", "U", "D"};

static void add_place(Visitor *visitor, const char *name, uint8_t x, uint8_t y) {
    visitor->open(visitor, name, true);
    visitor->number(visitor, NULL, x);
    visitor->number(visitor, NULL, y);
    visitor->close(visitor, true);
}

static void add_index(Visitor *visitor, const char *name, CellIndex index) {
    add_place(visitor, name, X_OF(index), Y_OF(index));
}

// ## Why a snake crashed
//
// The rules keep no cause, but until the next move each snake remembers the cell that it aimed at,
// and what that held.
enum { CRASH_NONE, CRASH_EDGE, CRASH_WALL, CRASH_DOOR, CRASH_SELF, CRASH_BODY, CRASH_HEAD };

typedef struct {
    uint8_t cause;
    uint8_t rival; // or NO_SEAT
} Crash;

static bool is_round_over(const Nibbles *nibbles) {
    return ROUND_IS_OVER(nibbles) || nibbles->standing.result != RESULT_UNFINISHED;
}

static uint8_t owner_of(uint8_t cell) {
    return (cell & CELL_SEAT) >> SEAT_SHIFT;
}

static bool has_come_from(const Field *field, const Snake *snake, CellIndex index) {
    return field_step(field, index, snake->heading) == snake->aim;
}

// Two that ran into the same body have not met.
static bool have_heads_met(const Nibbles *nibbles, const Snake *snake, const Snake *other) {
    const Field *field = &nibbles->field;
    if (other->aim != snake->aim) {
        return other->aim < OUTSIDE && has_come_from(field, other, snake->aim) &&
               has_come_from(field, snake, other->aim);
    }
    const Snake *owner = &nibbles->snakes[owner_of(snake->target_cell)];
    return !(snake->target_cell & CELL_SNAKE) || !other->has_crashed ||
           owner->vacated == snake->aim ||
           (owner->tail == snake->aim && owner->growth == 0 && is_round_over(nibbles));
}

static Crash crash_of(const Nibbles *nibbles, const Snake *snake) {
    if (!snake->has_crashed || snake->aim == NO_AIM) {
        return (Crash){CRASH_NONE, NO_SEAT};
    }
    uint8_t cell = snake->target_cell;
    if (IS_SOLID(cell) && !(cell & CELL_SNAKE)) {
        return (Crash){snake->aim == OUTSIDE        ? CRASH_EDGE
                       : CONTENT(cell) == CELL_DOOR ? CRASH_DOOR
                                                    : CRASH_WALL,
                       NO_SEAT};
    }
    FOR_EACH_SNAKE(other, nibbles) {
        if (other != snake && have_heads_met(nibbles, snake, other)) {
            return (Crash){CRASH_HEAD, SEAT_OF(other)};
        }
    }
    uint8_t owner = owner_of(cell);
    return owner == SEAT_OF(snake) ? (Crash){CRASH_SELF, NO_SEAT} : (Crash){CRASH_BODY, owner};
}

static void add_seat(Text *text, const char *before, uint8_t seat, const char *after) {
    text_add(text, before);
    text_add(text, "P");
    text_add_number(text, (uint16_t)(seat + 1));
    text_add(text, after);
}

// Two that met as equals share one clause.
static void explain_crash(const Nibbles *nibbles, uint8_t seat, Text *text) {
    static const char *const obstacles[] = {"", "the edge", "a wall", "a door", "itself"};
    Crash crash = crash_of(nibbles, &nibbles->snakes[seat]);
    Crash other =
        crash.cause == CRASH_HEAD ? crash_of(nibbles, &nibbles->snakes[crash.rival]) : (Crash){0};
    bool is_mutual = other.cause == CRASH_HEAD && other.rival == seat;
    if (crash.cause == CRASH_NONE || (is_mutual && crash.rival < seat)) {
        return;
    }
    add_seat(text, text->length > 0 ? ", " : "", seat, "");
    if (is_mutual) {
        add_seat(text, " and ", crash.rival, " met head-on");
    } else if (crash.cause == CRASH_HEAD) {
        add_seat(text, " lost head-on to ", crash.rival, "");
    } else if (crash.cause == CRASH_BODY) {
        add_seat(text, " hit ", crash.rival, "'s body");
    } else {
        text_add(text, " hit ");
        text_add(text, obstacles[crash.cause]);
    }
}

static void explain_crashes(const Mode *mode, const void *state, Text *text) {
    const Nibbles *nibbles = state;
    if (mode == &nibbles_classic) {
        text_add(text, ((const Standing *)state)->result == RESULT_LOST ? "P1 hit itself" : "");
        return;
    }
    for (uint8_t seat = 0; seat < nibbles->snake_count; seat++) {
        explain_crash(nibbles, seat, text);
    }
}

// ## Rounds and time
// Only a duel counts them.
static int32_t round_of(const Nibbles *nibbles) {
    int32_t round = nibbles->draws + !is_round_over(nibbles);
    FOR_EACH_SNAKE(snake, nibbles) {
        round += nibbles->standing.score[SEAT_OF(snake)];
    }
    return nibbles->snake_count > 1 ? round : 0;
}

// Until the clock runs out, unless a meal changes the pace. A move takes the frames for which the
// state before it is shown.
static int32_t moves_left(const Nibbles *nibbles) {
    if (nibbles->seconds_left == 0 || is_round_over(nibbles)) {
        return 0;
    }
    int32_t frames =
        nibbles->seconds_left * FRAMES_A_SECOND - nibbles->clock_frames - nibbles->standing.frames;
    int32_t pace = nibbles->frames_a_move;
    int32_t moves = 1;
    for (; moves <= nibbles->slow_moves && frames > 0; moves++) {
        frames -= pace + SLOW_EXTRA_FRAMES(pace);
    }
    return moves + (frames > 0 ? (frames + pace - 1) / pace : 0);
}

static bool is_sudden_death(const Nibbles *nibbles) {
    return nibbles->version == 2 && nibbles->snake_count > 1 && nibbles->seconds_left == 0;
}

// ## Snakes
//
// A body is linked from its tail, and told from its head.
typedef struct {
    CellIndex path[OUTSIDE + CLASSIC_LONGEST]; // enough for either kind of snake
    uint16_t length, growth;
} Body;

static void add_snake(Visitor *visitor, const Body *body, const Snake *snake, uint16_t score,
                      uint8_t lives) {
    visitor->open(visitor, NULL, false);
    visitor->open(visitor, "body", true);
    for (uint16_t i = body->length; i-- > 0;) {
        add_index(visitor, NULL, body->path[i]);
    }
    visitor->close(visitor, true);
    visitor->word(visitor, "heading", heading_words[snake->heading]);
    visitor->number(visitor, "alive", !snake->has_crashed);
    visitor->number(visitor, "lives", lives);
    visitor->number(visitor, "score", score);
    visitor->number(visitor, "growth", body->growth);
    visitor->number(visitor, "shrinkage", snake->shrinkage);
    visitor->number(visitor, "ghost", snake->ghost_moves);
    visitor->close(visitor, false);
}

static void add_modern_snakes(Visitor *visitor, const Nibbles *nibbles) {
    Body body;
    FOR_EACH_SNAKE(snake, nibbles) {
        CellIndex index = snake->tail;
        for (body.length = 0; body.length < snake->length; body.length++) {
            body.path[body.length] = index;
            index = nibbles_along_body(&nibbles->field, snake, index);
        }
        uint16_t room = (uint16_t)(nibbles->field.columns * nibbles->field.rows - snake->length);
        body.growth = is_sudden_death(nibbles) && snake->growth > room ? room : snake->growth;
        uint8_t lives = nibbles->lives > 0    ? nibbles->lives
                        : !snake->has_crashed ? 1 + snake->has_shield
                                              : 0;
        add_snake(visitor, &body, snake, nibbles->standing.score[SEAT_OF(snake)], lives);
    }
}

// Before its first move the classic snake has no cell, but its head has a place.
static void add_classic_snake(Visitor *visitor, const ClassicNibbles *classic) {
    Body body;
    Place place = classic->tail;
    for (body.length = 0; body.length < classic->body; body.length++) {
        classic_along_body(classic, body.length, &place);
        body.path[body.length] = INDEX_AT(place.x, place.y);
    }
    if (body.length == 0) {
        body.path[body.length++] = INDEX_AT(classic->head.x, classic->head.y);
    }
    uint16_t length = classic->standing.score[0];
    Snake snake = {.heading = classic->heading,
                   .has_crashed = classic->standing.result == RESULT_LOST};
    body.growth = length - classic->body;
    add_snake(visitor, &body, &snake, length, !snake.has_crashed);
}

// ## The field
//
// Lists the cells of one kind, as the view has them.
static void add_cells(Visitor *visitor, const char *name, const Mode *mode, const void *state,
                      const View *view, uint8_t kind) {
    uint8_t kinds[FIELD_MAX_COLUMNS];
    visitor->open(visitor, name, true);
    for (uint8_t y = 0; y < view->rows; y++) {
        mode->show_row(state, y, kinds);
        for (uint8_t x = 0; x < view->columns; x++) {
            if (kinds[x] == kind) {
                add_place(visitor, NULL, x, y);
            }
        }
    }
    visitor->close(visitor, true);
}

static void add_item(Visitor *visitor, const Field *field, CellIndex index, const char *name,
                     int32_t value) {
    static const char *const words[] = {"fruit", "key", "shrink", "slow", "ghost", "life"};
    uint8_t cell = CONTENT(CELL(field, index));
    visitor->open(visitor, NULL, false);
    visitor->word(visitor, "kind", cell == CELL_DOOR ? "door" : words[cell / CELL_VARIANT]);
    add_index(visitor, "at", index);
    if (name != NULL) {
        visitor->number(visitor, name, value);
    }
    visitor->close(visitor, false);
}

static void add_items(Visitor *visitor, const Nibbles *nibbles) {
    const Field *field = &nibbles->field;
    if (nibbles->bonus_moves > 0) {
        add_item(visitor, field, nibbles->bonus, "moves", nibbles->bonus_moves);
    }
    for (uint16_t i = 0; i < nibbles->object_count; i++) {
        const Object *object = &OBJECTS(nibbles)[i];
        uint8_t cell = CONTENT(CELL(field, object->index));
        if (cell == CELL_KEY || cell == CELL_DOOR) {
            add_item(visitor, field, object->index, "lock", object->link);
        } else if (CLASS(cell) == CELL_BONUS) {
            add_item(visitor, field, object->index, NULL, 0);
        }
    }
}

static void add_warps(Visitor *visitor, const Nibbles *nibbles) {
    for (uint16_t i = 0; i < nibbles->object_count; i++) {
        const Object *object = &OBJECTS(nibbles)[i];
        if (IS_WARP(object->cell)) {
            visitor->open(visitor, NULL, false);
            add_index(visitor, "at", object->index);
            if (object->link != OUTSIDE) {
                add_index(visitor, "to", object->link);
            }
            visitor->close(visitor, false);
        }
    }
}

static void describe(const Mode *mode, const void *state, Visitor *visitor) {
    bool is_modern = mode != &nibbles_classic;
    const Nibbles *nibbles = state;
    View view;
    view.changed = 0;
    mode->show(state, &view);
    visitor->number(visitor, "width", view.columns);
    visitor->number(visitor, "height", view.rows);
    visitor->number(visitor, "wraps", view.edge == EDGE_WRAPS);
    visitor->open(visitor, "snakes", true);
    if (is_modern) {
        add_modern_snakes(visitor, nibbles);
    } else {
        add_classic_snake(visitor, state);
    }
    visitor->close(visitor, true);
    add_cells(visitor, "apples", mode, state, &view, KIND_FRUIT);
    add_cells(visitor, "walls", mode, state, &view, KIND_WALL);
    visitor->open(visitor, "items", true);
    if (is_modern) {
        add_items(visitor, nibbles);
    }
    visitor->close(visitor, true);
    visitor->open(visitor, "warps", true);
    if (is_modern) {
        add_warps(visitor, nibbles);
    }
    visitor->close(visitor, true);
    visitor->number(visitor, "goal", is_modern ? nibbles->apples_to_go : 0);
    visitor->number(visitor, "seconds", is_modern ? nibbles->seconds_left : 0);
    visitor->number(visitor, "moves_left", is_modern ? moves_left(nibbles) : 0);
    visitor->number(visitor, "round", is_modern ? round_of(nibbles) : 0);
    visitor->number(visitor, "round_over", is_modern && is_round_over(nibbles));
    visitor->number(visitor, "sudden_death", is_modern && is_sudden_death(nibbles));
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

const Observer nibbles_observer = {.game = &nibbles_game,
                                   .describe = describe,
                                   .explain_crashes = explain_crashes,
                                   .trace = trace};
