// A program that plays. For each step it reads a line of JSON, and answers with a word of keys.
// docs/bots.md describes that.
#ifndef POSIX_BOTS_BOT_H
#define POSIX_BOTS_BOT_H

#include "formats/replay.h"
#include "match/match.h"
#include "posix/bots/child.h"
#include "posix/clock.h"
#include "posix/messages.h"

// In milliseconds. The first move has both.
typedef struct {
    uint32_t move, start;
} BotTimes;

// It begins as zeros, with its first three members set.
typedef struct {
    const char *command;
    char name[PLAYER_NAME_CAPACITY];
    BotTimes times;

    // Of its latest game.
    uint8_t seat;
    bool is_thinking;
    uint32_t step;                  // that it was last asked about
    uint32_t answers;               // so far
    Time thinking_time;             // of all those but the first, for which it had to start
    char forfeit[MESSAGE_CAPACITY]; // a message that names the cause; else empty
    Time asked_at;
    Writer question, received;
    Slice unsent;
    char answer[256];
    Child child;
} Bot;

// The command without the folders in its paths, which are long, and nobody else's business.
void bot_name_by_command(Bot *bot);

// Its program runs anew for each game. The seat may be NO_SEAT until that begins. Stopping it twice
// is harmless.
void bot_start(Bot *bot, uint8_t seat);
void bot_stop(Bot *bot);

// While it waits for its game: whether it is still running, and has said nothing.
bool bot_is_ready(Bot *bot);

// It must not be thinking. `step` is how many have been played.
void bot_ask(Bot *bot, const Match *match, uint32_t step);

// Waits this long at most, and gives a pad, ANSWER_PENDING or ANSWER_FORFEIT.
uint8_t bot_answer(Bot *bot, const Mode *mode, Time patience);

#endif
