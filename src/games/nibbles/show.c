// # How modern Nibbles looks
#include "games/nibbles/modern.h"
#include "games/nibbles/nibbles.h"

// ## Cells
//
// A piece of body says which neighbours it joins, so that the eye can follow a coiled snake. The
// index is the way in and the way out, as a cell has them.
#define LINKS(back) (back) | PAD_RIGHT, (back) | PAD_LEFT, (back) | PAD_UP, (back) | PAD_DOWN
static const uint8_t links[] = {LINKS(PAD_LEFT), LINKS(PAD_RIGHT), LINKS(PAD_DOWN), LINKS(PAD_UP)};
static const uint8_t tail_links[] = {LINKS(0)};

#define KIND_OF_SEAT(cell) ((uint8_t)(KIND_BODY | (uint8_t)((cell)&CELL_SEAT) << 1))

static uint8_t middle_kind(uint8_t cell) {
    return KIND_OF_SEAT(cell) | links[cell & (CELL_WAY_IN | CELL_WAY_OUT)];
}

static uint8_t tail_kind(uint8_t cell) {
    return KIND_OF_SEAT(cell) | tail_links[cell & CELL_WAY_OUT];
}

static uint8_t head_kind(const Snake *snake) {
    uint8_t kind = snake->heading | KIND_OF_SEAT(snake->mark);
    return kind | (snake->has_crashed ? PART_CRASHED_HEAD : PART_HEAD);
}

_Static_assert(BODY_KIND(3, 0) == (KIND_BODY | CELL_SEAT << 1), "a seat's bits move up by one");

const uint8_t nibbles_kind_of_cell[CELL_NO_SPAWN] = {
    [CELL_APPLE] = KIND_FRUIT,
    [CELL_BONUS] = KIND_BONUS,
    [CELL_WALL] = KIND_WALL,
    [CELL_KEY] = KIND_KEY,
    [CELL_SHRINK] = KIND_SHRINK,
    [CELL_SLOW] = KIND_SLOW,
    [CELL_GHOST] = KIND_GHOST,
    [CELL_LIFE] = KIND_LIFE,
    [CELL_DOOR] = KIND_DOOR,
    [CELL_WARP] = KIND_WARP,
    [CELL_WARP + CELL_VARIANT] = KIND_WARP + 1,
    [CELL_WARP + 2 * CELL_VARIANT] = KIND_WARP + 2,
    [CELL_WARP + 3 * CELL_VARIANT] = KIND_WARP + 3,
};

static uint8_t kind_of_snake_cell(const Nibbles *nibbles, CellIndex index, uint8_t cell) {
    const Snake *snake = nibbles->snakes;
    for (uint8_t seat = cell & CELL_SEAT; seat > 0; seat -= 1 << SEAT_SHIFT) {
        snake++;
    }
    return index == snake->head   ? head_kind(snake)
           : index == snake->tail ? tail_kind(cell)
                                  : middle_kind(cell);
}

// The commonest cells have the same number as their kind, so most of a row is only copied.
_Static_assert(CELL_APPLE - KIND_FRUIT == 0 && CELL_BONUS - KIND_BONUS == 0 &&
                   CELL_WALL - KIND_WALL == 0,
               "cells up to a wall are their own kinds");

// Stops at the first cell that is not its own kind, and returns how many are left.
static uint8_t copy_plain(const uint8_t *cell, uint8_t *kind, uint8_t left) {
    do {
        uint8_t content = *cell++;
        if (content > CELL_WALL) {
            break;
        }
        *kind++ = content;
    } while (--left > 0);
    return left;
}

// A cell's byte does not say which lock a key or a door has, or that a warp leads there. The
// level's objects do.
static uint8_t exit_kind(const Object *warp) {
    return nibbles_kind_of_cell[warp->cell] + (KIND_EXIT - KIND_WARP);
}

static void show_pairs(const Object *object, uint8_t y, uint8_t *kinds) {
    for (; object->cell != CELL_FREE; object++) {
        CellIndex index = IS_WARP(object->cell) ? object->link : object->index;
        if (Y_OF(index) == y) {
            uint8_t *kind = &kinds[X_OF(index)];
            if (*kind == KIND_EMPTY && IS_WARP(object->cell)) {
                *kind = exit_kind(object);
            } else if (*kind == KIND_KEY || *kind == KIND_DOOR) {
                *kind += (uint8_t)object->link;
            }
        }
    }
}

void nibbles_show_row(const void *state, uint8_t y, uint8_t *kinds) {
    const Nibbles *nibbles = state;
    const uint8_t *cells = &CELL(&nibbles->field, INDEX_AT(0, y));
    uint8_t columns = nibbles->field.columns;
    for (uint8_t x = 0; x < columns; x++) {
        x = columns - copy_plain(&cells[x], &kinds[x], columns - x);
        if (x < columns) {
            uint8_t cell = cells[x];
            kinds[x] = cell & CELL_SNAKE ? kind_of_snake_cell(nibbles, INDEX_AT(x, y), cell)
                                         : nibbles_kind_of_cell[CONTENT(cell)];
        }
    }
    show_pairs(OBJECTS(nibbles), y, kinds);
}

