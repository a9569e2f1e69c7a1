// # Classic Nibbles
//
// The rules of nibbles.S, picture for picture, with every quirk: recordings of the original are
// tests of this file.
//
// The original keeps an age in each cell and adds one to all 2,400 of them at every tick, which is
// more than a Game Boy can do in a frame. We get the same pictures by remembering the head's moves,
// for the tail to repeat.
#include "games/nibbles/classic.h"

#include "base/checksum.h"
#include "games/nibbles/direction.h"
#include "games/nibbles/nibbles.h"

enum {
    FRAMES_A_TICK = 15,     // a quarter of a second
    GAME_OVER_FRAMES = 180, // three seconds
    MAX_COUNT = CLASSIC_COLUMNS * CLASSIC_ROWS - 1,
};

enum { OPTION_LENGTH, OPTION_APPLES };
static const Option options[] = {
    [OPTION_LENGTH] =
        {.name = "length", .label = "Length", .min = 1, .max = MAX_COUNT, .default_value = 5},
    [OPTION_APPLES] =
        {.name = "apples", .label = "Apples", .min = 1, .max = MAX_COUNT, .default_value = 1},
};

_Static_assert(sizeof(ClassicNibbles) <= STATE_CAPACITY, "classic Nibbles must fit a GameState");

#define CELL(nibbles, place) ((nibbles)->cells[(place).y][(place).x])

// ## Apples
//
// The C standard's sample `rand`.
static uint16_t next_random(ClassicNibbles *nibbles) {
    nibbles->random = nibbles->random * UINT32_C(1103515245) + 12345;
    return (uint16_t)(nibbles->random >> 16) & 0x7FFF;
}

// An apple lands on whatever is there: on the body, on another apple, or under the head.
static void place_apple(ClassicNibbles *nibbles) {
    nibbles->new_apple.y = (uint8_t)(next_random(nibbles) % CLASSIC_ROWS);
    nibbles->new_apple.x = (uint8_t)(next_random(nibbles) % CLASSIC_COLUMNS);
    CELL(nibbles, nibbles->new_apple) |= CLASSIC_HAS_APPLE;
}

static void set_length(ClassicNibbles *nibbles, uint16_t length) {
    nibbles->standing.score[0] = length;
    nibbles->standing.record = length;
}

// The snake grows out of nothing: even its starting cell is not marked.
static Events start(void *state, const Setup *setup) {
    ClassicNibbles *nibbles = state;
    nibbles->standing.frames = FRAMES_A_TICK;
    nibbles->random = setup->seed;
    nibbles->head.x = nibbles->tail.x = CLASSIC_COLUMNS / 2;
    nibbles->head.y = nibbles->tail.y = CLASSIC_ROWS / 2;
    nibbles->heading = RIGHT;
    set_length(nibbles, setup->values[OPTION_LENGTH]);
    for (uint16_t left = setup->values[OPTION_APPLES]; left > 0; left--) {
        place_apple(nibbles);
    }
    return 0;
}

// ## The body
static void move_place(Place *place, uint8_t direction) {
    switch (direction) {
    case RIGHT:
        place->x = place->x == CLASSIC_COLUMNS - 1 ? 0 : place->x + 1;
        break;
    case LEFT:
        place->x = place->x == 0 ? CLASSIC_COLUMNS - 1 : place->x - 1;
        break;
    case UP:
        place->y = place->y == 0 ? CLASSIC_ROWS - 1 : place->y - 1;
        break;
    default:
        place->y = place->y == CLASSIC_ROWS - 1 ? 0 : place->y + 1;
    }
}

static uint16_t ring_index(const ClassicNibbles *nibbles, uint16_t after_oldest) {
    uint16_t index = nibbles->oldest_move + after_oldest;
    return index < CLASSIC_LONGEST ? index : index - CLASSIC_LONGEST;
}

static uint8_t recall_move(const ClassicNibbles *nibbles, uint16_t index) {
    return (nibbles->moves[index / 4] >> (uint8_t)(index % 4 * 2)) & 3;
}

void classic_along_body(const ClassicNibbles *nibbles, uint16_t index, Place *place) {
    move_place(place, recall_move(nibbles, ring_index(nibbles, index)));
}

static void remember_move(ClassicNibbles *nibbles) {
    uint16_t index = ring_index(nibbles, nibbles->body++);
    uint8_t difference = recall_move(nibbles, index) ^ nibbles->heading;
    nibbles->moves[index / 4] ^= (uint8_t)(difference << (uint8_t)(index % 4 * 2));
}

static void drop_oldest_cell(ClassicNibbles *nibbles) {
    move_place(&nibbles->tail, recall_move(nibbles, nibbles->oldest_move));
    CELL(nibbles, nibbles->tail)--;
    nibbles->oldest_move = ring_index(nibbles, 1);
    nibbles->body--;
}

// ## One tick
static Events end_game(ClassicNibbles *nibbles, uint8_t result) {
    nibbles->standing.result = result;
    nibbles->standing.frames = GAME_OVER_FRAMES;
    return EVENT_POINT | EVENT_OVER;
}

