// # How modern Nibbles looks
#include "games/nibbles/modern.h"
#include "games/nibbles/nibbles.h"

// The bonus fruit's clock goes down by one in this many moves.
enum { MOVES_A_TICK = 8 };

// ## Cells
//
// A piece of body is drawn joined to its neighbours, so that the eye can follow a coiled snake.
static uint8_t kind_of_snake_cell(const Nibbles *nibbles, Spot spot, uint8_t cell) {
    const Snake *snake = nibbles->snakes;
    uint8_t kind = KIND_FIRST_SNAKE;
    if (cell & CELL_SECOND_SNAKE) {
        snake++;
        kind = KIND_SECOND_SNAKE;
    }
    if (spot == snake->head) {
        return snake->has_crashed ? KIND_CRASH : (uint8_t)(kind + SNAKE_HEAD + snake->heading);
    }
    uint8_t links = ARROW(cell & CELL_WAY_OUT);
    if (spot != snake->tail) {
        links |= ARROW(OPPOSITE((cell & CELL_WAY_IN) >> WAY_IN_SHIFT));
    }
    return (uint8_t)(kind + SNAKE_BODY + links);
}

static const uint8_t kind_of_cell[] = {
    [CELL_FREE] = KIND_EMPTY, [CELL_APPLE] = KIND_APPLE,  [CELL_BONUS] = KIND_BONUS,
    [CELL_WALL] = KIND_WALL,  [CELL_SEALED] = KIND_EMPTY,
};

#define KIND_AT(nibbles, spot, cell)                                                               \
    ((cell)&CELL_SNAKE ? kind_of_snake_cell(nibbles, spot, cell) : kind_of_cell[cell])

void nibbles_show_row(const void *state, uint8_t y, uint8_t *cells) {
    const Nibbles *nibbles = state;
    Spot spot = SPOT(0, y);
    const uint8_t *cell = &nibbles->field.cells[spot];
    for (uint8_t left = nibbles->field.columns; left > 0; left--, spot++, cell++) {
        *cells++ = KIND_AT(nibbles, spot, *cell);
    }
}

static uint8_t kind_at(const Nibbles *nibbles, Spot spot) {
    uint8_t cell = nibbles->field.cells[spot];
    return KIND_AT(nibbles, spot, cell);
}

static void show_cell(const Nibbles *nibbles, Spot spot, View *view) {
    if (spot != OUTSIDE) {
        uint8_t kind = kind_at(nibbles, spot);
        view_change_cell(view, SPOT_X(spot), SPOT_Y(spot), kind);
    }
}

// However long a snake is, a move changes only its two ends.
static void show_move(const Nibbles *nibbles, const Snake *snake, View *view) {
    if (snake->vacated != OUTSIDE) {
        show_cell(nibbles, snake->vacated, view);
        show_cell(nibbles, snake->tail, view);
    }
    show_cell(nibbles, field_neighbor(&nibbles->field, snake->head, OPPOSITE(snake->heading)),
              view);
    show_cell(nibbles, snake->head, view);
}

// ## Text
static void write_number(Text *text, const char *label, uint16_t number) {
    text_add(text, label);
    text_add_number(text, number);
}

static void show_status(const Nibbles *nibbles, View *view) {
    Text *left = &view->status[0];
    Text *right = &view->status[1];
    const uint16_t *score = nibbles->standing.score;
    left->length = 0;
    right->length = 0;
    view->changed |= CHANGED_STATUS;
    if (nibbles->snake_count == SIDES) {
        write_number(left, "P1: ", score[0]);
        write_number(right, "P2: ", score[1]);
        return;
    }
    write_number(left, "Score ", score[0]);
    if (nibbles->bonus_moves > 0) {
        write_number(right, "Bonus ",
                     (uint8_t)(nibbles->bonus_moves + MOVES_A_TICK - 1) / MOVES_A_TICK);
    } else if (nibbles->level > 0) {
        write_number(right, TEXT_FRUIT, nibbles->apples_to_go);
        write_number(right, " " TEXT_HEART, nibbles->lives);
    } else {
        write_number(right, "Size ", nibbles->snakes[0].length + nibbles->snakes[0].growth);
    }
}

static void show_message(const Nibbles *nibbles, View *view) {
    static const char *const verdicts[] = {
        [ROUND_GOES_ON] = "",          [ROUND_NEW] = "",
        [ROUND_LOST] = "Ouch!",        [ROUND_CLEARED] = "Level clear!",
        [ROUND_P1] = "Round to P1",    [ROUND_P2] = "Round to P2",
        [ROUND_DRAWN] = "Round drawn",
    };
    Text *message = &view->message;
    text_set(message, verdicts[nibbles->round]);
    if (nibbles->round == ROUND_NEW && nibbles->level > 0) {
        text_add_number(message, nibbles->level);
        text_add(message, ": ");
        text_add(message, nibbles_levels[nibbles->level - 1].name);
    } else if (nibbles->standing.result == RESULT_WON) {
        text_set(message, nibbles->level > 0 ? "Home at last!" : "The field is full!");
    }
    view->changed |= CHANGED_LINES;
}

// ## The view
void nibbles_show(const void *state, View *view) {
    const Nibbles *nibbles = state;
    view->columns = nibbles->field.columns;
    view->rows = nibbles->field.rows;
    view->edge = nibbles->field.is_walled ? EDGE_SOLID : EDGE_WRAPS;
    view->changed |= CHANGED_FIELD;
    show_status(nibbles, view);
    show_message(nibbles, view);
}

void nibbles_show_step(const void *state, uint8_t events, View *view) {
    const Nibbles *nibbles = state;
    if (events & EVENT_READY) {
        nibbles_show(nibbles, view);
        return;
    }
    const Snake *snake = nibbles->snakes;
    for (uint8_t left = nibbles->snake_count; left > 0; left--, snake++) {
        show_move(nibbles, snake, view);
        if (events & EVENT_EAT) {
            show_cell(nibbles, snake->sown, view);
        }
    }
    bool has_bonus_ticked = nibbles->bonus != OUTSIDE && nibbles->bonus_moves % MOVES_A_TICK == 0;
    if (has_bonus_ticked || events != 0) {
        show_cell(nibbles, nibbles->bonus, view);
        // A duel's status counts rounds, which apples do not change.
        if (nibbles->snake_count == 1 || (events & EVENT_POINT)) {
            show_status(nibbles, view);
        }
    }
    if (events & EVENT_POINT) {
        show_message(nibbles, view);
    }
}

uint8_t nibbles_heading(const void *state, uint8_t side) {
    return ARROW(((const Nibbles *)state)->snakes[side].heading);
}

// The last digit of each cell's age: how many moves ago the head was there.
void nibbles_annotate(const void *state, char *marks) {
    const Nibbles *nibbles = state;
    const Field *field = &nibbles->field;
    for (uint8_t side = 0; side < nibbles->snake_count; side++) {
        Spot spot = nibbles->snakes[side].tail;
        for (uint16_t age = nibbles->snakes[side].length; age-- > 0;) {
            marks[SPOT_Y(spot) * field->columns + SPOT_X(spot)] = (char)('0' + age % 10);
            spot = field_neighbor(field, spot, field->cells[spot] & CELL_WAY_OUT);
        }
    }
}
