// A game as bytes and back, and reseeding.
#include "base/checksum.h"
#include "games/nibbles/classic.h"
#include "games/nibbles/modern.h"
#include "games/pong/classic.h"
#include "games/pong/modern.h"
#include "ports/library/handle.h"
#include "support/handles.h"

static uint8_t bytes[65536];

static size_t save(const Twobit *game) {
    int32_t count = twobit_save(game, bytes, sizeof bytes);
    assert_in_range(count, 1, sizeof bytes);
    return count;
}

static Twobit *load(size_t count) {
    Twobit *game = NULL;
    TwobitMessage message;
    EXPECT(twobit_load(&game, bytes, count, &message) == TWOBIT_OK, "%s", message.text);
    return game;
}

static void sign(size_t count) {
    uint32_t sum = checksum_bytes(CHECKSUM_START, bytes, count - 4);
    memcpy(&bytes[count - 4], (uint8_t[]){sum, sum >> 8, sum >> 16, sum >> 24}, 4);
}

// Good pads, so that games get far, from a copy, so that the game itself asks nobody.
static void choose_pads(const Twobit *game, Twobit *advisor, uint32_t *noise, int32_t *pads) {
    roll_pads(noise, pads);
    twobit_copy(advisor, game);
    for (int seat = 0; seat < twobit_seats(game); seat++) {
        int32_t pad = twobit_player_pad(advisor, seat, TWOBIT_NORMAL);
        pads[seat] = pad >= 0 && roll(noise, 200) > 0 ? pad : pads[seat];
    }
}

// One game is never saved, and its twin is reloaded all the time: any member that is missed shows.
TEST(a_loaded_game_goes_on_exactly_as_the_original_does) {
    uint32_t noise = 1;
    for (size_t i = 0; i < COUNT(every_mode); i++) {
        Twobit *game = open_choice(every_mode[i], 7);
        Twobit *twin = open_choice(every_mode[i], 7);
        Twobit *advisor = open_choice(every_mode[i], 7);
        for (int step = 0; step < 700; step++) {
            int32_t pads[TWOBIT_MAX_SEATS];
            choose_pads(game, advisor, &noise, pads);
            size_t seats = twobit_seats(game);
            int32_t events = twobit_step_all(game, pads, seats);
            assert_int_equal(twobit_step_all(twin, pads, seats), events);
            if (events != 0 || step % 9 == 0) {
                size_t count = save(twin);
                twobit_free(twin);
                twin = load(count);
                assert_string_equal(json_of(twin), json_of(game));
            }
            if (events & TWOBIT_EVENT_OVER) {
                twobit_restart(game, step);
                twobit_restart(twin, step);
            }
        }
        twobit_free(game);
        twobit_free(twin);
        twobit_free(advisor);
    }
}

// A recorded game takes the match loop, and any other goes straight to the rules.
TEST(the_quick_step_does_what_the_match_loop_does) {
    uint32_t noise = 1;
    for (size_t i = 0; i < COUNT(every_mode); i++) {
        Twobit *quick = open_choice(every_mode[i], 7);
        Twobit *recorded = open_choice(every_mode[i], 7);
        twobit_record(recorded);
        for (int step = 0; step < 500; step++) {
            int32_t pads[TWOBIT_MAX_SEATS];
            roll_pads(&noise, pads);
            size_t seats = twobit_seats(quick);
            assert_int_equal(twobit_step_all(quick, pads, seats),
                             twobit_step_all(recorded, pads, seats));
        }
        assert_string_equal(json_of(quick), json_of(recorded));
        twobit_free(quick);
        twobit_free(recorded);
    }
}

// ## Checksums
//
// Replays hold checksums, so those of released rules are frozen. These saved members were left out
// of them. A difference in one shows only once it has changed a member that is covered. New rules
// may leave nothing out.
typedef struct {
    const char *game;
    uint8_t rules; // the last version that leaves it out
    size_t offset, size;
    const char *name;
} Gap;