static void show_kind(View *view, CellIndex index, uint8_t kind) {
    view_change_cell(view, X_OF(index), Y_OF(index), kind);
}

// A warp that has no exit leads to its twin, or to OUTSIDE.
static bool has_exits(const Nibbles *nibbles) {
    for (const Object *object = OBJECTS(nibbles); object->cell != CELL_FREE; object++) {
        if (IS_WARP(object->cell) && object->link != OUTSIDE &&
            !IS_WARP(CELL(&nibbles->field, object->link))) {
            return true;
        }
    }
    return false;
}

static uint8_t kind_of_bare_ground(const Object *object, CellIndex index) {
    for (; object->cell != CELL_FREE; object++) {
        if (object->link == index && IS_WARP(object->cell)) {
            return exit_kind(object);
        }
    }
    return KIND_EMPTY;
}

// A snake that has moved there shows itself. No key or door appears during a round.
static void show_ground(const Nibbles *nibbles, CellIndex index, View *view) {
    uint8_t cell = CELL(&nibbles->field, index);
    if (!(cell & CELL_SNAKE) && index != OUTSIDE) {
        uint8_t kind = nibbles_kind_of_cell[CONTENT(cell)];
        if (kind == KIND_EMPTY && view->has_exits) {
            kind = kind_of_bare_ground(OBJECTS(nibbles), index);
        }
        show_kind(view, index, kind);
    }
}

// However long a snake is, a move changes only its two ends.
static void show_move(const Nibbles *nibbles, const Snake *snake, View *view) {
    const Field *field = &nibbles->field;
    uint8_t length = snake->length > 2 ? 3 : (uint8_t)snake->length; // a byte is quicker to compare
    show_ground(nibbles, snake->vacated, view);
    if (length == 2 || (length > 2 && snake->vacated != OUTSIDE)) {
        show_kind(view, snake->tail, tail_kind(CELL(field, snake->tail)));
    }
    if (length > 2 && !snake->has_crashed) {
        show_kind(view, snake->neck, middle_kind(CELL(field, snake->neck)));
    }
    if (length > 0) {
        show_kind(view, snake->head, head_kind(snake));
    }
}

static void show_touched(const Nibbles *nibbles, View *view) {
    if (nibbles->touched_count > MAX_TOUCHED) {
        view->changed |= CHANGED_FIELD;
        return;
    }
    for (uint8_t i = 0; i < nibbles->touched_count; i++) {
        show_ground(nibbles, nibbles->touched[i], view);
    }
}

// ## Numbers and text
enum { SHOWS_MARGIN = LINE_COLUMNS > 20 };

static void show_clock(View *view, uint8_t stat, uint8_t detail, uint8_t moves) {
    if (moves > 0) {
        view_add_stat(view, stat, detail, (uint8_t)(moves + MOVES_A_TICK - 1) / MOVES_A_TICK);
    }
}

static void show_lone_stats(const Nibbles *nibbles, View *view) {
    const Snake *snake = nibbles->snakes;
    bool has_goal = nibbles->apples_to_go > 0 || nibbles->standing.stars > 0 || nibbles->level > 0;
    view_add_stat(view, STAT_SCORE, 0, nibbles->standing.score[0]);
    if (has_goal || (nibbles->power_ups & LEVEL_LIFE) || nibbles->lives > 1) {
        view_add_stat(view, STAT_LIVES, 0, nibbles->lives);
    }
    if (has_goal) {
        view_add_stat(view, STAT_GOAL, 0, nibbles->apples_to_go);
    } else {
        view_add_stat(view, STAT_SIZE, 0, snake->length + snake->growth);
    }
    show_clock(view, STAT_PASS, 0, snake->ghost_moves);
    show_clock(view, STAT_SLOW, 0, nibbles->slow_moves);
    if (nibbles->seconds_left > 0) {
        view_add_stat(view, STAT_STAR_TIME, 0, nibbles->seconds_left);
    }
    if (nibbles->bonus_moves > 0 && nibbles->standing.result == RESULT_UNFINISHED) {
        uint8_t cell = CELL(&nibbles->field, nibbles->bonus);
        show_clock(view, STAT_BONUS, nibbles_kind_of_cell[CONTENT(cell)], nibbles->bonus_moves);
    }
}

// The time and the lead follow the scores. They change in place, since a meal leaves a Game Boy no
// time to write the rest again. Its bar has no room for the margin, so that alone is no news there.
enum { AT_TIME, AT_LEAD, AT_TARGET, AT_GAUGES };

static void update_time_and_lead(const Nibbles *nibbles, View *view) {
    Stat *stat = &view->stats[nibbles->snake_count];
    if (stat[AT_TIME].value != nibbles->seconds_left) {
        stat[AT_TIME].value = nibbles->seconds_left;
        view->changed |= CHANGED_STATS;
    }
    stat += AT_LEAD;
    uint8_t seat = nibbles_find_lead(nibbles, &stat->value);
    if (seat != stat->detail || SHOWS_MARGIN) {
        stat->detail = seat;
        view->changed |= CHANGED_STATS;
    }
}

