// Where things are in modern Nibbles, and where the last step's events took place.
#include "games/nibbles/modern.h"

static void add_effect(View *view, uint8_t kind, const Snake *snake, CellIndex index) {
    if (index != OUTSIDE) {
        view_add_effect(view, kind, SEAT_OF(snake), X_OF(index), Y_OF(index));
    }
}

void nibbles_show_effects(const void *state, Events events, View *view) {
    const Nibbles *nibbles = state;
    FOR_EACH_SNAKE(snake, nibbles) {
        if (snake->has_crashed) {
            if (snake->aim != NO_AIM) {
                add_effect(view, EFFECT_CRASH, snake,
                           snake->aim != OUTSIDE ? snake->aim : snake->head);
            }
        } else if ((events & EVENT_EAT) && IS_APPLE(snake->target_cell)) {
            add_effect(view, EFFECT_EAT, snake, snake->head);
        } else if ((events & (EVENT_BONUS | EVENT_POWER)) &&
                   CLASS(snake->target_cell) == CELL_BONUS) {
            add_effect(view, EFFECT_BONUS, snake, snake->head);
        } else if ((events & EVENT_WARP) && snake->has_jumped) {
            add_effect(view, EFFECT_WARP, snake, snake->head);
        }
    }
}

// The newest apple, or if that is gone, any other.
static CellIndex find_apple(const Nibbles *nibbles) {
    const Field *field = &nibbles->field;
    if (IS_APPLE(CELL(field, nibbles->newest_apple))) {
        return nibbles->newest_apple;
    }
    for (uint8_t y = 0; y < field->rows; y++) {
        for (CellIndex index = INDEX_AT(0, y); index < INDEX_AT(field->columns, y); index++) {
            if (IS_APPLE(CELL(field, index))) {
                return index;
            }
        }
    }
    return OUTSIDE;
}

bool nibbles_locate(const void *state, uint8_t thing, Point *point) {
    const Nibbles *nibbles = state;
    CellIndex index = thing == LOCATE_TARGET         ? find_apple(nibbles)
                      : thing < nibbles->snake_count ? nibbles->snakes[thing].head
                                                     : OUTSIDE;
    point->x = X_OF(index);
    point->y = Y_OF(index);
    return index != OUTSIDE;
}

// The last digit of each cell's age: how many moves ago the head was there.
void nibbles_annotate(const void *state, char *marks) {
    const Nibbles *nibbles = state;
    const Field *field = &nibbles->field;
    FOR_EACH_SNAKE(snake, nibbles) {
        CellIndex index = snake->tail;
        for (uint16_t age = snake->length; age-- > 0;) {
            marks[Y_OF(index) * field->columns + X_OF(index)] = (char)('0' + age % 10);
            index = nibbles_along_body(field, snake, index);
        }
    }
}
