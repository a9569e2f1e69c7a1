// What an arena is asked to play, and what comes of each game.
#ifndef POSIX_ARENA_TOURNAMENT_H
#define POSIX_ARENA_TOURNAMENT_H

#include "posix/arena/sprt.h"
#include "posix/command.h"

enum { MAX_ENTRANTS = 16 };

typedef struct {
    char name[MESSAGE_CAPACITY / 2]; // safe to print
    const char *word;                // as it was typed, less any name
    bool is_named;
    uint8_t player;
} Entrant;

// Each group of as many entrants as there are sides plays every seed once from each side.
typedef struct {
    Setup setup; // with the first seed
    BotTimes times;
    Entrant entrants[MAX_ENTRANTS];
    uint8_t count;
    uint8_t sides; // 1 for solo games
    bool has_bots, has_sprt;
    Sprt sprt;
    uint32_t groups, seeds;
} Tournament;

// Exits if the command makes no sense.
void tournament_read(Tournament *tournament, const Command *command);

uint32_t tournament_games(const Tournament *tournament);

// A game is known by its number, from 0. That alone says who plays it and on what seed, so results
// depend neither on how many are played at a time nor on where a run was stopped.
typedef struct {
    uint32_t seed;
    uint8_t entrants[MAX_SEATS]; // of each side
} Pairing;

Pairing tournament_pairing(const Tournament *tournament, uint32_t game);

typedef struct {
    uint32_t score;
    bool has_forfeited;
    uint32_t moves, microseconds; // of a bot, without its first move
} SideResult;

typedef struct {
    uint8_t winner; // a side, or NO_SEAT
    SideResult sides[MAX_SEATS];
} GameResult;

// Whoever forfeits has lost, even if nobody has won. So has whoever fails to win a solo game.
bool tournament_has_lost(const Tournament *tournament, const GameResult *result, uint8_t side);

// Whether that is worth a replay: a bot's is or, if there is no bot, the first entrant's.
bool tournament_keeps_loss(const Tournament *tournament, const Pairing *pairing,
                           const GameResult *result, uint8_t side);

#endif
