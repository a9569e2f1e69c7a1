// Programs in seats.
#include <signal.h>

#include "support/setups.h"
#include "support/terminal.h"

#define STARTER(file) "$ROOT/examples/bots/" file
#define RESTING "exec:while read -r line; do echo -; done"

// Wherever lateness is not what is tested, a bot may be as slow as a loaded machine makes it.
#define PATIENTLY " --move-time 200000"

TEST(a_bot_reads_the_state_and_its_answers_are_its_pads) {
    put_file("bot.py",
             "import json, sys\n"
             "for line in sys.stdin:\n"
             "    s = json.loads(line)\n"
             "    print(s['step'], s['you'], s['width'], len(s['snakes']),\n"
             "          len(s['snakes'][1]['body']), len(s['apples']), file=open('seen', 'a'))\n"
             "    print(' u\\r\\n' if s['step'] == 1 else '-', flush=True)\n");
    const Run *result =
        run("twobit simulate nibbles --p1 normal --p2 'exec:python3 ~/bot.py' --walls "
            "--size 30x20 --length 1 --apples 4 --seed 1 --record game" PATIENTLY);
    assert_string_equal(result->err, "");
    EXPECT_TEXT(result->out, "\n1,p1,");
    assert_string_equal(run("head -n 1 seen")->out, "0 1 30 2 1 4\n");
    EXPECT_TEXT(contents(at_home("game"), NULL),
                "players normal program\nname p2 python3 bot.py\n");
    const Replay *replay = replay_from(at_home("game"), &(GameState){0});
    assert_int_equal(replay->history[0].pads[1], 0);
    assert_int_equal(replay->history[1].pads[1], PAD_UP);
}

TEST(a_replay_as_json_is_what_the_bot_was_told_with_the_moves_made) {
    run("twobit simulate nibbles --walls --seed 1 --record game --p2 'exec:tee told | while read "
        "-r "
        "line; do echo U; done'" PATIENTLY);
    run("twobit replay --json game >steps; sed -E '$d; s/,\"(crashes|moves)\":.*\"U\"]}$/}/' steps "
        ">bare");
    assert_int_equal(run("cmp bare told")->status, 0);
    const char *last = run("tail -n 1 steps")->out;
    EXPECT_TEXT(last, "\"crashes\":\"P2 hit the edge\",");
    EXPECT_TEXT(last, "\"result\":\"p1\",\"forfeit\":0}\n");
    EXPECT_TEXT(run("twobit replay --json $ROOT/tests/samples/forfeit-2.replay | tail -n 1")->out,
                "\"result\":\"p1\",\"forfeit\":1}\n");
    assert_refused("twobit replay --json told", "not a replay");
}

