// # A round of modern Nibbles
//
// How the snakes and apples are laid out, and how a round and a game end.
#include "core/checksum.h"
#include "games/nibbles/modern.h"

enum { FRAMES_AFTER_ROUND = 90 };

_Static_assert(sizeof(Nibbles) <= STATE_CAPACITY, "modern Nibbles must fit a GameState");

void nibbles_build_level(Nibbles *nibbles, const Level *level) {
    field_build(&nibbles->field, level);
    for (uint8_t side = 0; side < SIDES; side++) {
        nibbles->starts[side] = SPOT(level->start_x[side], level->start_y[side]);
    }
}

static bool has_room_behind(const Nibbles *nibbles, Spot tail, Spot behind) {
    bool is_adjacent = behind + 1 == tail || tail + 1 == behind;
    bool is_rivals_start = nibbles->snake_count == SIDES && behind == nibbles->starts[1];
    return is_adjacent && !is_rivals_start && nibbles->field.cells[behind] == CELL_FREE;
}

// The body lies straight behind the head as far as there is room, and the rest comes out of the
// tail's end as the snake moves.
static void lay_snake(Nibbles *nibbles, uint8_t side) {
    Field *field = &nibbles->field;
    Snake *snake = &nibbles->snakes[side];
    uint8_t heading = side == 0 ? RIGHT : LEFT;
    uint8_t head_cell = side == 0 ? CELL_SNAKE : CELL_SNAKE | CELL_SECOND_SNAKE;
    head_cell |= (uint8_t)(heading << WAY_IN_SHIFT);

    Spot tail = nibbles->starts[side];
    uint8_t length = 1;
    field->cells[tail] = head_cell;
    field_claim(field, tail);
    for (; length < nibbles->first_length; length++) {
        Spot behind = field_neighbor(field, tail, OPPOSITE(heading));
        if (!has_room_behind(nibbles, tail, behind)) {
            break;
        }
        tail = behind;
        field->cells[tail] = head_cell | heading;
        field_claim(field, tail);
    }

    snake->head = nibbles->starts[side];
    snake->tail = tail;
    snake->vacated = OUTSIDE;
    snake->sown = OUTSIDE;
    snake->length = length;
    snake->growth = nibbles->first_length - length;
    snake->heading = heading;
    snake->has_crashed = false;
}

uint8_t nibbles_begin_round(Nibbles *nibbles) {
    field_sweep(&nibbles->field);
    for (uint8_t side = 0; side < nibbles->snake_count; side++) {
        lay_snake(nibbles, side);
    }
    for (nibbles->apples = 0; nibbles->apples < nibbles->first_apples; nibbles->apples++) {
        nibbles->newest_apple = field_drop(&nibbles->field, &nibbles->random, CELL_APPLE);
    }
    nibbles->bonus = OUTSIDE;
    nibbles->bonus_moves = 0;
    nibbles->apples_to_bonus = 0;
    nibbles->round = ROUND_NEW;
    nibbles->standing.frames = nibbles->frames_a_move;
    return EVENT_READY;
}

uint8_t nibbles_end_round(Nibbles *nibbles, uint8_t round) {
    nibbles->round = round;
    nibbles->standing.frames = FRAMES_AFTER_ROUND;
    return EVENT_POINT;
}

uint8_t nibbles_end_game(Nibbles *nibbles, uint8_t result) {
    nibbles->standing.result = result;
    nibbles->standing.frames = FRAMES_AFTER_ROUND;
    return EVENT_POINT | EVENT_OVER;
}

// A spot's number depends on the machine's capacity, so it counts as its column and row.
static uint32_t checksum_snake(uint32_t sum, const Snake *snake) {
    const uint16_t words[] = {SPOT_X(snake->head), SPOT_Y(snake->head), snake->length,
                              snake->growth, snake->heading};
    return checksum_words(sum, words, sizeof words / sizeof *words);
}

uint32_t nibbles_checksum(const void *state) {
    const Nibbles *nibbles = state;
    const Field *field = &nibbles->field;
    const uint16_t words[] = {
        nibbles->round,           nibbles->frames_a_move, nibbles->bonus_moves,
        nibbles->apples_to_bonus, nibbles->level,         nibbles->lives,
        nibbles->apples_to_go,    nibbles->draws,         nibbles->random.older,
        nibbles->random.newer,    field->columns,         field->is_walled};
    uint32_t sum = checksum_words(CHECKSUM_START, nibbles->standing.score, SIDES);
    sum = checksum_words(sum, words, sizeof words / sizeof *words);
    for (uint8_t side = 0; side < nibbles->snake_count; side++) {
        sum = checksum_snake(sum, &nibbles->snakes[side]);
    }
    for (uint8_t y = 0; y < field->rows; y++) {
        sum = checksum_bytes(sum, &field->cells[SPOT(0, y)], field->columns);
    }
    return sum;
}
