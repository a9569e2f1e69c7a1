// # A move in modern Nibbles
//
// Every snake aims; those that would hit something crash; the tails move up; the heads move on; and
// then what was eaten is replaced. That order is why a head may follow a tail closely, and why no
// seat has the advantage.
#include "games/nibbles/modern.h"

// ## Aiming
//
// A snake cannot turn back into its own neck, so that arrow does nothing.
static void turn(Snake *snake, uint8_t pad) {
    uint8_t direction = direction_of_arrows[pad & PAD_ARROWS];
    if (direction != DIRECTIONS && direction != OPPOSITE(snake->heading)) {
        snake->heading = direction;
    }
}

static void aim(const Field *field, Snake *snake, uint8_t pad) {
    turn(snake, pad);
    CellIndex index = field_neighbor(field, snake->head, snake->heading);
    snake->aim = index;
    snake->target_cell = CELL(field, index);
}

// A tail stays put while its snake grows.
static bool is_leaving(const Snake *snake, CellIndex index) {
    return index == snake->tail && snake->growth == 0 && !IS_APPLE(snake->target_cell);
}

// ## Tails
CellIndex nibbles_along_body(const Field *field, const Snake *snake, CellIndex index) {
    const Jump *jump = snake->jumps;
    for (uint8_t left = snake->jump_count; left > 0; left--, jump++) {
        if (jump->from == index) {
            return jump->to;
        }
    }
    return field_step(field, index, CELL(field, index) & CELL_WAY_OUT);
}

static void follow_jump(Snake *snake) {
    Jump *jump = snake->jumps;
    snake->tail = jump->to;
    for (uint8_t left = --snake->jump_count; left > 0; left--, jump++) {
        jump[0] = jump[1];
    }
}

static void vacate(Field *field, Snake *snake, CellIndex index, uint8_t cell) {
    snake->vacated = index;
    if (cell & CELL_NO_SPAWN) {
        CELL(field, index) = CELL_NO_SPAWN;
    } else {
        field_release(field, index);
    }
}

static void advance_tail(Field *field, Snake *snake) {
    CellIndex tail = snake->tail;
    uint8_t cell = CELL(field, tail);
    if (snake->jump_count > 0 && snake->jumps[0].from == tail) {
        follow_jump(snake);
    } else {
        snake->tail = field_step(field, tail, cell & CELL_WAY_OUT);
    }
    vacate(field, snake, tail, cell);
}

void nibbles_drop_tail(Field *field, Snake *snake) {
    advance_tail(field, snake);
    if (--snake->length == 0) {
        snake->head = OUTSIDE;
        snake->tail = OUTSIDE;
    }
}

// The head notes which way it goes on, for the tail to read when it gets there.
static void move_tail(Field *field, Snake *snake) {
    CELL(field, snake->head) |= snake->heading;
    if (!IS_APPLE(snake->target_cell)) {
        if (snake->growth == 0) {
            advance_tail(field, snake);
            return;
        }
        snake->growth--;
    }
    snake->length++;
    snake->vacated = OUTSIDE;
}

// ## Heads
static void move_head(Field *field, Snake *snake) {
    CellIndex index = snake->aim;
    uint8_t ground = CELL(field, index);
    uint8_t cell = (uint8_t)(snake->mark | snake->heading << WAY_IN_SHIFT);
    if (ground == CELL_FREE) {
        field_claim(field, index);
    } else {
        cell |= ground & CELL_NO_SPAWN;
    }
    CELL(field, index) = cell;
    snake->neck = snake->head;
    snake->head = index;
}

static void age_bonus(Nibbles *nibbles) {
    if (nibbles->bonus != OUTSIDE) {
        nibbles_age_bonus(nibbles);
    }
}

// ## One snake
HOT Events nibbles_move_alone(Nibbles *nibbles, uint8_t pad) {
    Field *field = &nibbles->field;
    Snake *snake = nibbles->snakes;
    aim(field, snake, pad);
    if (IS_SOLID(snake->target_cell) && !is_leaving(snake, snake->aim)) {
        nibbles_try_jump(nibbles, snake);
        if (IS_SOLID(snake->target_cell) && !is_leaving(snake, snake->aim)) {
            snake->has_crashed = true;
            return EVENT_POINT;
        }
    }
    move_tail(field, snake);
    move_head(field, snake);
    age_bonus(nibbles);
    return IS_FOOD(snake->target_cell) ? nibbles_eat(nibbles, snake) : 0;
}

