// # A round of modern Nibbles
//
// How the snakes and apples are laid out, and how a round and a game end.
#include "base/bytes.h"
#include "games/nibbles/modern.h"

enum { FRAMES_AFTER_ROUND = 90 };

// A duel has this many seconds before sudden death, and one more for each column and each row: a
// minute on the small field.
enum { DUEL_SECONDS = 23 };

_Static_assert(sizeof(Nibbles) <= STATE_CAPACITY, "modern Nibbles must fit a GameState");

// ## Snakes
static void cover(Field *field, Spot spot, uint8_t cell) {
    if (field->cells[spot] == CELL_FREE) {
        field_claim(field, spot);
    }
    field->cells[spot] |= cell;
}

static void lay_head(Field *field, Snake *snake, uint8_t seat, const Start *start) {
    bytes_clear(snake, offsetof(Snake, jumps));
    snake->mark = (uint8_t)(CELL_SNAKE | seat << SEAT_SHIFT);
    snake->heading = start->heading;
    snake->head = start->spot;
    snake->tail = start->spot;
    snake->neck = start->spot;
    snake->vacated = OUTSIDE;
    snake->sown = OUTSIDE;
    snake->length = 1;
    cover(field, snake->head, (uint8_t)(snake->mark | snake->heading << WAY_IN_SHIFT));
}

static bool is_adjacent(Spot spot, Spot other) {
    Spot gap = spot > other ? spot - other : other - spot;
    return gap == 1 || gap == STRIDE;
}

// The body lies straight behind the head as far as there is room, without crossing the edge. The
// rest comes out of the tail's end as the snake moves.
static void lay_body(Field *field, Snake *snake, uint16_t length) {
    uint8_t cell = (uint8_t)(snake->mark | snake->heading << WAY_IN_SHIFT | snake->heading);
    for (; snake->length < length; snake->length++) {
        Spot behind = field_step(field, snake->tail, OPPOSITE(snake->heading));
        if (!is_adjacent(behind, snake->tail) || CONTENT(field->cells[behind]) != CELL_FREE) {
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

// ## Beginning
static void lay_apples(Nibbles *nibbles) {
    nibbles->apples = 0;
    nibbles->newest_apple = OUTSIDE;
    if (nibbles->version > 1 && nibbles->snake_count > 1) {
        nibbles_deal_apples(nibbles);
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
