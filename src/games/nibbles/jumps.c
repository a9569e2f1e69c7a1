// # Warps, and passing through
//
// Both take a head, in one move and with its heading kept, to a cell that is not the next one.
#include "games/nibbles/modern.h"

// A random warp looks for a place with this many safe cells ahead, but not for ever.
enum { CLEAR_AHEAD = 4, MAX_TRIES = 16 };

// A warp may lead into its twin, which can be several cells deep.
CellIndex nibbles_warp_exit(const Nibbles *nibbles, CellIndex warp, uint8_t heading) {
    const Field *field = &nibbles->field;
    CellIndex index = nibbles_object_at(nibbles, warp)->link;
    for (uint8_t left = LEVEL_MAX_WARP_CELLS; left > 0 && IS_WARP(CELL(field, index)); left--) {
        index = field_step(field, index, heading);
    }
    return index;
}

static bool is_clear_ahead(const Field *field, CellIndex index, uint8_t heading) {
    for (uint8_t left = CLEAR_AHEAD; left > 0; left--) {
        index = field_step(field, index, heading);
        if (IS_SOLID(CELL(field, index))) {
            return false;
        }
    }
    return true;
}

static CellIndex random_exit(Nibbles *nibbles, uint8_t heading) {
    const Field *field = &nibbles->field;
    CellIndex index;
    uint8_t tries = MAX_TRIES;
    do {
        index = field_pick(field, &nibbles->random);
    } while (index != OUTSIDE && --tries > 0 && !is_clear_ahead(field, index, heading));
    return index;
}

// The first cell in a straight line that is not solid. Even a solid edge lets the head through.
static CellIndex far_side(Field *field, CellIndex index, uint8_t heading) {
    bool is_walled = field->is_walled;
    field->is_walled = false;
    uint8_t left = heading < UP ? field->columns : field->rows;
    do {
        index = field_step(field, index, heading);
    } while (IS_SOLID(CELL(field, index)) && --left > 0);
    field->is_walled = is_walled;
    return index;
}

// A shield is not spent on a tail, which is about to move away.
static bool spend_shield(const Nibbles *nibbles, Snake *snake, CellIndex index) {
    if (!snake->has_shield) {
        return false;
    }
    FOR_EACH_SNAKE(other, nibbles) {
        if (other->tail == index && other->length > 0 && other->growth == 0) {
            return false;
        }
    }
    snake->has_shield = false;
    return true;
}

void nibbles_try_jump(Nibbles *nibbles, Snake *snake) {
    Field *field = &nibbles->field;
    if (snake->jump_count == MAX_JUMPS) {
        return;
    }
    CellIndex index = snake->aim;
    CellIndex before = snake->head;
    if (IS_WARP(snake->target_cell)) {
        bool is_random = nibbles_object_at(nibbles, index)->link == OUTSIDE;
        before = index;
        index = is_random ? random_exit(nibbles, snake->heading)
                          : nibbles_warp_exit(nibbles, index, snake->heading);
        before = index != OUTSIDE ? index : before;
    }
    if (IS_SOLID(CELL(field, index)) &&
        (snake->ghost_moves > 0 || spend_shield(nibbles, snake, index))) {
        index = far_side(field, before, snake->heading);
    }
    if (index != snake->aim) {
        Jump *jump = &snake->jumps[snake->jump_count++];
        jump->from = snake->head;
        jump->to = index;
        snake->aim = index;
        snake->target_cell = CELL(field, index);
        snake->has_jumped = true;
    }
}
