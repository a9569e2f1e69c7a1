// # Setting up a level of a campaign
//
// A level of the adventure, or one that a player made, says in its file what it asks for. The
// levels of the second campaign are older than that, and go by their number.
#include "games/nibbles/modern.h"
#include "games/nibbles/nibbles.h"

enum { FIRST_LIVES = 3, MAX_PAR = 999 };
enum { DEFAULT_SPEED = 4, DEFAULT_LENGTH = 4, DEFAULT_GOAL = 10 };

const Level *nibbles_campaign_level(uint8_t number) {
    return &nibbles_levels[number - 1];
}

const Level *nibbles_adventure_level(uint8_t number) {
    return &nibbles_levels[CAMPAIGN_LEVELS + number - 1];
}

// ## By number
//
// Each level asks for more apples than the last, of a longer and faster snake.
static const uint8_t frames_at_level[CAMPAIGN_LEVELS] = {9, 8, 8, 7, 7, 6, 6, 6, 5, 5, 5, 4};
static const uint8_t par_at_level[CAMPAIGN_LEVELS] = {28, 30, 50, 30,  35, 45,
                                                      75, 42, 40, 105, 55, 58};

static Events begin_numbered_level(Nibbles *nibbles, uint8_t level) {
    nibbles->speed = DEFAULT_SPEED; // any but SPEED_RISING
    nibbles->frames_a_move = frames_at_level[level - 1];
    nibbles->first_length = (uint8_t)(3 + 2 * level);
    nibbles->first_apples = 1;
    nibbles->apples_to_go = (uint8_t)(6 + level);
    nibbles_build_level(nibbles, nibbles_campaign_level(level));
    return nibbles_first_round(nibbles);
}

Events nibbles_begin_level_v1(Nibbles *nibbles, uint8_t level) {
    nibbles->level = level;
    return begin_numbered_level(nibbles, level);
}

Events nibbles_start_campaign(void *state, const Setup *setup) {
    Nibbles *nibbles = state;
    uint8_t level = (uint8_t)setup->values[0];
    nibbles_prepare(nibbles, setup);
    nibbles->lives = FIRST_LIVES;
    if (nibbles->version == 1) {
        return nibbles_begin_level_v1(nibbles, level);
    }
    nibbles->seconds_left = par_at_level[level - 1];
    return begin_numbered_level(nibbles, level);
}

// ## By what the file says
//
// About the time that it takes to cross the field from corner to corner for every apple.
static uint16_t default_par(const Nibbles *nibbles) {
    uint16_t frames =
        (uint16_t)((nibbles->field.columns + nibbles->field.rows) * nibbles->frames_a_move);
    uint16_t seconds = frames / 64 + 1;
    return nibbles->apples_to_go < MAX_PAR / seconds ? (uint16_t)(nibbles->apples_to_go * seconds)
                                                     : MAX_PAR;
}

// A level that places apples, and says no more, is about eating those.
Events nibbles_start_adventure(void *state, const Setup *setup) {
    Nibbles *nibbles = state;
    const Level *level =
        setup->level != NULL ? setup->level : nibbles_adventure_level((uint8_t)setup->values[0]);
    uint8_t speed = level->speed != 0 ? level->speed : DEFAULT_SPEED;
    nibbles_prepare(nibbles, setup);
    nibbles_set_speed(nibbles, speed == LEVEL_SPEED_RISING ? SPEED_RISING : speed);
    nibbles_set_power_ups(nibbles, level->power_ups);
    nibbles->lives = FIRST_LIVES;
    nibbles->field.is_walled = level->walls == LEVEL_WALLS_ON;
    nibbles_build_level(nibbles, level);

    nibbles->first_length = level->length != 0 ? level->length : DEFAULT_LENGTH;
    bool says_apples = level->apples != LEVEL_APPLES_UNSAID && level->apples > 0;
    bool lacks_apples =
        nibbles->fixed_apples == 0 || (level->apples != 0 && level->goal > nibbles->fixed_apples);
    nibbles->first_apples = says_apples ? level->apples : lacks_apples;
    nibbles->apples_to_go = level->goal != 0             ? level->goal
                            : nibbles->first_apples == 0 ? nibbles->fixed_apples
                                                         : DEFAULT_GOAL;
    nibbles->seconds_left = level->par != 0 ? level->par : default_par(nibbles);
    return nibbles_first_round(nibbles);
}
