// # A round of modern Nibbles
//
// How the snakes and apples are laid out, and how a round and a game end.
#include "base/bytes.h"
#include "games/nibbles/modern.h"

enum { FRAMES_AFTER_ROUND = 90 };

// A duel's round has this many seconds, and one more for each column and each row: a minute on the
// small field.
enum { DUEL_SECONDS = 23 };

_Static_assert(sizeof(Nibbles) <= STATE_CAPACITY, "modern Nibbles must fit a GameState");

// ## Snakes
static void cover(Field *field, CellIndex index, uint8_t cell) {
    if (CELL(field, index) == CELL_FREE) {
        field_claim(field, index);
    }
    CELL(field, index) |= cell;
}

static void lay_head(Field *field, Snake *snake, uint8_t seat, const Start *start) {
    bytes_clear(snake, offsetof(Snake, jumps));
    snake->mark = (uint8_t)(CELL_SNAKE | seat << SEAT_SHIFT);
    snake->heading = start->heading;
    snake->head = start->index;
    snake->tail = start->index;
    snake->neck = start->index;
    snake->vacated = OUTSIDE;
    snake->spawned = OUTSIDE;
    snake->length = 1;
    cover(field, snake->head, (uint8_t)(snake->mark | snake->heading << WAY_IN_SHIFT));
}

static bool is_adjacent(CellIndex index, CellIndex other) {
    CellIndex gap = index > other ? index - other : other - index;
    return gap == 1 || gap == STRIDE;
}

// The body lies straight behind the head as far as there is room, without crossing the edge. The
// rest comes out of the tail's end as the snake moves.
static void lay_body(Field *field, Snake *snake, uint16_t length) {
    uint8_t cell = (uint8_t)(snake->mark | snake->heading << WAY_IN_SHIFT | snake->heading);
    for (; snake->length < length; snake->length++) {
        CellIndex behind = field_step(field, snake->tail, OPPOSITE(snake->heading));
        if (!is_adjacent(behind, snake->tail) || CONTENT(CELL(field, behind)) != CELL_FREE) {
            break;
        }
        snake->tail = behind;
        cover(field, behind, cell);
    }
    snake->growth = length - snake->length;
}

static void lay_snakes(Nibbles *nibbles) {
    uint8_t start = nibbles->first_start;
    for (uint8_t seat = 0; seat < nibbles->snake_count; seat++) {
        lay_head(&nibbles->field, &nibbles->snakes[seat], seat, &nibbles->starts[start]);
        start = start + 1 == nibbles->snake_count ? 0 : start + 1;
    }
    FOR_EACH_SNAKE(snake, nibbles) {
        lay_body(&nibbles->field, snake, nibbles->first_length);
    }
}

// ## Equal food at the start
//
// Rivals' first apples are placed in sets, with one for each snake. The apples of a set lie
// equally far from their snakes, and each is nearer to its own snake than to any other.
//
// On a crowded field this stops after so many failed sets in a row, and the rest fall at
// random.
enum { MAX_FAILURES = 32, TRIES_AN_APPLE = 8 };

// Returns OUTSIDE if something is in the way.
static CellIndex go(const Field *field, CellIndex index, uint8_t direction, uint8_t moves) {
    for (; moves > 0 && index != OUTSIDE; moves--) {
        index = field_step(field, index, direction);
        index = IS_SOLID(CELL(field, index)) ? OUTSIDE : index;
    }
    return index;
}

// Walks so many moves from the head, with one turn at most. Returns where that ends, or OUTSIDE if
// no apple of this snake's may lie there.
static CellIndex try_walk(Nibbles *nibbles, const Snake *snake, uint8_t moves) {
    const Field *field = &nibbles->field;
    uint8_t first_leg = (uint8_t)random_below(&nibbles->random, moves) + 1;
    uint8_t bits = (uint8_t)random_next(&nibbles->random);
    uint8_t direction = bits & 3;
    uint8_t turn = (uint8_t)(direction ^ 2 ^ (bits >> 2 & 1));
    CellIndex index =
        go(field, go(field, snake->head, direction, first_leg), turn, moves - first_leg);
    if (CELL(field, index) != CELL_FREE || field_distance(field, snake->head, index) != moves) {
        return OUTSIDE;
    }
    FOR_EACH_SNAKE(other, nibbles) {
        if (other != snake && field_distance(field, other->head, index) <= moves) {
            return OUTSIDE;
        }
    }
    return index;
}

