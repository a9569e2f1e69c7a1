// Suspended games, progress and the daily game, from one run of the program to the next.
#include <signal.h>
#include <unistd.h>

#include "support/menus.h"
#include "support/setups.h"

#define SUSPENDED DATA "suspended/"

static GameState state;

enum { SAMPLE_STEPS = 1500 };

// Classic Pong has no end.
static void put_endless_game(void) {
    put_file(SUSPENDED "8badcafe.txt", contents("tests/samples/suspended-2.txt", NULL));
}

static unsigned steps_of(const char *id) {
    return strtoul(run("sed -n 's/^end //p' " SUSPENDED "%s.txt", id)->out, NULL, 10);
}

static Terminal *continued(const char *id) {
    char arguments[64];
    snprintf(arguments, sizeof arguments, "continue %s", id);
    Terminal *terminal = twobit(arguments);
    await_words(terminal, "Paused");
    return terminal;
}

static void play_on(Terminal *terminal) {
    type(terminal, "p");
    await_gone(terminal, "Paused");
    await_changes(terminal, 8); // more than the countdown makes
}

enum { BY_QUIT, BY_CTRL_C, BY_ESCAPE, BY_HANGUP, BY_SIGNAL, BY_CLOSING, WAYS };

static void leave(Terminal *terminal, int way) {
    type(terminal, (const char *[WAYS]){"q", "\003", "\033", "", "", ""}[way]);
    if (way == BY_ESCAPE) {
        await(terminal, "Continue");
    }
    kill(terminal->pid, (int[WAYS]){0, 0, SIGKILL, SIGHUP, SIGTERM, 0}[way]);
    if (way == BY_CLOSING) {
        close(terminal->master);
        terminal->master = -1;
    }
    await_exit(terminal);
}

TEST(every_way_of_leaving_keeps_the_game) {
    put_endless_game();
    for (int way = 0; way < WAYS; way++) {
        unsigned before = steps_of("8badcafe");
        Terminal *terminal = continued("");
        play_on(terminal);
        leave(terminal, way);
        assert_true(steps_of("8badcafe") > before);
        assert_string_equal(run("ls " SUSPENDED)->out, "8badcafe.txt\n");
    }
}

// Two windows continue, play on, start other games, leave and are killed, in a seeded order. No
// stored game may ever go, or go back.
TEST(a_walk_through_two_windows_loses_no_game) {
    unsigned seed = 5;
    Terminal *windows[2] = {NULL, NULL};
    unsigned furthest = SAMPLE_STEPS;
    unsigned count = 1;
    put_endless_game();
    for (int act = 0; act < 16; act++) {
        Terminal **window = &windows[rand_r(&seed) % 2];
        int choice = rand_r(&seed) % 8;
        if (*window == NULL && choice == 0) {
            Terminal *brief = twobit("pong --classic");
            await_changes(brief, 2);
            leave(brief, BY_QUIT);
        } else if (*window == NULL) {
            *window = continued(choice % 2 ? "8badcafe" : "");
        } else if (choice < 5) {
            play_on(*window);
            type(*window, "p");
            await_words(*window, "Paused");
        } else {
            choice == 5 ? (void)(kill((*window)->pid, SIGKILL), await_exit(*window))
                        : leave(*window, rand_r(&seed) % 2);
            *window = NULL;
        }
        unsigned listed = count_in(run("twobit continue --list")->out, "Pong classic");
        assert_true(steps_of("8badcafe") >= furthest && listed >= count);
        furthest = steps_of("8badcafe");
        count = listed;
    }
    assert_true(furthest > SAMPLE_STEPS && count > 1);
}

TEST(a_killed_game_goes_on_from_its_last_automatic_save_and_replaces_none) {
    put_endless_game();
    Terminal *terminal = twobit("pong --classic");
    AWAIT(terminal, count_in(run("ls " SUSPENDED "*.txt")->out, "\n") == 2);
    kill(terminal->pid, SIGKILL);
    await_exit(terminal);
    const char *list = run("twobit continue --list")->out;
    assert_int_equal(count_in(list, "  Pong classic; score "), 2);
    EXPECT_TEXT(list, "; just now\n8badcafe  Pong");
    assert_in_range(quit_for_replay(continued(""), &state)->steps, 200, 800);
    assert_int_equal(quit_for_replay(continued("8BADCAFE"), &state)->steps, SAMPLE_STEPS);
    assert_refused("twobit continue 0badf00d", "no such game to continue");
}

