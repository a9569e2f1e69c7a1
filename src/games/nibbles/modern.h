// # The state of modern Nibbles
//
// Every mode but the classic one has this state, in every version of the rules. Version 1 leaves
// what it does not know at zero. Read `field.h` first, then `move.c` and `rules.c`.
#ifndef GAMES_NIBBLES_MODERN_H
#define GAMES_NIBBLES_MODERN_H

#include "games/nibbles/field_inline.h"

// ## A snake
//
// Where its head went through a warp or an obstacle, the next cell of the body is no neighbour. So
// the snake remembers each such jump until its tail has made it too.
typedef struct {
    CellIndex from, to;
} Jump;
enum { MAX_JUMPS = 32 };

// A snake that crashed in an earlier move aims at a cell that no head can want.
enum { NO_AIM = OUTSIDE + 1 };

typedef struct {
    CellIndex head, tail;
    uint16_t length; // in cells on the field
    uint16_t growth; // moves for which the tail stays where it is
    uint8_t heading;
    uint8_t mark; // CELL_SNAKE and its seat
    bool has_crashed;

    // The last move, or the one being made.
    uint8_t target_cell; // what the cell held that the head aimed at
    CellIndex aim;       // that cell
    CellIndex neck;      // where the head was before
    CellIndex vacated;   // the cell that the tail left, or OUTSIDE
    CellIndex spawned;   // where the apple went that replaced the last one eaten, or OUTSIDE
    bool has_jumped;

    uint8_t shrinkage;   // cells that it has yet to lose, one a move
    uint8_t ghost_moves; // for how long it passes through obstacles
    bool has_shield;     // a spare life among rivals: it passes through the next obstacle
    uint8_t jump_count;
    Jump jumps[MAX_JUMPS]; // the oldest first
} Snake;

typedef struct {
    CellIndex index;
    uint8_t heading;
} Start;

// ## What a level places
//
// A state holds no pointer to its level, so it keeps its own list of these.
typedef struct {
    uint8_t cell; // CELL_FREE ends the list
    CellIndex index;
    uint16_t link; // where a warp leads, or OUTSIDE for anywhere; the number of a key or a door
} Object;

// A cartridge plays only the built-in levels, and a test checks that they fit.
enum { CARTRIDGE_OBJECTS = 48, LEVEL_OBJECTS = LEVEL_MAX_ITEMS + LEVEL_MAX_WARP_CELLS };
enum { MAX_OBJECTS = HAS_PACKED_ROWS ? LEVEL_OBJECTS : CARTRIDGE_OBJECTS };

// ## The game
//
// What the last round came to. The step after it lays out the next round, and moves nothing.
enum { ROUND_GOES_ON, ROUND_NEW, ROUND_LOST, ROUND_CLEARED, ROUND_P1, ROUND_P2, ROUND_DRAWN };
enum { ROUND_P3 = ROUND_DRAWN + 1, ROUND_P4 }; // last, since checksums cover these numbers
#define ROUND_IS_OVER(nibbles) ((nibbles)->round > ROUND_NEW)

enum { SPEED_RISING = 0, ROUNDS_TO_WIN = 3, MAX_TOUCHED = 8 };

// From this version of the duel on, the longer snake has the upper hand.
#define LENGTH_COUNTS(nibbles) ((nibbles)->version >= 3)

// What lasts a number of moves is shown as a clock, which goes down by one in this many.
enum { MOVES_A_TICK = 8, FRAMES_A_SECOND = 60 };

// How much longer a move takes while the game is slowed.
#define SLOW_EXTRA_FRAMES(frames) ((uint8_t)((frames) / 2 + 1))

