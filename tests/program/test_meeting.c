// Bots that join a host or a server from processes of their own.
#include <signal.h>

#include "support/hosting.h"
#include "support/setups.h"

#define RESTING "while read -r line; do echo -; done"
#define NONSENSE "read -r line; echo oops >&2; echo X; cat >/dev/null"

// The terminal only shows its output.
static Terminal *open_bot(const char *name, const char *command, const char *flags) {
    return in_terminal(
        "exec twobit join 127.0.0.1:%u --code abc --name %s --bot '%s' %s </dev/null", host_port,
        name, command, flags);
}

static void assert_bot_refused(const char *flags, const char *words) {
    const Run *result = run("twobit join 127.0.0.1:%u --code abc %s", host_port, flags);
    assert_int_not_equal(result->status, 0);
    EXPECT_TEXT(result->err, words);
}

TEST(a_late_bot_is_marked_and_holds_nobody_up) {
    Terminal *host = open_host("pong --to 1");
    Terminal *bot = open_bot("slow", "tee told | while read -r line; do sleep 0.2; echo U; done",
                             "--record slow");
    await(host, "slow (bot)");
    await(bot, "The bot was in time for");
    await(host, "Rematch");
    await_same_replays("host", "slow", "pong p");
    const Replay *replay = replay_from(at_home("slow"), &(GameState){0});
    assert_int_equal(replay->setup.players[1], PLAYER_PROGRAM);
    assert_int_equal(replay->history[replay->steps - 1].pads[1], PAD_UP);
    assert_true(count_in(contents(at_home("told"), NULL), "\"you\":1,") < (int)replay->steps / 4);
    type(host, "q");
    assert_int_equal(await_exit(bot), 0);
}

// It steers in a square, so an answer in any other step than its own would show.
TEST(over_a_link_that_fails_each_step_is_asked_once_and_takes_only_its_own_answer) {
    put_file("square.py", "import json, sys, time\n"
                          "for line in sys.stdin:\n"
                          "    step = json.loads(line)['step']\n"
                          "    print(step, file=open('steps', 'a'))\n"
                          "    time.sleep(0.4 * (step == 9))\n"
                          "    print('DRUL'[step // 3 % 4], flush=True)\n");
    open_host("nibbles --headless --size 20x20 --speed 7 --length 1 --apples 1 --p1 easy");
    host_port = open_relay(host_port, 5, 20);
    Terminal *bot = open_bot("square", "python3 square.py", "--record game");
    AWAIT(bot, count_in(contents(at_home("steps"), NULL), "\n") > 15);
    relay_weather->down_until = INT64_MAX;
    await(bot, "dialling again");
    relay_weather->down_until = 0;
    int asked = count_in(contents(at_home("steps"), NULL), "\n");
    await(bot, "Connected again");
    AWAIT(bot, count_in(contents(at_home("steps"), NULL), "\n") > asked + 15);
    kill(bot->pid, SIGINT);
    assert_int_equal(await_exit(bot), 128 + SIGINT);
    assert_int_equal(run("sort -c -n -u steps")->status, 0);
    const Replay *replay = replay_from(at_home("game"), &(GameState){0});
    int turns = 0;
    for (uint32_t step = 0; step < replay->steps; step++) {
        uint8_t own = (uint8_t[]){PAD_DOWN, PAD_RIGHT, PAD_UP, PAD_LEFT}[step / 3 % 4];
        uint8_t pad = replay->history[step].pads[1];
        EXPECT(pad == 0 || (pad == own && step != 9), "%u at step %u", pad, step);
        turns += pad != 0;
    }
    assert_true(turns > 0);
}

TEST(a_bot_that_is_killed_takes_its_seat_back_and_plays_match_after_match) {
    Terminal *host = open_host("pong --headless --to 2");
    Terminal *first = open_bot("first", "while read -r line; do echo U; done", "");
    await(first, "In a room for Pong");
    Terminal *second = open_bot("second", "tee told | while read -r line; do echo U; done", "");
    AWAIT(second, strstr(contents(at_home("told"), NULL), "\"step\":") != NULL);
    kill(second->pid, SIGKILL);
    await(first, "second (bot) is not");
    second = open_bot("second", "while read -r line; do echo U; done", "");
    await(second, "with the bot as p2");
    await(host, "Pong modern: first (bot)");
    assert_null(strstr(screen_of(host), "a computer for"));
    AWAIT(first, count_in(screen_of(first), "begins") == 2);
}

TEST(an_authors_two_bots_meet_in_a_servers_queue_and_a_forfeit_has_its_cause) {
    open_serve("--code abc");
    assert_bot_refused("--bot cat", "or --queue GAME");
    Terminal *good = open_bot("good", RESTING, "--queue pong");
    await(good, "In the queue for Pong, as good");
    Terminal *bad = open_bot("bad", NONSENSE, "--queue pong");
    for (int matches = 1; matches <= 3; matches++) {
        AWAIT(good, count_in(good->output, "good (bot) 0 (won)") == matches);
    }
    assert_int_equal(await_exit(bad), 1);
    AWAIT(good, strstr(good->output, "in place 1 of 2 bots"));
    EXPECT_TEXT(bad->output, "\"X\" is not one of U, D, L, R and -; its last error output: oops");
    EXPECT_TEXT(bad->output, "three matches in a row");
    const Run *result = run("XDG_DATA_HOME=~/other twobit join 127.0.0.1:%u --code abc --name good "
                            "--bot cat --queue pong",
                            host_port);
    EXPECT_TEXT(result->err, "called good already; give another with --name");
    assert_bot_refused("--bot cat --queue pong --name 'a (b)'", "cannot have round brackets");
}

TEST(what_cannot_work_is_refused_with_its_cause) {
    open_host("pong --headless --players 4");
    assert_bot_refused("--queue pong", "--bot must give the command");
    assert_bot_refused("--bot cat --queue chess", "--queue must be pong or nibbles");
    assert_bot_refused("--bot cat --watch", "does not go with --bot");
    assert_bot_refused("--bot cat --queue pong", "has no queue");
    assert_bot_refused("--bot cat --code xyz", "wrong code");
    assert_bot_refused("--bot no-such-bot", "no-such-bot cannot play: it exited with status 127");
    assert_bot_refused("--bot 'echo hello; cat'", "it says \"hello\" before it is asked");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        NETWORK_TEST(a_late_bot_is_marked_and_holds_nobody_up),
        NETWORK_TEST(over_a_link_that_fails_each_step_is_asked_once_and_takes_only_its_own_answer),
        NETWORK_TEST(a_bot_that_is_killed_takes_its_seat_back_and_plays_match_after_match),
        NETWORK_TEST(an_authors_two_bots_meet_in_a_servers_queue_and_a_forfeit_has_its_cause),
        NETWORK_TEST(what_cannot_work_is_refused_with_its_cause),
    };
    return cmocka_run_group_tests_name("program: meeting", tests, NULL, NULL);
}
