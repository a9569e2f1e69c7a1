// No computer snake circles for ever, alone or not, on a cartridge or off it.
#include "support/testing.h"

#include "games/nibbles/modern.h"
#include "posix/simulate.h"
#include "support/setups.h"

// A program links one of the two players, so the cartridge's comes in here under another name.
uint8_t lookahead_policy(const void *state, AiState *ai);
#define nibbles_policy lookahead_policy
#include "games/nibbles/ai/lookahead/player.c" // NOLINT(bugprone-suspicious-include)
#undef nibbles_policy

static Match match;

static void assert_ends(const char *words, uint32_t seed, bool is_cartridge) {
    Setup setup = setup_of(words, seed);
    Mode mode = *setup.mode;
    if (is_cartridge) {
        mode.policy = lookahead_policy;
        mode.memory_size = sizeof(Memory);
        setup.mode = &mode;
    }
    simulate_match(&match, &setup, NULL);
    EXPECT(match.state.standing.result != RESULT_UNFINISHED, "%s, seed %u: no end", words, seed);
}

TEST(small_duels_of_equals_end) {
    char words[128];
    for (int skill = PLAYER_EASY; skill <= PLAYER_EXPERT; skill++) {
        for (uint32_t seed = 0; seed < 200; seed++) {
            snprintf(
                words, sizeof words,
                "nibbles duel rules=1 p1=%s p2=%s width=%u height=%u walls=%s length=3 apples=1",
                player_words[skill], player_words[skill], 6 + seed % 2, 6 + seed / 2 % 2,
                switch_words[seed / 4 % 2]);
            assert_ends(words, seed, false);
            assert_ends(words, seed, true);
        }
    }
}

TEST(a_lone_snake_ends_its_game_on_odd_fields) {
    char words[128];
    for (int skill = PLAYER_EASY; skill <= PLAYER_EXPERT; skill++) {
        for (uint32_t seed = 0; seed < 20; seed++) {
            snprintf(words, sizeof words, "nibbles endless rules=1 p1=%s width=7 height=7 walls=%s",
                     player_words[skill], switch_words[seed % 2]);
            assert_ends(words, seed, false);
            assert_ends(words, seed, true);
        }
    }
}

TEST(the_cartridges_player_ends_its_game_on_every_level) {
    char words[128];
    for (uint32_t seed = 0; seed < 48; seed++) {
        snprintf(words, sizeof words, "nibbles endless p1=%s field=%u",
                 player_words[PLAYER_EASY + seed / 12], 1 + seed % 12);
        assert_ends(words, seed, true);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_duels_of_equals_end),
        cmocka_unit_test(a_lone_snake_ends_its_game_on_odd_fields),
        cmocka_unit_test(the_cartridges_player_ends_its_game_on_every_level),
    };
    return cmocka_run_group_tests_name("computer snakes", tests, NULL, NULL);
}
