// # A move in modern Nibbles
//
// Every snake aims; if none is about to crash, the tails move up, then the heads move on, and then
// eaten apples are replaced. That order is why a head may follow a tail closely, and why neither
// snake of a duel has the advantage.
#include "games/nibbles/modern.h"

enum { APPLE_POINTS = 1, BONUS_POINTS = 5, APPLES_A_BONUS = 5 };

// ## Aiming
//
// A snake cannot turn back into its own neck, so that arrow does nothing.
static Spot aim(const Field *field, Snake *snake, uint8_t pad) {
    uint8_t direction = direction_of_arrows[pad & PAD_ARROWS];
    if (direction != DIRECTIONS && direction != OPPOSITE(snake->heading)) {
        snake->heading = direction;
    }
    return field_neighbor(field, snake->head, snake->heading);
}

// The cell that a snake's tail is about to leave. It stays put while the snake grows.
static bool is_leaving(const Field *field, const Snake *snake, Spot its_next, Spot spot) {
    return spot == snake->tail && snake->growth == 0 && field->cells[its_next] != CELL_APPLE;
}

// ## Moving
//
// The head notes which way it goes on, for the tail to read when it gets there.
static void move_tail(Field *field, Snake *snake, uint8_t food) {
    field->cells[snake->head] |= snake->heading;
    if (food == CELL_APPLE || snake->growth > 0) {
        if (food != CELL_APPLE) {
            snake->growth--;
        }
        snake->length++;
        snake->vacated = OUTSIDE;
        return;
    }
    Spot tail = snake->tail;
    snake->tail = field_neighbor(field, tail, field->cells[tail] & CELL_WAY_OUT);
    snake->vacated = tail;
    field_release(field, tail);
}

static void move_head(Field *field, Snake *snake, Spot next, uint8_t whose) {
    if (field->cells[next] == CELL_FREE) {
        field_claim(field, next);
    }
    field->cells[next] = (uint8_t)(whose | snake->heading << WAY_IN_SHIFT);
    snake->head = next;
}

// ## Fruit
//
// When no cell is free, a new apple takes the bonus fruit's place. Failing that there is one apple
// fewer, and a field with none left is full.
static void replace_apple(Nibbles *nibbles, Snake *eater) {
    Spot spot = field_drop(&nibbles->field, &nibbles->random, CELL_APPLE);
    if (spot == OUTSIDE && nibbles->bonus_moves > 0) {
        spot = nibbles->bonus;
        nibbles->field.cells[spot] = CELL_APPLE;
        nibbles->bonus_moves = 0;
    }
    if (spot == OUTSIDE) {
        nibbles->apples--;
    }
    nibbles->newest_apple = spot;
    eater->sown = spot;
}

// A bonus fruit stays long enough to be reached, but not for a detour.
static void offer_bonus(Nibbles *nibbles) {
    Field *field = &nibbles->field;
    Spot spot = field_drop(field, &nibbles->random, CELL_BONUS);
    if (spot != OUTSIDE) {
        uint8_t corner_to_corner = (uint8_t)(field->columns + field->rows);
        nibbles->bonus = spot;
        nibbles->bonus_moves = (uint8_t)(corner_to_corner - corner_to_corner / 4);
        nibbles->apples_to_bonus = 0;
    }
}

static void age_bonus(Nibbles *nibbles, uint8_t food) {
    if (nibbles->bonus_moves == 0) {
        nibbles->bonus = OUTSIDE;
    } else if (food == CELL_BONUS) {
        nibbles->bonus_moves = 0;
    } else if (--nibbles->bonus_moves == 0) {
        field_release(&nibbles->field, nibbles->bonus);
    }
}

static uint8_t eat_alone(Nibbles *nibbles, uint8_t food) {
    Standing *standing = &nibbles->standing;
    uint8_t points = food == CELL_BONUS ? BONUS_POINTS : APPLE_POINTS;
    standing->score[0] += points;
    standing->record = standing->score[0];
    if (food == CELL_BONUS) {
        return EVENT_BONUS;
    }
    replace_apple(nibbles, &nibbles->snakes[0]);
    if (nibbles->apples_to_bonus < APPLES_A_BONUS) {
        nibbles->apples_to_bonus++;
    }
    if (nibbles->apples_to_bonus == APPLES_A_BONUS && nibbles->bonus == OUTSIDE) {
        offer_bonus(nibbles);
    }
    return EVENT_EAT;
}

// ## One snake
uint8_t nibbles_move_alone(Nibbles *nibbles, uint8_t pad) {
    Field *field = &nibbles->field;
    Snake *snake = &nibbles->snakes[0];
    Spot next = aim(field, snake, pad);
    uint8_t food = field->cells[next];
    if (food >= CELL_WALL && !is_leaving(field, snake, next, next)) {
        snake->has_crashed = true;
        return EVENT_POINT;
    }
    move_tail(field, snake, food);
    move_head(field, snake, next, CELL_SNAKE);
    if (nibbles->bonus != OUTSIDE) {
        age_bonus(nibbles, food);
    }
    return food == CELL_APPLE || food == CELL_BONUS ? eat_alone(nibbles, food) : 0;
}

// ## Two snakes
//
// Heads that want the same cell, or each other's, both crash.
static bool find_crashes(Nibbles *nibbles, const Spot *next) {
    const Field *field = &nibbles->field;
    Snake *first = &nibbles->snakes[0];
    Snake *second = &nibbles->snakes[1];
    bool is_head_on = next[0] == next[1] || (next[0] == second->head && next[1] == first->head);
    for (uint8_t side = 0; side < SIDES; side++) {
        Spot spot = next[side];
        nibbles->snakes[side].has_crashed =
            is_head_on ||
            (field->cells[spot] >= CELL_WALL && !is_leaving(field, first, next[0], spot) &&
             !is_leaving(field, second, next[1], spot));
    }
    return first->has_crashed || second->has_crashed;
}

uint8_t nibbles_move_both(Nibbles *nibbles, uint8_t pad1, uint8_t pad2) {
    Field *field = &nibbles->field;
    Snake *first = &nibbles->snakes[0];
    Snake *second = &nibbles->snakes[1];
    const Spot next[SIDES] = {aim(field, first, pad1), aim(field, second, pad2)};
    if (find_crashes(nibbles, next)) {
        return EVENT_POINT;
    }
    uint8_t first_food = field->cells[next[0]];
    uint8_t second_food = field->cells[next[1]];
    move_tail(field, first, first_food);
    move_tail(field, second, second_food);
    move_head(field, first, next[0], CELL_SNAKE);
    move_head(field, second, next[1], CELL_SNAKE | CELL_SECOND_SNAKE);
    if (first_food == CELL_APPLE) {
        replace_apple(nibbles, first);
    }
    if (second_food == CELL_APPLE) {
        replace_apple(nibbles, second);
    }
    return first_food == CELL_APPLE || second_food == CELL_APPLE ? EVENT_EAT : 0;
}
