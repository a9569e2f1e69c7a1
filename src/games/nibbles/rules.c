// # The rules of modern Nibbles
//
// The modes share the move in `move.c`, and differ in what a crash and an apple come to. Version 2
// adds time: a clock, hurrying, and power-ups that wear off. In version 3 of the duel, length
// counts. Version 1's steps are at the end.
#include "games/nibbles/modern.h"
#include "games/nibbles/nibbles.h"

enum { FEWEST_FRAMES = 2, WARNING_SECONDS = 5 };
enum { POINTS_A_LIFE_LEFT = 10, MAX_DRAWS = 10, LEVELS_A_LIFE = 3 };

// More than any field has cells.
enum { ENDLESS_GROWTH = 0x4000 };

// ## Time
//
// The clock counts the frames for which each move was shown. It stands still between rounds.
static Events run_clock(Nibbles *nibbles) {
    if (nibbles->seconds_left == 0) {
        return 0;
    }
    nibbles->clock_frames += nibbles->standing.frames;
    if (nibbles->clock_frames < FRAMES_A_SECOND) {
        return 0;
    }
    nibbles->clock_frames -= FRAMES_A_SECOND;
    nibbles->has_stats_changed = true;
    return --nibbles->seconds_left <= WARNING_SECONDS ? EVENT_TICK : 0;
}

static void count_down(Nibbles *nibbles, uint8_t *moves) {
    if (--*moves % MOVES_A_TICK == 0) {
        nibbles->has_stats_changed = true;
    }
}

static void begin_move(Nibbles *nibbles) {
    nibbles->round = ROUND_GOES_ON;
    nibbles->touched_count = 0;
    nibbles->has_stats_changed = false;
    if (nibbles->apples < nibbles->first_apples) {
        nibbles_restock(nibbles);
    }
}

// A shrinking snake loses a second cell in each move. Only a wreck may lose its head.
static void shed_cell(Nibbles *nibbles, Snake *snake) {
    snake->shrinkage--;
    if (snake->length > (snake->has_crashed ? 0 : 1)) {
        nibbles_touch(nibbles, snake->vacated);
        nibbles_drop_tail(&nibbles->field, snake);
        nibbles->has_stats_changed = true;
    }
}

static Events wear_off(Nibbles *nibbles, Snake *snake) {
    if (snake->ghost_moves > 0) {
        count_down(nibbles, &snake->ghost_moves);
    }
    if (snake->shrinkage > 0) {
        shed_cell(nibbles, snake);
    }
    return snake->has_jumped ? EVENT_WARP : 0;
}

static void set_pace(Nibbles *nibbles, bool hurries) {
    uint8_t frames = nibbles->frames_a_move;
    if (nibbles->slow_moves > 0) {
        count_down(nibbles, &nibbles->slow_moves);
        frames += SLOW_EXTRA_FRAMES(frames);
    }
    if (hurries && frames > FEWEST_FRAMES) {
        frames = (uint8_t)(frames + 1) / 2;
    }
    nibbles->standing.frames = frames;
}

// ## Alone
//
// A crash costs a life, but not the apples eaten so far.
static Events lose_life(Nibbles *nibbles) {
    nibbles->lost_a_life = true;
    return --nibbles->lives > 0 ? nibbles_end_round(nibbles, ROUND_LOST)
                                : nibbles_end_game(nibbles, RESULT_LOST);
}

// One star for clearing the level, one for never crashing, and one for having time left.
static Events clear_level(Nibbles *nibbles) {
    nibbles->standing.stars = (uint8_t)(1 + !nibbles->lost_a_life + (nibbles->seconds_left > 0));
    nibbles->apples_to_go = 0;
    nibbles_add_points(nibbles, (uint8_t)(nibbles->lives * POINTS_A_LIFE_LEFT));
    nibbles_add_points(nibbles, nibbles->seconds_left);
    return EVENT_BONUS | nibbles_end_game(nibbles, RESULT_WON);
}