TEST(a_continued_game_has_one_score_and_a_whole_replay) {
    run("twobit simulate nibbles --size 12x6 --walls --apples 60 --length 1 --seed 1 --record "
        "game");
    Replay *replay = (Replay *)replay_from(at_home("game"), &state);
    replay->setup.players[0] = PLAYER_HUMAN;
    replay->steps = 2;
    static char text[1024] = "twobit suspended 1\nid 8badcafe\n";
    replay_write(replay, &state, &(Writer){text, sizeof text, strlen(text)});
    put_file(SUSPENDED "nibbles-endless.txt", text);
    leave(continued(""), BY_QUIT);
    EXPECT_TEXT(run("twobit scores")->out, "1. YOU");

    Terminal *terminal = continued("snake --mode endless --record whole");
    type(terminal, "p");
    await_words(terminal, "initials");
    type(terminal, "ab");
    await_words(terminal, "A B");
    kill(terminal->pid, SIGKILL);
    await_exit(terminal);
    assert_string_equal(
        run("twobit scores | grep -c '[0-9]\\. '; twobit scores | grep -c AB-; ls " DATA
            "replays | wc -l")
            ->out,
        "1\n1\n2\n");
    EXPECT_TEXT(run("twobit replay --check whole")->out, "nibbles lost ");
    assert_refused("twobit continue", "no game to continue");
}

// Each folder has a level1.nsnake, which takes one apple, straight ahead.
TEST(a_game_goes_on_in_its_own_folder) {
    for (int i = 0; i < 4; i++) {
        char name[128];
        char level[256];
        snprintf(name, sizeof name, "%s/level%d.nsnake", i < 2 ? DATA "levels/first" : "elsewhere",
                 i % 2 + 1);
        snprintf(level, sizeof level,
                 "format = 2\nhint = Hint %d\nspeed = 9\ngoal = 1\napples = 0\nsize = "
                 "20x6\nheadings = right\nstart\n\n..1.....*\nend\n",
                 i);
        put_file(name, level);
    }
    Terminal *terminal = twobit("nibbles --level elsewhere --record game");
    await_words(terminal, "Hint 2");
    leave(terminal, BY_QUIT);
    run("mkdir -p " SUSPENDED "; rm -f " DATA
        "scores.txt; { printf 'twobit suspended 2\\nid 1\\nabout x\\ncampaign 1 %%s\\n' "
        "\"$(realpath elsewhere)\"; cat game; } >" SUSPENDED "00000001.txt");
    terminal = continued("");
    type(terminal, "p");
    await(terminal, " start ");
    type(terminal, "d");
    choose(terminal, "Next level");
    await_words(terminal, "Hint 3");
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
    assert_string_equal(run("ls " SUSPENDED)->out, "8badcafe.txt\n");
    assert_refused("twobit continue nibbles", "no such game to continue");
}

TEST(a_bad_game_is_named_and_left) {
    const char *cases[][2] = {{"head -n 9", "cut short"},
                              {"sed 's/168-/167-/'", "damaged"},
                              {"sed 's/suspended 1/suspended 3/'", "newer twobit"}};
    put_endless_game();
    for (size_t i = 0; i < COUNT(cases); i++) {
        run("%s $ROOT/tests/samples/suspended-1.txt >" SUSPENDED "bad.txt", cases[i][0]);
        const Run *list = run("twobit continue --list");
        EXPECT_TEXT(list->err, cases[i][1]);
        assert_int_equal(count_in(list->out, "\n"), 1);
        assert_string_equal(run("ls " SUSPENDED)->out, "8badcafe.txt\nbad.txt\n");
    }
    run("cd " SUSPENDED " && rm bad.txt && sed -i 's/^end 1500/end 1499/' 8badcafe.txt");
    assert_refused("twobit continue", "cannot continue 8badcafe: the replay is damaged");
}

TEST(a_campaign_goes_on_from_the_stars_in_scores_of_version_2) {
    put_file(DATA "scores.txt", contents("tests/samples/scores-2.txt", NULL));
    EXPECT_TEXT(run("twobit scores")->out,
                "Nibbles: Adventure, level 2: Paddock\n  1 of 3 stars\n  Score\n  1. ABC    70\n");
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

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_TERMINAL(every_way_of_leaving_keeps_the_game),
        IN_TERMINAL(a_walk_through_two_windows_loses_no_game),
        IN_TERMINAL(a_killed_game_goes_on_from_its_last_automatic_save_and_replaces_none),
        IN_TERMINAL(a_continued_game_has_one_score_and_a_whole_replay),
        IN_TERMINAL(a_game_goes_on_in_its_own_folder),
        IN_TERMINAL(a_suspended_game_of_version_1_opens_whole),
        IN_TERMINAL(a_bad_game_is_named_and_left),
        IN_TERMINAL(a_campaign_goes_on_from_the_stars_in_scores_of_version_2),
        IN_TERMINAL(the_daily_game_is_todays),
    };
    return cmocka_run_group_tests_name("program: continuing", tests, NULL, NULL);
}
