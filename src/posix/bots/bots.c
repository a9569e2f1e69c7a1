#include "posix/bots/bots.h"

// A quick bot answers within the frame that asks it.
#define TIME_IN_A_FRAME (4 * MILLISECOND)

static Bot bots[MAX_SEATS];
static bool is_reported[MAX_SEATS];
static BotWaiting waiting_style;

Bot *bot_in_seat(uint8_t seat) {
    return &bots[seat];
}

void bots_allow(Setup *setup, BotTimes times, BotWaiting waiting) {
    for (uint8_t seat = 0; seat < MAX_SEATS; seat++) {
        Bot *bot = &bots[seat];
        bot->command = setup->players[seat] == PLAYER_PROGRAM ? setup->names[seat] : NULL;
        bot->times = times;
        if (bot->command != NULL) {
            bot_name_by_command(bot);
            setup->names[seat] = bot->name;
        }
    }
    waiting_style = waiting;
}

static uint8_t bot_pad(const Match *match, uint8_t seat) {
    Bot *bot = &bots[seat];
    if (!bot->is_thinking) {
        bot_ask(bot, match, bot->answers);
    }
    uint8_t pad =
        bot_answer(bot, match->setup.mode, waiting_style == BOTS_PEND ? TIME_IN_A_FRAME : NEVER);
    if (pad == ANSWER_FORFEIT && !is_reported[seat] && waiting_style != BOTS_BLOCK_SILENTLY) {
        is_reported[seat] = true;
        progress_hide();
        warning("%s", bot->forfeit);
    }
    return pad;
}

void bots_seat(Match *match) {
    for (uint8_t seat = 0; seat < MAX_SEATS; seat++) {
        bot_stop(&bots[seat]);
        if (match != NULL && match->setup.players[seat] == PLAYER_PROGRAM) {
            is_reported[seat] = false;
            bot_start(&bots[seat], seat);
            match_seat(match, seat, bot_pad, NULL);
        }
    }
}