static bool place_set(Nibbles *nibbles) {
    Field *field = &nibbles->field;
    uint8_t reach = (uint8_t)(field->columns + field->rows) / 4;
    uint8_t moves = (uint8_t)random_below(&nibbles->random, reach) + 2;
    FOR_EACH_SNAKE(snake, nibbles) {
        snake->spawned = OUTSIDE;
        for (uint8_t tries = TRIES_AN_APPLE; snake->spawned == OUTSIDE; tries--) {
            if (tries == 0) {
                return false;
            }
            snake->spawned = try_walk(nibbles, snake, moves);
        }
    }
    FOR_EACH_SNAKE(snake, nibbles) {
        CELL(field, snake->spawned) = CELL_APPLE;
        field_claim(field, snake->spawned);
        nibbles->newest_apple = snake->spawned;
        nibbles->apples++;
    }
    return true;
}

// The last set is placed whole, so there may be a few more apples than were asked for.
static void place_equal_apples(Nibbles *nibbles) {
    uint8_t failures = 0;
    while (nibbles->apples < nibbles->first_apples && failures < MAX_FAILURES) {
        failures = place_set(nibbles) ? 0 : failures + 1;
    }
    FOR_EACH_SNAKE(snake, nibbles) {
        snake->spawned = OUTSIDE;
    }
}

// ## Beginning
static void lay_apples(Nibbles *nibbles) {
    nibbles->apples = 0;
    nibbles->newest_apple = OUTSIDE;
    if (nibbles->version > 1 && nibbles->snake_count > 1) {
        place_equal_apples(nibbles);
    }
    for (; nibbles->apples < nibbles->first_apples && nibbles->field.free_cells > 0;
         nibbles->apples++) {
        nibbles->newest_apple = field_drop(&nibbles->field, &nibbles->random, CELL_APPLE);
    }
}

Events nibbles_first_round(Nibbles *nibbles) {
    lay_snakes(nibbles);
    lay_apples(nibbles);
    nibbles->bonus = OUTSIDE;
    nibbles->bonus_moves = 0;
    nibbles->apples_since_bonus = 0;
    nibbles->slow_moves = 0;
    if (nibbles->speed == SPEED_RISING) {
        nibbles_set_speed(nibbles, SPEED_RISING);
    }
    if (nibbles->version > 1 && nibbles->snake_count > 1) {
        nibbles->seconds_left =
            (uint16_t)(DUEL_SECONDS + nibbles->field.columns + nibbles->field.rows);
        nibbles->clock_frames = 0;
    }
    nibbles->round = ROUND_NEW;
    nibbles->standing.frames = nibbles->frames_a_move;
    return EVENT_READY;
}

// Rivals find the level as it was at first. A lone snake keeps what it has eaten and opened.
Events nibbles_next_round(Nibbles *nibbles) {
    if (nibbles->snake_count > 1) {
        nibbles_place_objects(nibbles);
    }
    if (nibbles->rotates_starts && ++nibbles->first_start == nibbles->snake_count) {
        nibbles->first_start = 0;
    }
    field_sweep(&nibbles->field);
    return nibbles_first_round(nibbles);
}

// ## Ending
Events nibbles_end_round(Nibbles *nibbles, uint8_t round) {
    nibbles->round = round;
    nibbles->standing.frames = FRAMES_AFTER_ROUND;
    return EVENT_POINT;
}

Events nibbles_end_game(Nibbles *nibbles, uint8_t result) {
    nibbles->standing.result = result;
    nibbles->standing.frames = FRAMES_AFTER_ROUND;
    return EVENT_POINT | EVENT_OVER;
}
