#include "shell/medals.h"

#include "base/memory.h"

// Given time a computer fills the field, which no person will. So each has only a few minutes.
enum { FRAMES_A_MINUTE = 3584, LEAST_GAP = 5 };
static const uint8_t setters[MEDALS] = {PLAYER_EASY, PLAYER_NORMAL, PLAYER_HARD};
static const uint8_t half_minutes[MEDALS] = {1, 3, 6};

const char *const medal_words[MEDALS] = {"bronze", "silver", "gold"};

typedef struct {
    AiState ais[MAX_SEATS];
    Match match;
} Trial;

static uint16_t play(Trial *trial, Setup *setup, uint8_t medal) {
    Match *match = &trial->match;
    setup->players[0] = setters[medal];
    match_start(match, setup);
    match_seat_computers(match, trial->ais);
    uint16_t end = (uint16_t)(half_minutes[medal] * (FRAMES_A_MINUTE / 2));
    for (uint16_t frames = 0; frames < end && match_ask(match);) {
        frames = (uint16_t)(frames + match->state.standing.frames);
        match_step(match);
    }
    return match->state.standing.record;
}

const uint16_t *medal_scores(const Setup *setup) {
    Setup day;
    day = *setup;
    (void)setup_validate(&day);
    uint16_t *scores = shell.medals.scores;
    Trial *trial = day.seed != shell.medals.seed ? memory_resize(NULL, sizeof *trial) : NULL;
    if (trial != NULL) {
        shell.medals.seed = day.seed;
        uint16_t least = LEAST_GAP;
        for (uint8_t medal = 0; medal < MEDALS; medal++) {
            uint16_t score = play(trial, &day, medal);
            scores[medal] = score > least ? score : least;
            least = scores[medal] + LEAST_GAP;
        }
        memory_free(trial);
    }
    return scores;
}

uint8_t medals_earned(const Setup *setup, uint16_t score) {
    const uint16_t *scores = medal_scores(setup);
    uint8_t count = 0;
    while (count < MEDALS && score >= scores[count]) {
        count++;
    }
    return count;
}

void medals_describe(const Setup *setup, Text *text) {
    const uint16_t *scores = medal_scores(setup);
    for (uint8_t medal = 0; medal < MEDALS; medal++) {
        text_add(text, medal > 0 ? ", " : "");
        text_add(text, medal > 0 ? medal_words[medal] : "Bronze");
        text_add_char(text, ' ');
        text_add_number(text, scores[medal]);
    }
}