TEST(a_bot_that_misbehaves_forfeits_with_its_cause) {
    enum { LATE_CASES = 2 };
    const char *cases[][2] = {
        {"read x; echo -; echo thinking >&2; sleep 100",
         "step 1: it is late, with no answer in 300 ms"},
        {"read x; echo -; yes thinking >&2", "| thinking"},
        {"read x; echo one >&2; echo two >&2; exit 3",
         "status 3; its last error output: one | two\n"},
        {"kill -s SEGV $$", "it crashed (Segmentation fault)"},
        {"no-such-program", "status 127; its last error output: sh: "},
        {"exec >&-; sleep 100", "it closed its output"},
        {"yes U", "it floods"},
        {"cat /dev/zero", "it floods"},
        {"read x; printf \"U\\nD\\n\"; sleep 100", "more than one line"},
        {"read x; printf \"up\\033[2J\\n\"; sleep 100", "its answer \"up?[2J\" is not"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        const Run *result = run("twobit simulate pong --seed 1 --record game --p1 'exec:%s'%s",
                                cases[i][0], i < LATE_CASES ? " --move-time 300" : PATIENTLY);
        assert_int_equal(result->status, 0);
        EXPECT_TEXT(result->out, "\n1,p2,");
        EXPECT_TEXT(result->err, cases[i][1]);
        EXPECT_TEXT(run("twobit replay --check game")->out, "pong p2 ");
    }
}

// A killed process that nobody has waited for yet counts as gone.
static bool has_gone(const char *pid_file) {
    return run("grep -qv '^[0-9]* (.*) Z' /proc/$(cat %s)/stat", pid_file)->status != 0;
}

TEST(no_bot_outlives_the_program_however_that_ends) {
    const char *commands[] = {"pong --p2", "simulate pong --p2", "arena pong easy"};
    const int signals[] = {SIGTERM, SIGKILL};
    put_file("stubborn", "trap '' TERM HUP; sleep 600 & echo $! >grandchild; echo $$ >child; wait");
    for (size_t i = 0; i < COUNT(commands) * COUNT(signals); i++) {
        char arguments[128];
        snprintf(arguments, sizeof arguments, "%s 'exec:sh stubborn' --move-time 600000%s",
                 commands[i / 2], i / 2 == 2 ? " --jobs 1" : "");
        run("rm -f child grandchild");
        Terminal *terminal = twobit(arguments);
        AWAIT(terminal, contents(at_home("child"), NULL)[0] != '\0');
        assert_false(has_gone("grandchild"));
        kill(terminal->pid, signals[i % 2]);
        await_exit(terminal);
        AWAIT(terminal, has_gone("child") && has_gone("grandchild"));
    }
}

TEST(a_person_plays_a_bot_and_is_told_of_its_forfeit) {
    Terminal *terminal = twobit("pong --record game --p2 'exec:for i in 1 2 3; do read x; echo D; "
                                "done; echo oops >&2; exit 1'" PATIENTLY);
    await(terminal, "forfeits");
    await(terminal, "You win");
    type(terminal, "q");
    assert_int_equal(await_exit(terminal), 0);
    EXPECT_TEXT(run("twobit replay --check game")->out, "pong p1 3 ");
}

TEST(a_guest_plays_the_bot_of_a_host) {
    Terminal *host =
        twobit("host pong --to 1 --headless --port 0 --bind 127.0.0.1 --code abc "
               "--record game --p1 'exec:while read -r line; do echo U; done'" PATIENTLY);
    await(host, "--code abc");
    char join[80];
    assert_int_equal(sscanf(strstr(screen_of(host), "twobit join "), "twobit %79[^\n]", join), 1);
    await(twobit(join), "Rematch");
    AWAIT(host, contents(at_home("game"), NULL)[0] != '\0');
    const Replay *replay = replay_from(at_home("game"), &(GameState){0});
    assert_int_equal(replay->setup.players[0], PLAYER_PROGRAM);
    assert_int_equal(replay->history[replay->steps - 1].pads[0], PAD_UP);
}

TEST(no_file_can_name_a_command) {
    put_file(SETTINGS, "[pong.modern]\np2 = exec:touch ran\n");
    Terminal *terminal = twobit("pong");
    await(terminal, "settings.ini:2: p2 must be");
    type(terminal, "q");
    await_exit(terminal);

    run("twobit simulate pong --to 1 --p2 '" RESTING "' --record game;"
        "sed -i 's/^name p2 .*/name p2 touch ran/' game");
    run("rm " SETTINGS);
    terminal = twobit("replay game");
    await(terminal, "touch ran");
    type(terminal, "q");
    await_exit(terminal);
    run("mkdir -p " DATA "suspended; { printf 'twobit suspended 1\\nid 1\\n'; cat game; } >" DATA
        "suspended/pong-modern.txt");
    assert_refused("twobit continue", "a game with a bot cannot be continued");
    assert_int_not_equal(run("test -e ran")->status, 0);
}

TEST(the_starter_bots_beat_a_bot_that_rests) {
    const char *cases[][2] = {{"pong --to 2", "python3 " STARTER("pong.py")},
                              {"pong --to 2", "node " STARTER("pong.mjs")},
                              {"nibbles --walls", "python3 " STARTER("nibbles.py")},
                              {"nibbles --walls", "node " STARTER("nibbles.mjs")}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        const Run *result = run("twobit arena %s 'exec:%s' '" RESTING
                                "' --games 2 --seed 1 --csv" PATIENTLY " | sed -n 2p",
                                cases[i][0], cases[i][1]);
        assert_string_equal(result->err, "");
        EXPECT_TEXT(result->out, "examples/bots/");
        EXPECT_TEXT(result->out, ",2,0,0,0\n");
    }
}

// The test's server fails on any call that breaks the API's rules, and prints a line for each game.
#define BESIDE_A_BATTLESNAKE(flag, game, timeout)                                                  \
    "python3 $ROOT/tests/support/battlesnake_server.py " flag " 'twobit simulate nibbles " game    \
    " --seed 1 --record game" PATIENTLY                                                            \
    " --p1 \"exec:python3 " STARTER("battlesnake.py") " $URL --timeout " timeout " 2>>log\"'"

TEST(a_battlesnake_plays_each_round_as_a_game_of_its_own) {
    const Run *result =
        run(BESIDE_A_BATTLESNAKE("", "--p2 easy --walls --size 11x11 --length 3", "20000"));
    EXPECT(result->status == 0, "%s", result->err);
    int rounds = count_in(result->out, "standard length 3 hazards 0 ");
    EXPECT_TEXT(result->out, " grew\n");
    assert_string_equal(contents(at_home("log"), NULL), "");
    char last[32];
    snprintf(last, sizeof last, "\"round\":%d,", rounds);
    EXPECT_TEXT(run("twobit replay --json game | tail -n 1")->out, last);

    result = run(BESIDE_A_BATTLESNAKE("--faulty", "--mode endless --level 2", "1500"));
    EXPECT(result->status == 0 && strstr(result->out, "hazards 0") == NULL, "%s%s", result->out,
           result->err);
    assert_string_equal(
        run("head -n 3 log | cut -d '(' -f 1")->out,
        "/move, turn 0: HTTPException\n/move, turn 1: KeyError\n/move, turn 2: TimeoutError\n");
    result =
        run("python3 $ROOT/tests/support/battlesnake_server.py 'twobit simulate nibbles" PATIENTLY
            " --p1 \"exec:python3 " STARTER("battlesnake.py") " $URL/other --timeout 20000\"'");
    EXPECT_TEXT(result->err, "no Battlesnake answers at http://127.0.0.1:");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SANDBOX(a_bot_reads_the_state_and_its_answers_are_its_pads),
        IN_SANDBOX(a_replay_as_json_is_what_the_bot_was_told_with_the_moves_made),
        IN_SANDBOX(a_bot_that_misbehaves_forfeits_with_its_cause),
        IN_TERMINAL(no_bot_outlives_the_program_however_that_ends),
        IN_TERMINAL(a_person_plays_a_bot_and_is_told_of_its_forfeit),
        IN_TERMINAL(a_guest_plays_the_bot_of_a_host),
        IN_TERMINAL(no_file_can_name_a_command),
        IN_SANDBOX(the_starter_bots_beat_a_bot_that_rests),
        IN_SANDBOX(a_battlesnake_plays_each_round_as_a_game_of_its_own),
    };
    return cmocka_run_group_tests_name("program: bots", tests, NULL, NULL);
}
