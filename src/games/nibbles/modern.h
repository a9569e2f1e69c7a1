// The state of modern Nibbles, which endless play, the campaign and the duel share.
#ifndef GAMES_NIBBLES_MODERN_H
#define GAMES_NIBBLES_MODERN_H

#include "games/nibbles/field.h"

typedef struct {
    Spot head, tail;
    Spot vacated;    // the cell that the tail left in the last move, or OUTSIDE
    Spot sown;       // where the apple went that replaced the last one eaten, or OUTSIDE
    uint16_t length; // in cells on the field
    uint16_t growth; // moves for which the tail stays, while a long snake comes out of its start
    uint8_t heading;
    bool has_crashed;
} Snake;

// What the last round came to. The step after it lays out the next round, and moves nothing.
enum { ROUND_GOES_ON, ROUND_NEW, ROUND_LOST, ROUND_CLEARED, ROUND_P1, ROUND_P2, ROUND_DRAWN };

typedef struct {
    Standing standing;
    Snake snakes[SIDES];
    uint8_t snake_count;
    uint8_t round;
    uint8_t frames_a_move;
    uint8_t bonus_moves; // how long the bonus fruit stays; 0 if there is none
    Random random;

    Spot newest_apple; // OUTSIDE if there was no room for it
    Spot bonus;        // where the bonus fruit is, or was until this move; else OUTSIDE
    uint16_t apples;   // on the field
    uint8_t apples_to_bonus;

    // How each round begins.
    Spot starts[SIDES];
    uint16_t first_length, first_apples;

    uint8_t level, lives, apples_to_go; // of the campaign; `level` counts from 1
    uint8_t draws;                      // of a duel

    Field field;
} Nibbles;

#define ROUND_IS_OVER(nibbles) ((nibbles)->round > ROUND_NEW)

// ## What the modes are made of
//
// Endless play and the duel are played on a field of the player's choice, from the same options.
enum { OPTION_SPEED, OPTION_WALLS, OPTION_WIDTH, OPTION_HEIGHT, OPTION_LENGTH, OPTION_APPLES };
enum { FIELD_OPTIONS = 6 };
extern const Option nibbles_endless_options[FIELD_OPTIONS], nibbles_duel_options[FIELD_OPTIONS];
const char *nibbles_settle(Setup *setup);
uint8_t nibbles_start(void *state, const Setup *setup);

void nibbles_build_level(Nibbles *nibbles, const Level *level);
uint8_t nibbles_begin_round(Nibbles *nibbles);
uint8_t nibbles_end_round(Nibbles *nibbles, uint8_t round);
uint8_t nibbles_end_game(Nibbles *nibbles, uint8_t result);
uint32_t nibbles_checksum(const void *state);

// One move. If a snake crashes, it is marked and nothing moves.
uint8_t nibbles_move_alone(Nibbles *nibbles, uint8_t pad);
uint8_t nibbles_move_both(Nibbles *nibbles, uint8_t pad1, uint8_t pad2);

void nibbles_show(const void *state, View *view);
void nibbles_show_step(const void *state, uint8_t events, View *view);
void nibbles_show_row(const void *state, uint8_t y, uint8_t *cells);
uint8_t nibbles_heading(const void *state, uint8_t side);
void nibbles_annotate(const void *state, char *marks);

// The computer player, which is chosen at link time: a cartridge has a cheaper one.
uint8_t nibbles_think(const void *state, Brain *brain);

#endif