static bool has_only_time_and_lead(const Nibbles *nibbles, const View *view) {
    return LENGTH_COUNTS(nibbles) &&
           view->stat_count == (uint8_t)(nibbles->snake_count + AT_GAUGES);
}

static void show_duel_stats(const Nibbles *nibbles, View *view) {
    view->seats_out = 0;
    FOR_EACH_SNAKE(snake, nibbles) {
        uint8_t seat = SEAT_OF(snake);
        view_add_stat(view, STAT_SCORE, seat, nibbles->standing.score[seat]);
        if (snake->has_crashed && nibbles->snake_count > 2) {
            view->seats_out |= (uint8_t)(1 << seat);
        }
    }
    if (nibbles->version > 1) {
        view_add_stat(view, STAT_TIME, 0, nibbles->seconds_left);
    }
    if (LENGTH_COUNTS(nibbles)) {
        view_add_stat(view, STAT_LEAD, 0, 0);
        update_time_and_lead(nibbles, view);
    }
    view_add_stat(view, STAT_TARGET, 0, ROUNDS_TO_WIN);
    FOR_EACH_SNAKE(snake, nibbles) {
        if (snake->ghost_moves > 0 && !snake->has_crashed) {
            show_clock(view, STAT_PASS, SEAT_OF(snake), snake->ghost_moves);
        }
    }
    show_clock(view, STAT_SLOW, 0, nibbles->slow_moves);
}

static void show_stats(const Nibbles *nibbles, View *view) {
    view_clear_stats(view);
    if (nibbles->snake_count == 1) {
        show_lone_stats(nibbles, view);
    } else {
        show_duel_stats(nibbles, view);
    }
}

// There is no message while a round begins or goes on, so none can hide a head.
static void show_message(const Nibbles *nibbles, View *view) {
    static const char *const verdicts[] = {
        [ROUND_GOES_ON] = "",       [ROUND_NEW] = "",           [ROUND_LOST] = "Ouch!",
        [ROUND_CLEARED] = "Next: ", [ROUND_P1] = "Round to P1", [ROUND_P2] = "Round to P2",
        [ROUND_P3] = "Round to P3", [ROUND_P4] = "Round to P4", [ROUND_DRAWN] = "Round drawn",
    };
    Text *message = &view->message;
    text_set(message, verdicts[nibbles->round]);
    if (nibbles->round == ROUND_CLEARED) {
        text_add(message, nibbles_levels[nibbles->level].name);
    } else if (LENGTH_COUNTS(nibbles) && ROUND_IS_OVER(nibbles) && nibbles->seconds_left == 0) {
        text_set(message, "Time! ");
        text_add(message, verdicts[nibbles->round]);
    } else if (nibbles->standing.result == RESULT_WON) {
        text_set(message, nibbles->standing.stars > 0 ? "Level clear!"
                          : nibbles->level > 0        ? "Home at last!"
                                                      : "All eaten!");
    }
    view->changed |= CHANGED_LINES;
}

// ## The view
void nibbles_show(const void *state, View *view) {
    const Nibbles *nibbles = state;
    view->columns = nibbles->field.columns;
    view->rows = nibbles->field.rows;
    view->edge = nibbles->field.is_walled ? EDGE_SOLID : EDGE_WRAPS;
    view->has_exits = has_exits(nibbles);
    view->changed |= CHANGED_FIELD;
    show_stats(nibbles, view);
    show_message(nibbles, view);
}

HOT void nibbles_show_step(const void *state, Events events, View *view) {
    const Nibbles *nibbles = state;
    if (events & EVENT_READY) {
        nibbles_show(nibbles, view);
        return;
    }
    FOR_EACH_SNAKE(snake, nibbles) {
        show_move(nibbles, snake, view);
        if ((events & EVENT_EAT) && IS_APPLE(snake->target_cell)) {
            show_ground(nibbles, snake->spawned, view);
        }
    }
    if (nibbles->touched_count > 0) {
        show_touched(nibbles, view);
    }
    bool has_bonus_ticked = nibbles->bonus != OUTSIDE && nibbles->bonus_moves % MOVES_A_TICK == 0;
    if (has_bonus_ticked || events != 0) {
        show_ground(nibbles, nibbles->bonus, view);
    }
    bool is_news = nibbles->snake_count == 1
                       ? has_bonus_ticked || events != 0
                       : (events & (EVENT_POINT | EVENT_POWER | EVENT_CRASH)) != 0;
    if (is_news || (nibbles->has_stats_changed && !has_only_time_and_lead(nibbles, view))) {
        show_stats(nibbles, view);
    } else if (((events & EVENT_EAT) || nibbles->has_stats_changed) && LENGTH_COUNTS(nibbles)) {
        update_time_and_lead(nibbles, view);
    }
    if (events & EVENT_POINT) {
        show_message(nibbles, view);
    }
}

uint8_t nibbles_heading(const void *state, uint8_t seat) {
    return ARROW(((const Nibbles *)state)->snakes[seat].heading);
}