typedef struct {
    Standing standing;
    uint8_t version;
    uint8_t snake_count;
    uint8_t round;
    uint8_t lives;
    Random random;

    // Pace and time.
    uint8_t speed; // as chosen: 1 to 9, or SPEED_RISING
    uint8_t frames_a_move;
    uint8_t apples_since_speed_up;
    uint8_t slow_moves;
    uint8_t clock_frames;  // since the clock last went down
    uint16_t seconds_left; // for the third star, or of a duel's round

    // Food.
    uint16_t apples;        // on the field, of those that fall at random
    uint8_t fixed_apples;   // on the field, of those that the level placed
    uint16_t apples_to_go;  // to clear the level; 0 if there is no goal
    CellIndex newest_apple; // OUTSIDE if there was no room for it
    CellIndex bonus;        // where the bonus is, or was until this move; else OUTSIDE
    uint8_t bonus_moves;    // how long it stays; 0 if there is none
    uint8_t apples_since_bonus;
    uint8_t apples_a_bonus; // 0 if no bonus turns up
    uint8_t power_ups;      // those that may be the bonus, as in a Level
    bool is_fruit_next;     // alone, bonus fruit and power-ups take turns

    // How each round begins.
    Start starts[MAX_SEATS];
    bool rotates_starts;
    uint8_t first_start; // the one that seat 0 has in this round
    uint16_t first_length, first_apples;

    uint8_t level;    // of version 1's campaign, from 1
    uint8_t draws;    // of a duel
    bool lost_a_life; // which costs a star

    // Cells that the last step changed away from the snakes' ends, for the view. A count above
    // MAX_TOUCHED means too many to list.
    uint8_t touched_count;
    CellIndex touched[MAX_TOUCHED];
    bool has_stats_changed; // though the step reported no event

    Snake snakes[MAX_SEATS];
    uint16_t object_count;
#if HAS_PACKED_ROWS
    Field field;
    Object room_for_objects[MAX_OBJECTS + 1]; // they begin where the field's cells end
#else
    Object objects[MAX_OBJECTS + 1]; // a cartridge's saves hold this layout
    Field field;
#endif
} Nibbles;

#if HAS_PACKED_ROWS
static inline size_t offset_of_objects(size_t columns, size_t rows) {
    return (offsetof(Nibbles, field.cells) + columns * rows + SPARE_CELLS + 1) / 2 * 2;
}
#define OBJECTS(nibbles)                                                                           \
    ((Object *)((uint8_t *)(nibbles) +                                                             \
                offset_of_objects((nibbles)->field.columns, (nibbles)->field.rows)))
uint16_t nibbles_state_size(const Setup *setup);
#else
#define OBJECTS(nibbles) ((nibbles)->objects)
#define nibbles_state_size NULL
#endif

#define FOR_EACH_SNAKE(snake, nibbles)                                                             \
    for (Snake * (snake) = (Snake *)(nibbles)->snakes, *end_ = (snake) + (nibbles)->snake_count;   \
         (snake) != end_; (snake)++)
#define SEAT_OF(snake) ((uint8_t)(((snake)->mark & CELL_SEAT) >> SEAT_SHIFT))
#define SIZE_OF(snake) ((uint16_t)((snake)->length + (snake)->growth))

// Whether a snake would survive if its head met the other's.
#define WINS_HEAD_ON(nibbles, snake, other)                                                        \
    (LENGTH_COUNTS(nibbles) && SIZE_OF(snake) > SIZE_OF(other))

// ## Moving: `move.c`
//
// One move of every snake. A crash is marked and reported as EVENT_POINT if it ends the round, and
// then nothing moves.
Events nibbles_move_alone(Nibbles *nibbles, uint8_t pad);
Events nibbles_move_all(Nibbles *nibbles, const uint8_t *pads);

// Takes one cell off a snake's end.
void nibbles_drop_tail(Field *field, Snake *snake);

// The cell of a body that comes after this one, towards the head.
CellIndex nibbles_along_body(const Field *field, const Snake *snake, CellIndex index);

// ## Warps and passing through: `jumps.c`
//
// Aims a snake beyond the solid cell ahead of it, if it can get there.
void nibbles_try_jump(Nibbles *nibbles, Snake *snake);

// Where a head that enters a warp comes out, or OUTSIDE if chance decides.
CellIndex nibbles_warp_exit(const Nibbles *nibbles, CellIndex warp, uint8_t heading);

