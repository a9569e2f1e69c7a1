// Suspended games, progress and the daily game, from one run of the program to the next.
#include <signal.h>

#include "support/menus.h"
#include "support/setups.h"

#define SUSPENDED DATA "suspended/"

static GameState state;

TEST(every_way_of_leaving_suspends_the_game) {
    const struct {
        const char *keys;
        int signal;
    } ways[] = {{"q", 0}, {"\003", 0}, {"", SIGHUP}, {"", SIGTERM}};
    for (size_t i = 0; i < COUNT(ways); i++) {
        run("rm -rf " DATA);
        Terminal *terminal = twobit("nibbles --classic --length 40 --seed 3 --record left");
        await_words(terminal, "Score");
        await_changes(terminal, 3);
        type(terminal, ways[i].keys);
        kill(terminal->pid, ways[i].signal);
        await_exit(terminal);

        terminal = twobit("continue --record continued");
        await_words(terminal, "Paused");
        type(terminal, "q");
        assert_int_equal(await_exit(terminal), 0);
        assert_true(replay_from(at_home("left"), &state)->steps > 0);
        assert_int_equal(run("cmp left continued")->status, 0);
        assert_string_equal(run("twobit scores | tail -n +2")->out, "  1. YOU    40\n");
    }
}

TEST(a_continued_game_has_one_score_and_a_whole_replay) {
    Terminal *terminal =
        twobit("nibbles --size 12x6 --walls --apples 60 --length 1 --speed 1 --seed 1");
    AWAIT(terminal,
          strstr(screen_of(terminal), "Size") != NULL && !shows_words(terminal, "Score 0"));
    type(terminal, "q");
    await_exit(terminal);
    EXPECT_TEXT(run("twobit scores")->out, "1. YOU");

    terminal = twobit("continue snake --mode endless --record whole");
    await_words(terminal, "Paused");
    type(terminal, "p");
    await_words(terminal, "initials");
    type(terminal, "\003");
    await_exit(terminal);
    assert_string_equal(run("twobit scores | grep -c YOU; ls " DATA "replays | wc -l")->out,
                        "1\n2\n");
    EXPECT_TEXT(run("twobit replay --check whole")->out, "nibbles lost ");
    assert_refused("twobit continue", "no game to continue");
}

TEST(a_killed_game_goes_on_from_its_last_automatic_save) {
    Terminal *terminal = twobit("pong --classic");
    AWAIT(terminal, contents(at_home(SUSPENDED "pong-classic.txt"), NULL)[0] != '\0');
    kill(terminal->pid, SIGKILL);
    await_exit(terminal);
    terminal = twobit("continue");
    await_words(terminal, "Paused");
    assert_in_range(quit_for_replay(terminal, &state)->steps, 300, 600);
}

static void put_sample(const char *name) {
    put_file(name, contents("tests/samples/suspended-1.txt", NULL));
}

TEST(a_suspended_game_of_version_1_opens_whole) {
    put_sample(SUSPENDED "pong-modern.txt");
    Terminal *terminal = twobit("continue pong");
    await_words(terminal, "Paused");
    const Replay *replay = quit_for_replay(terminal, &state);
    assert_int_equal(replay->steps, 400);
    assert_int_equal(replay->setup.mode->checksum(&state), 0xad055273);
    assert_refused("twobit continue nibbles", "no such game to continue");
}

TEST(the_latest_game_is_continued_and_a_bad_one_is_named_and_left) {
    put_sample(SUSPENDED "pong-modern.txt");
    run("touch -d yesterday " SUSPENDED "pong-modern.txt");
    const char *cases[][2] = {{"cat", "another mode"},
                              {"head -n 9", "cut short"},
                              {"sed 's/168-/167-/'", "damaged"},
                              {"sed 's/suspended 1/suspended 2/'", "newer twobit"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        run("cd " SUSPENDED " && %s pong-modern.txt >nibbles-duel.txt", cases[i][0]);
        assert_refused("twobit continue", cases[i][1]);
        assert_string_equal(run("ls " SUSPENDED)->out, "nibbles-duel.txt\npong-modern.txt\n");
    }
}

TEST(a_campaign_goes_on_from_the_stars_in_scores_of_version_2) {
    put_file(DATA "scores.txt", contents("tests/samples/scores-2.txt", NULL));
    EXPECT_TEXT(run("twobit scores")->out,
                "nibbles adventure rules=2 level=2\n  1 of 3 stars\n  1. ABC    70\n");
    const struct {
        const char *arguments;
        int level;
    } cases[] = {{"nibbles --mode adventure", 3}, {"nibbles --mode adventure --level 9", 9}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        run("rm -rf " DATA "replays");
        Terminal *terminal = twobit(cases[i].arguments);
        await_words(terminal, "Score");
        assert_int_equal(quit_for_replay(terminal, &state)->setup.values[0], cases[i].level);
    }
}

TEST(the_daily_game_is_todays) {
    Terminal *terminal = twobit("--daily");
    await_words(terminal, "Score");
    const uint16_t *date = quit_for_replay(terminal, &state)->setup.values;
    char played[32];
    snprintf(played, sizeof played, "%u-%02u-%02u\n", date[0], date[1], date[2]);
    EXPECT_TEXT(run("date +%%F; date -d '1 minute ago' +%%F")->out, played);
}

TEST(a_command_line_that_the_small_field_cannot_hold_still_plays) {
    Terminal *terminal = twobit("nibbles --length 500");
    await_words(terminal, "Score");
    const Setup *setup = &quit_for_replay(terminal, &state)->setup;
    assert_int_equal(setup->values[mode_option_named(setup->mode, "width")], 40);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_TERMINAL(every_way_of_leaving_suspends_the_game),
        IN_TERMINAL(a_continued_game_has_one_score_and_a_whole_replay),
        IN_TERMINAL(a_killed_game_goes_on_from_its_last_automatic_save),
        IN_TERMINAL(a_suspended_game_of_version_1_opens_whole),
        IN_SANDBOX(the_latest_game_is_continued_and_a_bad_one_is_named_and_left),
        IN_TERMINAL(a_campaign_goes_on_from_the_stars_in_scores_of_version_2),
        IN_TERMINAL(the_daily_game_is_todays),
        IN_TERMINAL(a_command_line_that_the_small_field_cannot_hold_still_plays),
    };
    return cmocka_run_group_tests_name("program: continuing", tests, NULL, NULL);
}
