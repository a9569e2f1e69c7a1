// The match layer: seats, pacing, recording and playback.
#include "support/testing.h"

#include "match/playback.h"
#include "support/setups.h"

static Match match, other;
static AiState ais[MAX_SEATS], other_ais[MAX_SEATS];
static Replay replay;

static void start(const char *words, uint32_t seed) {
    Setup setup = setup_of(words, seed);
    match_start(&match, &setup);
    match_seat_computers(&match, ais);
    match_record(&match, &replay);
}

static Events frame(uint8_t pressed) {
    return match_frame(&match,
                       &(Input){.held = {pressed},
                                .pressed = {pressed},
                                .intent = pressed & PAD_START ? match_intent_of_start(&match) : 0});
}

static void run_to_step(uint32_t step) {
    for (int count = 0; count < 100000 && replay.steps < step; count++) {
        frame(0);
    }
    assert_int_equal(replay.steps, step);
}

static uint32_t checksum(const Match *of) {
    return of->setup.mode->checksum(&of->state);
}

static const char *const computer_games[] = {
    "pong modern to=2 p1=hard", "pong doubles to=1 p1=easy p3=hard",
    "nibbles duel p1=easy p2=easy p3=normal p4=easy size=14x12 length=3 apples=4 speed=9",
    "nibbles endless rules=1 p1=easy size=8x8"};

TEST(frames_and_steps_play_the_same_game_and_its_replay_agrees) {
    for (size_t i = 0; i < COUNT(computer_games); i++) {
        start(computer_games[i], i);
        for (int count = 0; count < 200000 && match.phase != MATCH_OVER; count++) {
            frame(count % 700 == 100 || count % 700 == 110 ? PAD_START : 0);
        }
        assert_int_equal(match.phase, MATCH_OVER);

        uint32_t steps = 0;
        match_start(&other, &match.setup);
        match_seat_computers(&other, other_ais);
        for (; steps <= replay.steps && match_ask(&other); steps++) {
            match_step(&other);
        }
        assert_int_equal(steps, replay.steps);
        assert_int_equal(checksum(&other), checksum(&match));

        Playback playback;
        match_start(&other, &replay.setup);
        playback_start(&playback, &replay, &other);
        playback_seek(&playback, steps / 2);
        playback_seek(&playback, 1);
        playback_seek(&playback, UINT32_MAX);
        assert_int_equal(playback.step, steps);
        assert_int_equal(checksum(&other), checksum(&match));
    }
}

TEST(quick_turns_wait_in_a_queue_and_the_way_back_does_not) {
    start("nibbles endless rules=1 speed=1 length=3", 1);
    run_to_step(1);
    const uint8_t presses[] = {PAD_LEFT, PAD_RIGHT, PAD_DOWN, PAD_UP, PAD_LEFT, PAD_UP, PAD_RIGHT};
    for (size_t i = 0; i < COUNT(presses); i++) {
        frame(presses[i]);
    }
    run_to_step(5);
    const uint8_t taken[] = {0, PAD_DOWN, PAD_LEFT, PAD_UP, 0};
    for (size_t step = 0; step < COUNT(taken); step++) {
        assert_int_equal(replay.history[step].pads[0], taken[step]);
    }
}

static uint8_t answer;
static int questions;

static uint8_t ask_test(const Match *asking, uint8_t seat) {
    (void)asking;
    (void)seat;
    questions++;
    return answer;
}

TEST(a_match_waits_for_a_pending_source_and_asks_once_a_step) {
    start("nibbles duel rules=1", 1);
    match_seat(&match, 0, ask_test, NULL);
    answer = ANSWER_PENDING;
    for (int count = 0; count < 300; count++) {
        frame(0);
    }
    assert_int_equal(replay.steps, 0);
    answer = PAD_UP;
    questions = 0;
    run_to_step(3);
    assert_int_equal(questions, 3);
    assert_int_equal(replay.history[0].pads[0], PAD_UP);
}

TEST(a_forfeit_ends_the_match_and_its_replay) {
    const struct {
        const char *words;
        uint8_t seat, result;
    } cases[] = {{"pong modern", 0, RESULT_P2},
                 {"pong doubles", 3, RESULT_P1},
                 {"nibbles endless rules=1", 0, RESULT_LOST},
                 {"nibbles duel p3=easy", 1, RESULT_DRAW}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        start(cases[i].words, 1);
        match_seat(&match, cases[i].seat, ask_test, NULL);
        answer = 0;
        run_to_step(2);
        answer = ANSWER_FORFEIT;
        assert_int_equal(frame(0), EVENT_OVER);
        assert_int_equal(match.state.standing.result, cases[i].result);

        Playback playback;
        match_start(&other, &replay.setup);
        playback_start(&playback, &replay, &other);
        playback_seek(&playback, UINT32_MAX);
        assert_int_equal(other.state.standing.result, cases[i].result);
    }
}

TEST(a_skip_is_measured_in_frames_from_the_very_start) {
    start("nibbles endless rules=1 p1=hard speed=5", 1);
    run_to_step(400);
    Playback playback;
    match_start(&other, &replay.setup);
    playback_start(&playback, &replay, &other);
    playback_skip(&playback, 300);
    assert_int_equal(playback.step, 50);
    playback_skip(&playback, 600);
    playback_skip(&playback, -300);
    assert_int_equal(playback.step, 100);
    playback_skip(&playback, -6000);
    assert_int_equal(playback.step, 0);
}

TEST(a_restored_match_goes_on_as_it_would_have) {
    start("pong modern p1=hard p2=normal", 5);
    run_to_step(1000);
    match_start(&other, &replay.setup);
    match_seat_computers(&other, other_ais);
    playback_restore(&replay, &other);
    run_to_step(3000);
    for (int step = 1000; step < 3000 && match_ask(&other); step++) {
        match_step(&other);
    }
    assert_int_equal(checksum(&other), checksum(&match));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_and_steps_play_the_same_game_and_its_replay_agrees),
        cmocka_unit_test(quick_turns_wait_in_a_queue_and_the_way_back_does_not),
        cmocka_unit_test(a_match_waits_for_a_pending_source_and_asks_once_a_step),
        cmocka_unit_test(a_forfeit_ends_the_match_and_its_replay),
        cmocka_unit_test(a_skip_is_measured_in_frames_from_the_very_start),
        cmocka_unit_test(a_restored_match_goes_on_as_it_would_have),
    };
    return cmocka_run_group_tests_name("match", tests, NULL, NULL);
}