#define GAP(game, rules, type, member)                                                             \
    { game, rules, offsetof(type, member), sizeof(((type *)0)->member), #member }
static const Gap gaps[] = {
    GAP(NULL, 1, Standing, frames),
    GAP(NULL, 1, Standing, stars),
    GAP(NULL, 2, Standing, result),
    GAP("classic pong", 1, Standing, record),
    GAP("classic nibbles", 1, Standing, record),
    GAP("classic nibbles", 1, ClassicNibbles, new_apple),
    GAP("classic nibbles", 1, ClassicNibbles, oldest_move),
    GAP("classic nibbles", 1, ClassicNibbles, moves),
    GAP("pong", 1, Pong, second_ball), // but for the ladder, which alone has one
    GAP("pong", 1, Pong, paddles[0].motion),
    GAP("pong", 1, Pong, news),
    GAP("pong", 1, Pong, ladder.deflections),
    GAP("nibbles", 2, Standing, record),
    GAP("nibbles", 2, Nibbles, newest_apple),
    GAP("nibbles", 2, Nibbles, bonus),
    GAP("nibbles", 2, Nibbles, snakes[0].jumps),
    GAP("nibbles", 1, Nibbles, snakes[0].tail),
    GAP("nibbles", 1, Nibbles, snakes[0].has_crashed),

    // Version 1 has no use for these.
    GAP("nibbles", 1, Nibbles, apples_since_speed_up),
    GAP("nibbles", 1, Nibbles, slow_moves),
    GAP("nibbles", 1, Nibbles, clock_frames),
    GAP("nibbles", 1, Nibbles, seconds_left),
    GAP("nibbles", 1, Nibbles, is_fruit_next),
    GAP("nibbles", 1, Nibbles, first_start),
    GAP("nibbles", 1, Nibbles, lost_a_life),
    GAP("nibbles", 1, Nibbles, snakes[0].shrinkage),
    GAP("nibbles", 1, Nibbles, snakes[0].ghost_moves),
    GAP("nibbles", 1, Nibbles, snakes[0].has_shield),
};

static const char *state_name(const Setup *setup) {
    bool is_classic = strcmp(setup->mode->name, "classic") == 0;
    return setup->game == &pong_game ? is_classic ? "classic pong" : "pong"
           : is_classic              ? "classic nibbles"
                                     : "nibbles";
}

// The offset of the same member in the first element of an array, if it lies in that array.
#define IN_FIRST(at, type, array)                                                                  \
    ((at)-offsetof(type, array) < sizeof(((type *)0)->array)                                       \
         ? offsetof(type, array) + ((at)-offsetof(type, array)) % sizeof(*((type *)0)->array)      \
         : (at))

static const Gap *gap_at(const Setup *setup, size_t offset) {
    offset = strcmp(state_name(setup), "nibbles") == 0 ? IN_FIRST(offset, Nibbles, snakes)
             : strcmp(state_name(setup), "pong") == 0  ? IN_FIRST(offset, Pong, paddles)
                                                       : offset;
    for (const Gap *gap = gaps; gap < &gaps[COUNT(gaps)]; gap++) {
        if ((gap->game == NULL || strcmp(gap->game, state_name(setup)) == 0) &&
            setup->mode->rules_version <= gap->rules && offset - gap->offset < gap->size) {
            return gap;
        }
    }
    return NULL;
}

// Each byte of the state is changed in turn. It is part of a saved member if the saved bytes change
// with it, but not their number, which only the setup decides.
static void find_gaps(Twobit *game, bool *is_found) {
    static uint8_t original[sizeof bytes];
    const Setup *setup = &game->match->setup;
    uint8_t *state = game->match->state.bytes;
    uint32_t sum = setup->mode->checksum(state);
    size_t count = save(game);
    memcpy(original, bytes, count);
    for (size_t at = 0; at < setup_state_size(setup); at++) {
        size_t side = (at - offsetof(Standing, score)) / sizeof(uint16_t);
        if (side >= setup_sides(setup) && side < MAX_SEATS) {
            continue; // the score of nobody
        }
        uint8_t byte = state[at];
        state[at] = byte > 0 ? byte - 1 : 1;
        if (setup->mode->checksum(state) == sum && save(game) == count &&
            memcmp(original, bytes, count) != 0) {
            const Gap *gap = gap_at(setup, at);
            EXPECT(gap != NULL, "the checksum of %s, mode %s, rules %u, misses byte %zu",
                   setup->game->name, setup->mode->name, setup->mode->rules_version, at);
            is_found[gap - gaps] = true;
        }
        state[at] = byte;
    }
}

TEST(changing_a_saved_member_changes_the_checksum) {
    bool is_found[COUNT(gaps)] = {false};
    for (size_t i = 0; i < COUNT(every_mode); i++) {
        Twobit *game = open_choice(every_mode[i], 7);
        twobit_step(game, 0, 0);
        if (strcmp(state_name(&game->match->setup), "nibbles") == 0) {
            ((Nibbles *)&game->match->state)->snakes[0].jump_count = 1; // so that a jump is saved
        }
        find_gaps(game, is_found);
        twobit_free(game);
    }
    for (size_t i = 0; i < COUNT(gaps); i++) {
        EXPECT(is_found[i], "%s is covered, and needs no excuse", gaps[i].name);
    }
}

TEST(a_recording_goes_along) {
    Twobit *game = open_choice(every_mode[COUNT(every_mode) - 1], 3);
    twobit_record(game);
    twobit_step_all(game, (int32_t[]){TWOBIT_UP, 0, TWOBIT_LEFT}, 3);
    Twobit *loaded = load(save(game));
    assert_int_equal(twobit_step(loaded, 0, 0), twobit_step(game, 0, 0));
    assert_int_equal(twobit_write_replay(game, at_home("a")), TWOBIT_OK);
    assert_int_equal(twobit_write_replay(loaded, at_home("b")), TWOBIT_OK);
    EXPECT_TEXT(run("cmp a b && twobit replay --check b")->out, "nibbles unfinished 2 ");
    twobit_free(game);
    twobit_free(loaded);
}

// Beside each sample are its result, scores and target after 200 more steps with no key down.
TEST(the_samples_of_version_1_load_and_play_on) {
    glob_t samples;
    assert_int_equal(glob("tests/samples/states/*.state", 0, NULL, &samples), 0);
    for (size_t i = 0; i < samples.gl_pathc; i++) {
        size_t count;
        const char *saved = contents(samples.gl_pathv[i], &count);
        memcpy(bytes, saved, count);
        Twobit *game = load(count);
        for (int step = 0; step < 200; step++) {
            twobit_step(game, 0, 0);
        }
        char path[128];
        char scores[64];
        TwobitPoint target = {0, 0};
        twobit_position(game, TWOBIT_TARGET, &target);
        snprintf(scores, sizeof scores, "%d %d %d %d,%d\n", twobit_result(game),
                 twobit_score(game, 0), twobit_score(game, 1), target.x, target.y);
        snprintf(path, sizeof path, "%s.txt", samples.gl_pathv[i]);
        assert_string_equal(scores, contents(path, NULL));
        twobit_free(game);
    }
    globfree(&samples);
}

TEST(bytes_that_are_no_state_are_refused_with_the_cause) {
    Twobit *game = open_choice(every_mode[0], 1);
    Twobit *loaded = NULL;
    TwobitMessage message;
    size_t count = save(game);
    assert_int_equal(twobit_save(game, NULL, 0), count);
    for (size_t cut = 0; cut < count; cut++) {
        assert_int_equal(twobit_load(&loaded, bytes, cut, &message), TWOBIT_ERROR_FORMAT);
    }
    assert_string_equal(message.text, "the saved state is damaged or cut");
    bytes[strlen("twobit state ")] = '2';
    assert_int_equal(twobit_load(&loaded, bytes, count, &message), TWOBIT_ERROR_FORMAT);
    assert_string_equal(message.text, "the saved state is from a newer twobit");
    bytes[0] = '?';
    twobit_load(&loaded, bytes, count, &message);
    assert_string_equal(message.text, "these bytes are no saved state of twobit");
    assert_null(loaded);
    twobit_free(game);
}

// A checksum stops only accidents. Whatever else loads must play, and save and load again.
static bool try_forgery(size_t count, uint32_t *noise) {
    sign(count);
    Twobit *forged = NULL;
    if (twobit_load(&forged, bytes, count, NULL) != TWOBIT_OK) {
        return false;
    }
    for (int step = 0; step < 12; step++) {
        twobit_step(forged, 1 << roll(noise, 4), 0);
    }
    twobit_free(load(save(forged)));
    twobit_free(forged);
    return true;
}

TEST(a_forged_state_is_refused_or_safe) {
    uint32_t noise = 2;
    int accepted = 0;
    for (size_t i = 0; i < COUNT(every_mode); i++) {
        Twobit *game = open_choice(every_mode[i], 9);
        for (int round = 0; round < 100; round++) {
            int32_t pads[TWOBIT_MAX_SEATS];
            roll_pads(&noise, pads);
            twobit_step_all(game, pads, twobit_seats(game));
            size_t count = save(game);
            bytes[roll(&noise, count)] ^= 1 << roll(&noise, 8);
            accepted += try_forgery(count, &noise);
        }
        twobit_free(game);
    }
    assert_in_range(accepted, 100, 100 * COUNT(every_mode) - 100);
}

// With two balls, one flies each way. Some byte is the column of each, here put at a goal.
TEST(a_ball_cannot_be_loaded_in_flight_outside_the_court) {
    uint32_t noise = 3;
    Twobit *game = open_choice((Choice){"pong", "mode=ladder level=4"}, 1);
    for (int step = 0; step < 100; step++) {
        twobit_step(game, 0, 0);
    }
    const uint8_t goals[] = {2, 168};
    size_t count = save(game);
    for (size_t at = 0; at < count; at++) {
        for (size_t side = 0; side < COUNT(goals); side++) {
            save(game);
            bytes[at] = goals[side];
            try_forgery(count, &noise);
        }
    }
    twobit_free(game);
}

TEST(reseeding_changes_nothing_seen_but_what_comes_next) {
    const Choice choices[] = {{"pong", ""},
                              {"pong", "mode=ladder level=4"},
                              {"nibbles", "size=9x9 apples=70"},
                              {"nibbles", "mode=classic apples=900"}};
    for (size_t i = 0; i < COUNT(choices); i++) {
        Twobit *game = open_choice(choices[i], 1);
        Twobit *copy = open_choice(choices[0], 1);
        char future[32768] = "";
        int changes = 0;
        for (uint32_t seed = 0; seed < 12; seed++) {
            twobit_copy(copy, game);
            assert_int_equal(twobit_reseed(copy, seed), TWOBIT_OK);
            assert_string_equal(json_of(copy), json_of(game));
            assert_int_equal(twobit_record(copy), TWOBIT_ERROR_RECORDING);
            for (int step = 0; step < 100; step++) {
                twobit_step(copy, 0, 0);
            }
            changes += strcmp(future, json_of(copy)) != 0;
            snprintf(future, sizeof future, "%s", json_of(copy));
        }
        assert_in_range(changes, 7, 12);
        twobit_record(game);
        assert_int_equal(twobit_reseed(game, 1), TWOBIT_ERROR_RECORDING);
        twobit_free(game);
        twobit_free(copy);
    }
}

// Nothing of the first seed may be left, or a search could learn from it.
TEST(two_games_that_look_alike_are_alike_once_reseeded) {
    Twobit *first = open_choice((Choice){"pong", "p2=normal"}, 0);
    twobit_reseed(first, 5);
    size_t count = save(first);
    uint8_t expected[256];
    memcpy(expected, bytes, count);
    for (uint32_t seed = 1; seed < 9; seed++) {
        twobit_restart(first, seed);
        twobit_reseed(first, 5);
        assert_int_equal(save(first), count);
        assert_memory_equal(bytes, expected, count);
    }
    twobit_free(first);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loaded_game_goes_on_exactly_as_the_original_does),
        cmocka_unit_test(the_quick_step_does_what_the_match_loop_does),
        cmocka_unit_test(changing_a_saved_member_changes_the_checksum),
        IN_SANDBOX(a_recording_goes_along),
        cmocka_unit_test(the_samples_of_version_1_load_and_play_on),
        cmocka_unit_test(bytes_that_are_no_state_are_refused_with_the_cause),
        cmocka_unit_test(a_forged_state_is_refused_or_safe),
        cmocka_unit_test(a_ball_cannot_be_loaded_in_flight_outside_the_court),
        cmocka_unit_test(reseeding_changes_nothing_seen_but_what_comes_next),
        cmocka_unit_test(two_games_that_look_alike_are_alike_once_reseeded),
    };
    return cmocka_run_group_tests_name("snapshots", tests, NULL, NULL);
}
