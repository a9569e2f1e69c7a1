// # The three modes of modern Nibbles
//
// They share the move in `move.c`, and differ in what a crash and an apple come to.
#include "games/nibbles/modern.h"
#include "games/nibbles/nibbles.h"

// ## Endless play
//
// One life. The game is won when the snake fills the field.
static uint8_t step_endless(void *state, uint8_t pad, uint8_t second_pad) {
    (void)second_pad;
    Nibbles *nibbles = state;
    nibbles->round = ROUND_GOES_ON;
    uint8_t events = nibbles_move_alone(nibbles, pad);
    if (events & EVENT_POINT) {
        return nibbles_end_game(nibbles, RESULT_LOST);
    }
    return nibbles->apples == 0 ? EVENT_EAT | nibbles_end_game(nibbles, RESULT_WON) : events;
}

const Mode nibbles_endless = {
    .name = "endless",
    .rules_version = 1,
    .sides = 1,
    .control = CONTROL_TURN,
    .takes_level = true,
    .record_label = "Score",
    .options = nibbles_endless_options,
    .option_count = FIELD_OPTIONS,
    .state_size = sizeof(Nibbles),
    .look = &nibbles_modern_look,
    .settle = nibbles_settle,
    .start = nibbles_start,
    .step = step_endless,
    .checksum = nibbles_checksum,
    .show = nibbles_show,
    .show_step = nibbles_show_step,
    .show_row = nibbles_show_row,
    .heading = nibbles_heading,
    .think = nibbles_think,
    .annotate = nibbles_annotate,
};

// ## The campaign
//
// Each level asks for more apples than the last, of a longer and faster snake. A crash costs a life
// but not the apples eaten so far, and every third level gives a life.
enum { FIRST_LIVES = 3, LEVELS_A_LIFE = 3, POINTS_A_LIFE_LEFT = 10 };

static const uint8_t frames_at_level[NIBBLES_LEVELS] = {9, 8, 8, 7, 7, 6, 6, 6, 5, 5, 5, 4};

static const Option campaign_options[] = {
    {.name = "level", .label = "Level", .least = 1, .most = NIBBLES_LEVELS, .usual = 1},
};

static uint8_t begin_level(Nibbles *nibbles, uint8_t level) {
    nibbles->level = level;
    nibbles->frames_a_move = frames_at_level[level - 1];
    nibbles->first_length = (uint8_t)(3 + 2 * level);
    nibbles->apples_to_go = (uint8_t)(6 + level);
    nibbles_build_level(nibbles, &nibbles_levels[level - 1]);
    return nibbles_begin_round(nibbles);
}

static uint8_t start_campaign(void *state, const Setup *setup) {
    Nibbles *nibbles = state;
    random_seed(&nibbles->random, setup->seed);
    nibbles->snake_count = 1;
    nibbles->first_apples = 1;
    nibbles->lives = FIRST_LIVES;
    return begin_level(nibbles, (uint8_t)setup->values[0]);
}

static uint8_t clear_level(Nibbles *nibbles) {
    if (nibbles->level == NIBBLES_LEVELS) {
        nibbles->standing.score[0] += (uint8_t)(nibbles->lives * POINTS_A_LIFE_LEFT);
        nibbles->standing.record = nibbles->standing.score[0];
        return nibbles_end_game(nibbles, RESULT_WON);
    }
    if (nibbles->level % (uint8_t)LEVELS_A_LIFE == 0) {
        nibbles->lives++;
    }
    return EVENT_BONUS | nibbles_end_round(nibbles, ROUND_CLEARED);
}

static uint8_t step_campaign(void *state, uint8_t pad, uint8_t second_pad) {
    (void)second_pad;
    Nibbles *nibbles = state;
    if (nibbles->round == ROUND_CLEARED) {
        return begin_level(nibbles, nibbles->level + 1);
    }
    if (nibbles->round == ROUND_LOST) {
        return nibbles_begin_round(nibbles);
    }
    nibbles->round = ROUND_GOES_ON;
    uint8_t events = nibbles_move_alone(nibbles, pad);
    if (events & EVENT_POINT) {
        return --nibbles->lives > 0 ? nibbles_end_round(nibbles, ROUND_LOST)
                                    : nibbles_end_game(nibbles, RESULT_LOST);
    }
    return (events & EVENT_EAT) && --nibbles->apples_to_go == 0 ? events | clear_level(nibbles)
                                                                : events;
}

const Mode nibbles_campaign = {
    .name = "campaign",
    .rules_version = 1,
    .sides = 1,
    .control = CONTROL_TURN,
    .record_label = "Score",
    .options = campaign_options,
    .option_count = sizeof campaign_options / sizeof *campaign_options,
    .state_size = sizeof(Nibbles),
    .look = &nibbles_modern_look,
    .start = start_campaign,
    .step = step_campaign,
    .checksum = nibbles_checksum,
    .show = nibbles_show,
    .show_step = nibbles_show_step,
    .show_row = nibbles_show_row,
    .heading = nibbles_heading,
    .think = nibbles_think,
    .annotate = nibbles_annotate,
};

// ## The duel
//
// The snake that is left wins the round. If both crash, or they fill the field between them, it is
// drawn; and a match that keeps being drawn is called a draw.
enum { ROUNDS_TO_WIN = 3, MOST_DRAWS = 10 };

static uint8_t decide_round(Nibbles *nibbles) {
    if (nibbles->snakes[0].has_crashed == nibbles->snakes[1].has_crashed) {
        return ++nibbles->draws < MOST_DRAWS ? nibbles_end_round(nibbles, ROUND_DRAWN)
                                             : nibbles_end_game(nibbles, RESULT_DRAW);
    }
    uint8_t winner = nibbles->snakes[0].has_crashed ? 1 : 0;
    return ++nibbles->standing.score[winner] < ROUNDS_TO_WIN
               ? nibbles_end_round(nibbles, ROUND_P1 + winner)
               : nibbles_end_game(nibbles, RESULT_P1 + winner);
}

static uint8_t step_duel(void *state, uint8_t pad1, uint8_t pad2) {
    Nibbles *nibbles = state;
    if (ROUND_IS_OVER(nibbles)) {
        return nibbles_begin_round(nibbles);
    }
    nibbles->round = ROUND_GOES_ON;
    uint8_t events = nibbles_move_both(nibbles, pad1, pad2);
    return (events & EVENT_POINT) || nibbles->apples == 0 ? events | decide_round(nibbles) : events;
}

const Mode nibbles_duel = {
    .name = "duel",
    .rules_version = 1,
    .sides = 2,
    .control = CONTROL_TURN,
    .takes_level = true,
    .options = nibbles_duel_options,
    .option_count = FIELD_OPTIONS,
    .state_size = sizeof(Nibbles),
    .look = &nibbles_modern_look,
    .settle = nibbles_settle,
    .start = nibbles_start,
    .step = step_duel,
    .checksum = nibbles_checksum,
    .show = nibbles_show,
    .show_step = nibbles_show_step,
    .show_row = nibbles_show_row,
    .heading = nibbles_heading,
    .think = nibbles_think,
    .annotate = nibbles_annotate,
};