void nibbles_explain(const void *state, Account *account) {
    const Nibbles *nibbles = state;
    bool is_cleared = nibbles->standing.stars > 0;
    account->star_labels[0] = "Level cleared";
    account->has_star[0] = is_cleared;
    account->star_labels[1] = "No crash";
    account->has_star[1] = is_cleared && !nibbles->lost_a_life;
    account->star_labels[2] = "In star time";
    account->has_star[2] = is_cleared && nibbles->seconds_left > 0;
    if (is_cleared) {
        uint16_t *parts = account->parts;
        account->part_labels[0] = "Food";
        account->part_labels[1] = "Lives x 10";
        account->part_labels[2] = "Seconds left";
        parts[1] = (uint8_t)(nibbles->lives * POINTS_A_LIFE_LEFT);
        parts[2] = nibbles->seconds_left;
        parts[0] = (uint16_t)(nibbles->standing.record - parts[1] - parts[2]);
    }
}

// A level is cleared at its goal. With or without one, the game is won when no apple is left.
static Events count_apple(Nibbles *nibbles) {
    bool is_bare = nibbles->apples == 0 && nibbles->fixed_apples == 0;
    if (nibbles->apples_to_go == 0) {
        return is_bare ? nibbles_end_game(nibbles, RESULT_WON) : 0;
    }
    return --nibbles->apples_to_go == 0 || is_bare ? clear_level(nibbles) : 0;
}

HOT Events nibbles_step_alone(void *state, const uint8_t *pads) {
    Nibbles *nibbles = state;
    if (nibbles->round == ROUND_LOST) {
        return nibbles_next_round(nibbles);
    }
    begin_move(nibbles);
    nibbles->snakes[0].has_jumped = false;
    Events events = nibbles_move_alone(nibbles, pads[0]);
    if (events & EVENT_POINT) {
        return EVENT_CRASH | lose_life(nibbles);
    }
    events |= run_clock(nibbles) | wear_off(nibbles, nibbles->snakes);
    set_pace(nibbles, (pads[0] & PAD_A) != 0);
    return events & EVENT_EAT ? events | count_apple(nibbles) : events;
}

// ## The duel
//
// A round that goes to NO_SEAT is drawn, and a match that keeps being drawn is called a draw.
static Events award_round(Nibbles *nibbles, uint8_t winner) {
    static const uint8_t round_won_by[] = {ROUND_P1, ROUND_P2, ROUND_P3, ROUND_P4};
    if (winner == NO_SEAT) {
        return ++nibbles->draws < MAX_DRAWS ? nibbles_end_round(nibbles, ROUND_DRAWN)
                                            : nibbles_end_game(nibbles, RESULT_DRAW);
    }
    return ++nibbles->standing.score[winner] < ROUNDS_TO_WIN
               ? nibbles_end_round(nibbles, round_won_by[winner])
               : nibbles_end_game(nibbles, result_for_winner(winner));
}

// The last snake alive wins. If the last ones crash together, nobody does.
static Events decide_round(Nibbles *nibbles) {
    uint8_t survivors = 0;
    uint8_t winner = 0;
    FOR_EACH_SNAKE(snake, nibbles) {
        if (!snake->has_crashed) {
            survivors++;
            winner = SEAT_OF(snake);
        }
    }
    return award_round(nibbles, survivors == 1 ? winner : NO_SEAT);
}

HOT uint8_t nibbles_find_lead(const Nibbles *nibbles, uint16_t *margin) {
    uint16_t longest = 0;
    uint16_t second = 0;
    uint8_t seat = NO_SEAT;
    FOR_EACH_SNAKE(snake, nibbles) {
        uint16_t size = snake->has_crashed ? 0 : SIZE_OF(snake);
        if (size > longest) {
            second = longest;
            longest = size;
            seat = SEAT_OF(snake);
        } else if (size > second) {
            second = size;
        }
    }
    *margin = longest - second;
    return longest > second ? seat : NO_SEAT;
}

