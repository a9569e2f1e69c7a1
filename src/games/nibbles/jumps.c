// # Warps, and passing through
//
// Both take a head, in one move and with its heading kept, to a cell that is not the next one.
#include "games/nibbles/modern.h"

// A random warp looks for a place with this many safe cells ahead, but not for ever.
enum { CLEAR_AHEAD = 4, MAX_TRIES = 16 };

// A warp may lead into its twin, which can be several cells deep.
Spot nibbles_warp_exit(const Nibbles *nibbles, Spot warp, uint8_t heading) {
    const Field *field = &nibbles->field;
    Spot spot = nibbles_object_at(nibbles, warp)->link;
    for (uint8_t left = LEVEL_MAX_WARP_CELLS; left > 0 && IS_WARP(field->cells[spot]); left--) {
        spot = field_step(field, spot, heading);
    }
    return spot;
}

static bool is_clear_ahead(const Field *field, Spot spot, uint8_t heading) {
    for (uint8_t left = CLEAR_AHEAD; left > 0; left--) {
        spot = field_step(field, spot, heading);
        if (IS_SOLID(field->cells[spot])) {
            return false;
        }
    }
    return true;
}

static Spot random_exit(Nibbles *nibbles, uint8_t heading) {
    const Field *field = &nibbles->field;
    Spot spot;
    uint8_t tries = MAX_TRIES;
    do {
        spot = field_pick(field, &nibbles->random);
    } while (spot != OUTSIDE && --tries > 0 && !is_clear_ahead(field, spot, heading));
    return spot;
}

// The first cell in a straight line that is not solid. Even a solid edge lets the head through.
static Spot far_side(Field *field, Spot spot, uint8_t heading) {
    bool is_walled = field->is_walled;
    field->is_walled = false;
    uint8_t left = heading < UP ? field->columns : field->rows;
    do {
        spot = field_step(field, spot, heading);
    } while (IS_SOLID(field->cells[spot]) && --left > 0);
    field->is_walled = is_walled;
    return spot;
}

// A shield is not spent on a tail, which is about to move away.
static bool spend_shield(const Nibbles *nibbles, Snake *snake, Spot spot) {
    if (!snake->has_shield) {
        return false;
    }
    FOR_EACH_SNAKE(other, nibbles) {
        if (other->tail == spot && other->length > 0 && other->growth == 0) {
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
    Spot spot = snake->aim;
    Spot before = snake->head;
    if (IS_WARP(snake->met)) {
        bool is_random = nibbles_object_at(nibbles, spot)->link == OUTSIDE;
        before = spot;
        spot = is_random ? random_exit(nibbles, snake->heading)
                         : nibbles_warp_exit(nibbles, spot, snake->heading);
        before = spot != OUTSIDE ? spot : before;
    }
    if (IS_SOLID(field->cells[spot]) &&
        (snake->ghost_moves > 0 || spend_shield(nibbles, snake, spot))) {
        spot = far_side(field, before, snake->heading);
    }
    if (spot != snake->aim) {
        Jump *jump = &snake->jumps[snake->jump_count++];
        jump->from = snake->head;
        jump->to = spot;
        snake->aim = spot;
        snake->met = field->cells[spot];
        snake->has_jumped = true;
    }
}
