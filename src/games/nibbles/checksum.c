// The checksum of modern Nibbles. Each version adds its own numbers after those before. An index
// depends on the machine's capacity, so it counts as its column and row.
#include "base/checksum.h"
#include "games/nibbles/modern.h"

static uint32_t checksum_index(uint32_t sum, CellIndex index) {
    const uint16_t words[] = {X_OF(index), index == OUTSIDE ? UINT16_MAX : Y_OF(index)};
    return checksum_words(sum, words, COUNT_OF(words));
}

static uint32_t checksum_snake(uint32_t sum, const Snake *snake) {
    const uint16_t words[] = {snake->length, snake->growth, snake->heading};
    return checksum_words(checksum_index(sum, snake->head), words, COUNT_OF(words));
}

static uint32_t checksum_version_1(const Nibbles *nibbles) {
    const Field *field = &nibbles->field;
    const uint16_t words[] = {nibbles->round,        nibbles->frames_a_move,
                              nibbles->bonus_moves,  nibbles->apples_since_bonus,
                              nibbles->level,        nibbles->lives,
                              nibbles->apples_to_go, nibbles->draws,
                              nibbles->random.older, nibbles->random.newer,
                              field->columns,        field->is_walled};
    uint32_t sum = checksum_words(CHECKSUM_START, nibbles->standing.score, VERSION_1_SCORES);
    sum = checksum_words(sum, words, COUNT_OF(words));
    FOR_EACH_SNAKE(snake, nibbles) {
        sum = checksum_snake(sum, snake);
    }
    for (uint8_t y = 0; y < field->rows; y++) {
        sum = checksum_bytes(sum, &CELL(field, INDEX_AT(0, y)), field->columns);
    }
    return sum;
}

static uint32_t checksum_powers(uint32_t sum, const Snake *snake) {
    const uint16_t words[] = {snake->has_crashed, snake->shrinkage, snake->ghost_moves,
                              snake->has_shield, snake->jump_count};
    return checksum_words(checksum_index(sum, snake->tail), words, COUNT_OF(words));
}

// What the versions before 3 overlooked.
static uint32_t checksum_rest(uint32_t sum, const Nibbles *nibbles) {
    const uint16_t words[] = {nibbles->standing.result, nibbles->standing.record};
    sum = checksum_words(sum, words, COUNT_OF(words));
    sum = checksum_index(checksum_index(sum, nibbles->newest_apple), nibbles->bonus);
    FOR_EACH_SNAKE(snake, nibbles) {
        for (uint8_t i = 0; i < snake->jump_count; i++) {
            sum = checksum_index(checksum_index(sum, snake->jumps[i].from), snake->jumps[i].to);
        }
    }
    return sum;
}

uint32_t nibbles_checksum(const void *state) {
    const Nibbles *nibbles = state;
    uint32_t sum = checksum_version_1(nibbles);
    if (nibbles->version == 1) {
        return sum;
    }
    const uint16_t words[] = {
        nibbles->standing.frames, nibbles->standing.stars, nibbles->apples_since_speed_up,
        nibbles->slow_moves,      nibbles->clock_frames,   nibbles->seconds_left,
        nibbles->is_fruit_next,   nibbles->first_start,    nibbles->lost_a_life};
    sum = checksum_words(sum, words, COUNT_OF(words));
    sum = checksum_words(sum, nibbles->standing.score, nibbles->snake_count);
    FOR_EACH_SNAKE(snake, nibbles) {
        sum = checksum_powers(sum, snake);
    }
    return nibbles->version == 2 ? sum : checksum_rest(sum, nibbles);
}