// The longest snake wins. In version 2 it is sudden death: the tails stop, so the field fills up.
static Events run_out_of_time(Nibbles *nibbles) {
    if (LENGTH_COUNTS(nibbles)) {
        uint16_t margin;
        return award_round(nibbles, nibbles_find_lead(nibbles, &margin));
    }
    FOR_EACH_SNAKE(snake, nibbles) {
        if (!snake->has_crashed) {
            snake->growth = ENDLESS_GROWTH;
        }
    }
    return 0;
}

HOT Events nibbles_step_duel(void *state, const uint8_t *pads) {
    Nibbles *nibbles = state;
    if (ROUND_IS_OVER(nibbles)) {
        return nibbles_next_round(nibbles);
    }
    begin_move(nibbles);
    FOR_EACH_SNAKE(snake, nibbles) {
        snake->has_jumped = false;
    }
    Events events = nibbles_move_all(nibbles, pads);
    if (events & EVENT_POINT) {
        return EVENT_CRASH | decide_round(nibbles);
    }
    events |= run_clock(nibbles);
    FOR_EACH_SNAKE(snake, nibbles) {
        events |= wear_off(nibbles, snake);
    }
    set_pace(nibbles, false);
    return nibbles->seconds_left > 0 ? events : events | run_out_of_time(nibbles);
}

// ## Version 1
//
// Endless play has one life, and is won when the snake fills the field.
Events nibbles_step_endless_v1(void *state, const uint8_t *pads) {
    Nibbles *nibbles = state;
    nibbles->round = ROUND_GOES_ON;
    Events events = nibbles_move_alone(nibbles, pads[0]);
    if (events == 0) {
        return 0;
    }
    if (events & EVENT_POINT) {
        return nibbles_end_game(nibbles, RESULT_LOST);
    }
    return nibbles->apples == 0 ? EVENT_EAT | nibbles_end_game(nibbles, RESULT_WON) : events;
}

// The campaign is one match that runs through all of its levels. Every third one gives a life.
static Events clear_level_v1(Nibbles *nibbles) {
    if (nibbles->level == CAMPAIGN_LEVELS) {
        nibbles_add_points(nibbles, (uint8_t)(nibbles->lives * POINTS_A_LIFE_LEFT));
        return nibbles_end_game(nibbles, RESULT_WON);
    }
    if (nibbles->level % (uint8_t)LEVELS_A_LIFE == 0) {
        nibbles->lives++;
    }
    return EVENT_BONUS | nibbles_end_round(nibbles, ROUND_CLEARED);
}

Events nibbles_step_campaign_v1(void *state, const uint8_t *pads) {
    Nibbles *nibbles = state;
    if (nibbles->round == ROUND_CLEARED) {
        return nibbles_begin_level_v1(nibbles, nibbles->level + 1);
    }
    if (nibbles->round == ROUND_LOST) {
        return nibbles_next_round(nibbles);
    }
    nibbles->round = ROUND_GOES_ON;
    Events events = nibbles_move_alone(nibbles, pads[0]);
    if (events & EVENT_POINT) {
        return lose_life(nibbles);
    }
    return (events & EVENT_EAT) && --nibbles->apples_to_go == 0 ? events | clear_level_v1(nibbles)
                                                                : events;
}

// A duel's round has no clock, and is drawn if the snakes fill the field between them.
Events nibbles_step_duel_v1(void *state, const uint8_t *pads) {
    Nibbles *nibbles = state;
    if (ROUND_IS_OVER(nibbles)) {
        return nibbles_next_round(nibbles);
    }
    nibbles->round = ROUND_GOES_ON;
    Events events = nibbles_move_all(nibbles, pads);
    return (events & EVENT_POINT) || nibbles->apples == 0 ? events | decide_round(nibbles) : events;
}