// ## Several snakes
//
// Heads meet if they want the same cell, or each other's. Both crash, unless length decides.
static bool is_face_to_face(const Snake *snake, const Snake *other) {
    return other->aim == snake->head && other->head == snake->aim;
}

static bool will_crash(const Nibbles *nibbles, const Snake *snake) {
    bool is_blocked = IS_SOLID(snake->target_cell);
    FOR_EACH_SNAKE(other, nibbles) {
        bool is_facing = is_face_to_face(snake, other);
        if ((is_facing || other->aim == snake->aim) && other != snake &&
            !WINS_HEAD_ON(nibbles, snake, other)) {
            return true;
        }
        if ((is_facing && other != snake) || (other->length > 0 && is_leaving(other, snake->aim))) {
            is_blocked = false;
        }
    }
    return is_blocked;
}

// Marks the snakes that crash in this move, and returns how many are left.
static uint8_t find_crashes(Nibbles *nibbles) {
    FOR_EACH_SNAKE(snake, nibbles) {
        if (IS_SOLID(snake->target_cell)) {
            nibbles_try_jump(nibbles, snake);
        }
    }
    uint8_t survivors = 0;
    FOR_EACH_SNAKE(snake, nibbles) {
        snake->has_crashed = snake->has_crashed || will_crash(nibbles, snake);
        survivors += !snake->has_crashed;
    }
    return survivors;
}

// While two others play on, a crashed snake is a wreck: it aims at nothing, and crumbles from its
// tail.
static void crumble(Field *field, Snake *wreck) {
    wreck->growth = 0;
    wreck->vacated = OUTSIDE;
    wreck->shrinkage = 1;
    if (wreck->length > 0) {
        nibbles_drop_tail(field, wreck);
    }
}

// A snake that lost face to face is gone at once, since the winner's head takes the place of its
// own.
static void make_way(Nibbles *nibbles, Snake *wreck) {
    FOR_EACH_SNAKE(snake, nibbles) {
        if (!snake->has_crashed && is_face_to_face(snake, wreck)) {
            while (wreck->length > 0) {
                nibbles_touch(nibbles, wreck->tail);
                nibbles_drop_tail(&nibbles->field, wreck);
            }
        }
    }
}

static Events move_survivors(Nibbles *nibbles) {
    Field *field = &nibbles->field;
    Events events = 0;
    FOR_EACH_SNAKE(snake, nibbles) {
        if (!snake->has_crashed) {
            move_tail(field, snake);
        } else {
            events |= snake->aim != NO_AIM ? EVENT_CRASH : 0;
            make_way(nibbles, snake);
            crumble(field, snake);
        }
    }
    FOR_EACH_SNAKE(snake, nibbles) {
        if (!snake->has_crashed) {
            move_head(field, snake);
        }
    }
    age_bonus(nibbles);
    FOR_EACH_SNAKE(snake, nibbles) {
        if (IS_FOOD(snake->target_cell) && !snake->has_crashed) {
            events |= nibbles_eat(nibbles, snake);
        }
    }
    return events;
}

// Two heads that go to two open cells leave nothing to decide.
static bool may_crash(const Snake *first, const Snake *second) {
    return IS_SOLID(first->target_cell) || IS_SOLID(second->target_cell) ||
           first->aim == second->aim;
}

HOT Events nibbles_move_all(Nibbles *nibbles, const uint8_t *pads) {
    FOR_EACH_SNAKE(snake, nibbles) {
        uint8_t pad = *pads++;
        if (snake->has_crashed) {
            snake->aim = NO_AIM;
            snake->target_cell = CELL_FREE;
        } else {
            aim(&nibbles->field, snake, pad);
        }
    }
    bool needs_check =
        nibbles->snake_count > 2 || may_crash(&nibbles->snakes[0], &nibbles->snakes[1]);
    return needs_check && find_crashes(nibbles) < 2 ? EVENT_POINT : move_survivors(nibbles);
}