// Any arrow sets the heading, even the one that leads back into the neck.
static Events step(void *state, const uint8_t *pads) {
    ClassicNibbles *nibbles = state;
    uint8_t direction = direction_of_arrows[pads[0] & PAD_ARROWS];
    if (direction != DIRECTIONS) {
        nibbles->heading = direction;
    }
    move_place(&nibbles->head, nibbles->heading);

    uint8_t *cell = &CELL(nibbles, nibbles->head);
    uint16_t length = nibbles->standing.score[0];
    Events events = 0;
    if (*cell & CLASSIC_HAS_APPLE) {
        place_apple(nibbles);
        set_length(nibbles, ++length);
        events = EVENT_EAT;
    } else {
        if (nibbles->body == length) {
            drop_oldest_cell(nibbles);
        }
        if (*cell != 0) {
            return end_game(nibbles, RESULT_LOST);
        }
    }

    // This wipes out a new apple that fell right here, and then there is one apple fewer for good.
    *cell = (*cell & CLASSIC_VISITS) + 1;
    remember_move(nibbles);
    return length == CLASSIC_LONGEST ? events | end_game(nibbles, RESULT_WON) : events;
}

static uint32_t checksum(const void *state) {
    const ClassicNibbles *nibbles = state;
    const uint16_t words[] = {nibbles->standing.score[0],
                              (uint16_t)nibbles->random,
                              (uint16_t)(nibbles->random >> 16),
                              nibbles->head.x,
                              nibbles->head.y,
                              nibbles->tail.x,
                              nibbles->tail.y,
                              nibbles->heading,
                              nibbles->body};
    uint32_t sum = checksum_words(CHECKSUM_START, words, COUNT_OF(words));
    return checksum_bytes(sum, (const uint8_t *)nibbles->cells, sizeof nibbles->cells);
}

// ## How it looks
//
// SDCC keeps a loop in registers only if it is this plain.
static void show_cells(const uint8_t *cell, uint8_t *kind, uint8_t left) {
    do {
        if (*cell == 0) {
            *kind = KIND_EMPTY;
        } else if (*cell & CLASSIC_HAS_APPLE) {
            *kind = KIND_FRUIT;
        } else {
            *kind = KIND_BLOCK;
        }
        cell++;
        kind++;
    } while (--left > 0);
}

static void show_row(const void *state, uint8_t y, uint8_t *kinds) {
    show_cells(((const ClassicNibbles *)state)->cells[y], kinds, CLASSIC_COLUMNS);
}

static void show_cell(const ClassicNibbles *nibbles, const Place *place, View *view) {
    uint8_t kind;
    show_cells(&CELL(nibbles, *place), &kind, 1);
    view_change_cell(view, place->x, place->y, kind);
}

static void show_score(const Standing *standing, View *view) {
    view_clear_stats(view);
    view_add_stat(view, STAT_SCORE, 0, standing->score[0]);
    if (standing->result != RESULT_UNFINISHED) {
        text_set(&view->message, "Game over! Score: ");
        text_add_number(&view->message, standing->score[0]);
        view->changed |= CHANGED_LINES;
    }
}

static void show(const void *state, View *view) {
    view->columns = CLASSIC_COLUMNS;
    view->rows = CLASSIC_ROWS;
    view->edge = EDGE_WRAPS;
    show_score(state, view);
}

static void show_step(const void *state, Events events, View *view) {
    const ClassicNibbles *nibbles = state;
    show_cell(nibbles, events & EVENT_EAT ? &nibbles->new_apple : &nibbles->tail, view);
    show_cell(nibbles, &nibbles->head, view);
    if (events != 0) {
        show_score(&nibbles->standing, view);
    }
}

// An apple that falls under the head is lost for good. Then an older one must do, if there is one.
static bool find_apple(const ClassicNibbles *nibbles, Place *place) {
    *place = nibbles->new_apple;
    if (CELL(nibbles, *place) & CLASSIC_HAS_APPLE) {
        return true;
    }
    for (place->y = 0; place->y < CLASSIC_ROWS; place->y++) {
        for (place->x = 0; place->x < CLASSIC_COLUMNS; place->x++) {
            if (CELL(nibbles, *place) & CLASSIC_HAS_APPLE) {
                return true;
            }
        }
    }
    return false;
}

static bool locate(const void *state, uint8_t thing, Point *point) {
    const ClassicNibbles *nibbles = state;
    Place place;
    place = nibbles->head;
    bool is_there = thing == LOCATE_TARGET ? find_apple(nibbles, &place) : thing == 0;
    point->x = place.x;
    point->y = place.y;
    return is_there;
}

static uint8_t heading(const void *state, uint8_t seat) {
    (void)seat;
    return ARROW(((const ClassicNibbles *)state)->heading);
}

// The last digit of the age that the original would hold in each cell of the snake. A fatal tick
// ages the body but marks no new head.
static void annotate(const void *state, char *marks) {
    const ClassicNibbles *nibbles = state;
    uint16_t oldest_age =
        nibbles->standing.result == RESULT_LOST ? nibbles->body : nibbles->body - 1;
    Place place;
    place = nibbles->tail;
    for (uint16_t i = 0; i < nibbles->body; i++) {
        classic_along_body(nibbles, i, &place);
        if (!(CELL(nibbles, place) & CLASSIC_HAS_APPLE)) {
            marks[place.y * CLASSIC_COLUMNS + place.x] =
                (char)('0' + (uint16_t)(oldest_age - i) % 10);
        }
    }
}

const Mode nibbles_classic = {
    .name = "classic",
    .rules_version = 1,
    .summary = "The original, with all of its quirks.",
    .min_seats = 1,
    .max_seats = 1,
    .control = CONTROL_ANY_TURN,
    .buttons = PAD_ARROWS,
    .record_label = "Score",
    .options = options,
    .option_count = COUNT_WITHIN(options, MAX_OPTIONS),
    .state_size = sizeof(ClassicNibbles),
    .look = &nibbles_classic_look,
    .start = start,
    .step = step,
    .checksum = checksum,
    .show = show,
    .show_step = show_step,
    .show_row = show_row,
    .locate = locate,
    .heading = heading,
    .annotate = annotate,
};
