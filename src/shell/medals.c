#include "shell/medals.h"

#include "base/memory.h"

// Given time a computer fills the field, which no person will. So a medal asks for what `easy`,
// `normal` and `hard` have scored on average after so many seconds.
enum { SETTERS = 3, FRAMES_A_SECOND = 60, LEAST_GAP = 5 };
static const uint16_t deadlines[MEDALS] = {15 * FRAMES_A_SECOND, 40 * FRAMES_A_SECOND,
                                           90 * FRAMES_A_SECOND};

const char *const medal_words[MEDALS] = {"bronze", "silver", "gold"};

typedef struct {
    AiState ais[MAX_SEATS];
    Match match;
} Trial;

static void add_run(Trial *trial, const Setup *setup, uint16_t *sums) {
    Match *match = &trial->match;
    match_start(match, setup);
    match_seat_computers(match, trial->ais);
    uint16_t frames = 0;
    for (uint8_t medal = 0; medal < MEDALS; medal++) {
        while (frames < deadlines[medal] && match_ask(match)) {
            frames = (uint16_t)(frames + match->state.standing.frames);
            match_step(match);
        }
        sums[medal] = (uint16_t)(sums[medal] + match->state.standing.record);
    }
}

const uint16_t *medal_scores(const Setup *setup) {
    Setup day;
    day = *setup;
    (void)setup_validate(&day);
    uint16_t *scores = shell.medals.scores;
    Trial *trial = day.seed != shell.medals.seed ? memory_resize(NULL, sizeof *trial) : NULL;
    if (trial == NULL) {
        return scores;
    }
    uint16_t sums[MEDALS] = {0};
    for (day.players[0] = PLAYER_EASY; day.players[0] < PLAYER_EASY + SETTERS; day.players[0]++) {
        add_run(trial, &day, sums);
    }
    memory_free(trial);
    uint16_t least = LEAST_GAP;
    for (uint8_t medal = 0; medal < MEDALS; medal++) {
        scores[medal] = sums[medal] / SETTERS > least ? sums[medal] / SETTERS : least;
        least = scores[medal] + LEAST_GAP;
    }
    shell.medals.seed = day.seed;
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