// ## Eating: `food.c`
//
// A snake eats its `target_cell`. To touch a cell is to list it for the view.
Events nibbles_eat(Nibbles *nibbles, Snake *snake);
void nibbles_restock(Nibbles *nibbles);
void nibbles_age_bonus(Nibbles *nibbles);
void nibbles_add_points(Nibbles *nibbles, uint16_t points);
void nibbles_touch(Nibbles *nibbles, CellIndex index);

// ## Levels: `objects.c`
void nibbles_read_walls(Field *field, const Level *level);
void nibbles_read_features(Nibbles *nibbles, const Level *level);
void nibbles_place_objects(Nibbles *nibbles);
const Object *nibbles_object_at(const Nibbles *nibbles, CellIndex index);

// ## Rounds: `round.c` and `rules.c`
//
// The first round needs a field that is ready for play. Later ones sweep it themselves.
Events nibbles_first_round(Nibbles *nibbles);
Events nibbles_next_round(Nibbles *nibbles);
Events nibbles_end_round(Nibbles *nibbles, uint8_t round);
Events nibbles_end_game(Nibbles *nibbles, uint8_t result);

// The longest living snake, or NO_SEAT if two are level, and how many cells longer it is.
uint8_t nibbles_find_lead(const Nibbles *nibbles, uint16_t *margin);

Events nibbles_step_endless_v1(void *state, const uint8_t *pads);
Events nibbles_step_campaign_v1(void *state, const uint8_t *pads);
Events nibbles_step_duel_v1(void *state, const uint8_t *pads);
Events nibbles_step_alone(void *state, const uint8_t *pads);
Events nibbles_step_duel(void *state, const uint8_t *pads);
void nibbles_explain(const void *state, Account *account);
uint32_t nibbles_checksum(const void *state);

// ## Setting up: `setup.c`, `campaign.c` and `daily.c`
//
// Endless play and the duel have these options. Version 1 lacks the last.
enum {
    OPTION_SPEED,
    OPTION_WALLS,
    OPTION_WIDTH,
    OPTION_HEIGHT,
    OPTION_LENGTH,
    OPTION_APPLES,
    OPTION_POWER_UPS,
};
enum { SMALL_COLUMNS = 20, SMALL_ROWS = 17, DAILY_WARPS = 2 };
enum { ALL_POWER_UPS = LEVEL_SHRINK | LEVEL_SLOW | LEVEL_GHOST | LEVEL_LIFE };

void nibbles_prepare(Nibbles *nibbles, const Setup *setup);
void nibbles_set_speed(Nibbles *nibbles, uint8_t speed);
void nibbles_set_power_ups(Nibbles *nibbles, uint8_t power_ups);
void nibbles_build_level(Nibbles *nibbles, const Level *level);

const char *nibbles_validate(Setup *setup);
Events nibbles_start(void *state, const Setup *setup);

const Level *nibbles_campaign_level(uint8_t number);
const Level *nibbles_adventure_level(uint8_t number);
Events nibbles_begin_level_v1(Nibbles *nibbles, uint8_t level);
Events nibbles_start_campaign(void *state, const Setup *setup);
Events nibbles_start_adventure(void *state, const Setup *setup);

enum { OPTION_YEAR, OPTION_MONTH, OPTION_DAY };
const char *nibbles_validate_daily(Setup *setup);
Events nibbles_start_daily(void *state, const Setup *setup);

// ## Showing: `show.c` and `places.c`
extern const uint8_t nibbles_kind_of_cell[CELL_NO_SPAWN]; // of any but a snake's
void nibbles_show(const void *state, View *view);
void nibbles_show_step(const void *state, Events events, View *view);
void nibbles_show_row(const void *state, uint8_t y, uint8_t *kinds);
void nibbles_show_effects(const void *state, Events events, View *view);
bool nibbles_locate(const void *state, uint8_t thing, Point *point);
uint8_t nibbles_heading(const void *state, uint8_t seat);
void nibbles_annotate(const void *state, char *marks);

// The computer player, which is chosen at link time: a cartridge has a cheaper one.
enum { RIVAL_MEMORY = 8 }; // the bytes of its memory that it uses in a duel
uint8_t nibbles_policy(const void *state, AiState *ai);

#endif
