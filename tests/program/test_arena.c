// The arena: who plays whom, what it prints and keeps, and stopping and resuming it.
#include <signal.h>

#include "support/terminal.h"

#define RESTING "exec:while read -r line; do echo -; done"
#define PATIENTLY " --move-time 200000"

TEST(it_swaps_seats_on_equal_seeds_and_keeps_the_losses) {
    const Run *result = run("twobit arena pong --to 2 '" RESTING " # a,\"b\"' expert --games 4 "
                            "--seed 7 --record lost --csv" PATIENTLY);
    // A strength w makes 4 wins and the imaginary draw most likely where 4 / (1 + exp(2w)) + 0.5 =
    // 1 / (1 + exp(-w)). So w is 1.287, which is 223 points.
    assert_string_equal(result->out, "player,rating,low,high,won,drawn,lost,forfeits\n"
                                     "expert,1723,1435,2012,4,0,0,0\n"
                                     "\"" RESTING " # a,\"\"b\"\"\",1277,988,1565,0,0,4,0\n");
    assert_string_equal(run("ls lost | sed 's/.*lost-to-//'")->out,
                        "2-expert-seed7-as-p1.replay\n2-expert-seed7-as-p2.replay\n"
                        "2-expert-seed8-as-p1.replay\n2-expert-seed8-as-p2.replay\nrun.txt\n");
    EXPECT_TEXT(run("twobit replay --check lost/*7-as-p2*")->out, "pong p1 ");
}

TEST(it_keeps_so_many_losses_of_a_named_bot_with_its_errors) {
    put_file("bot", "seq 20000 >&2; while read -r line; do echo -; done; echo bye >&2");
    const Run *result = run("twobit arena pong --to 1 'my/bot=exec:sh bot' best=expert --games 6 "
                            "--keep 2 --seed 1 --record lost" PATIENTLY);
    EXPECT_TEXT(result->out, "0        -  best\n");
    EXPECT_TEXT(result->out, "  my/bot\n");
    EXPECT_TEXT(result->out, "rank    1    2\n   1    -    6\n   2    0    -\n");
    EXPECT_TEXT(result->out, "Replays of 2 of the 6 lost games are in lost\n");
    assert_string_equal(run("ls lost | sed s/1-my_bot-lost-to-2-best-seed1-as-// | xargs")->out,
                        "p1.log p1.replay p2.log p2.replay run.txt\n");
    assert_string_equal(run("cat lost/*p1.log | wc -c; tail -n 2 lost/*p1.log")->out,
                        "65536\n20000\nbye\n");
    EXPECT_TEXT(run("cat lost/*p2.replay")->out, "name p2 my/bot\n");
}

TEST(a_bots_start_has_its_own_limit_and_is_no_part_of_its_time_for_a_move) {
    const Run *result =
        run("twobit arena pong 'exec:sleep 100' easy --games 2 --move-time 20 --start-time 30");
    EXPECT_TEXT(result->err, "no answer in 50 ms (end each line and flush it; --start-time gives");
    EXPECT_TEXT(run("cat " DATA "arena/pong-1/*p2.log")->out, "twobit: p2 (sleep 100) forfeits");

    put_file("bot", "for i in 1 2 3; do read -r line; sleep 0.05; echo -; done");
    run("twobit arena pong 'exec:sh bot' easy --games 2 --record slow >table" PATIENTLY);
    assert_string_equal(run("awk '/exec/ { print ($10 >= 50) }' table")->out, "1\n");
    assert_string_equal(run("awk '/^1 / { print $5 }' slow/run.txt")->out, "2\n");
}

TEST(each_run_has_a_folder_of_its_own) {
    const char *runs[] = {"pong --to 2 easy expert", "nibbles easy normal",
                          "pong --to 2 expert easy"};
    for (size_t i = 0; i < COUNT(runs); i++) {
        assert_int_equal(run("twobit arena %s --games 2 --seed 1", runs[i])->status, 0);
    }
    assert_string_equal(run("cd " DATA "arena && ls -d */* | cut -d / -f 1 | uniq -c | xargs")->out,
                        "3 nibbles-1 3 pong-1 1 pong-2\n");
}

TEST(runs_that_share_a_folder_keep_their_own_losses) {
    const char *rest = "'s=" RESTING "' expert --games 2 --seed 1 --record lost" PATIENTLY;
    run("twobit arena nibbles --walls %s; twobit arena pong --to 1 %s", rest, rest);
    EXPECT_TEXT(run("twobit replay --check lost/1-s-*-p1.replay")->out, "nibbles");
    EXPECT_TEXT(run("twobit replay --check lost/run-2-1-s-*-p1.replay")->out, "pong");
}

TEST(a_run_is_not_resumed_with_a_bot_that_has_changed) {
    const char *arena = "twobit arena pong 'exec:sh bot 2>> log' easy --record $HOME/lost --games";
    char again[128];
    snprintf(again, sizeof again, "cd ${PLACE-.} && %s 4 --resume", arena);
    put_file("log", "");
    put_file("bot", "echo oops >&2");
    run("%s 2", arena);
    put_file("bot", "echo another >&2");
    assert_refused(again, "bot has changed since that run");
    put_file("bot", "echo oops >&2");
    EXPECT_TEXT(run("PLACE=lost; %s", again)->err, "had the file bot, which is not to be found");
    EXPECT_TEXT(run("%s", again)->err, "going on after the 2 games in ");
}

TEST(the_table_is_the_same_on_any_number_of_cores) {
    const char *runs[] = {"pong --to 3 easy normal hard expert --games 20",
                          "pong --to 2 expert hard --sprt 0,100"};
    for (size_t i = 0; i < COUNT(runs); i++) {
        assert_int_equal(
            run("for n in 1 3; do twobit arena %s --seed 1 --record lost --jobs $n >$n; "
                "done; cmp 1 3",
                runs[i])
                ->status,
            0);
        EXPECT_TEXT(run("awk '/^ .* to / { print $NF }' 1")->out, "expert\nhard\n");
    }
}

// Each bot notes the process that started it. With three jobs, each waits until three have.
TEST(it_plays_as_many_games_at_a_time_as_it_may_use_cores) {
    const char *arena = "twobit arena pong 'exec:echo $PPID >>parents' easy --games 40" PATIENTLY;
    run("taskset -c \"$(taskset -cp $$ | sed 's/.* //; s/[-,].*//')\" %s", arena);
    assert_string_equal(run("sort -u parents | wc -l")->out, "1\n");
    run("rm parents; twobit arena pong 'exec:echo $PPID >>parents; until [ $(wc -l <parents) -ge 3 "
        "]; "
        "do sleep 0.01; done' easy --games 4 --jobs 3" PATIENTLY);
    assert_string_equal(run("sort -u parents | wc -l")->out, "3\n");
}

TEST(a_free_for_all_rates_all_who_are_in_it) {
    const Run *result =
        run("twobit arena nibbles --size 12x12 easy normal a=easy 'exec:exit 1' --players 3 "
            "--games 2 --seed 1 --record lost" PATIENTLY);
    EXPECT_TEXT(result->out, "3 games for each three");
    EXPECT_TEXT(result->out, "0      0      9         9        -  exec:exit 1\n");
    EXPECT_TEXT(result->out, "\n   4    0    0    0    -\n");
    EXPECT_TEXT(run("cat lost/*as-p3-game4.replay")->out, "players easy normal program\n");
    result = run("twobit arena nibbles --size 12x12 easy easy normal easy --players 4 --games 8 "
                 "--seed 1 --csv");
    EXPECT_TEXT(result->out, "forfeits\nnormal,");
}

TEST(solo_games_rank_by_the_scores_that_simulate_gives) {
    const char *game = "nibbles --size 10x10 --seed 3 --games 4";
    run("twobit arena %s easy normal --players 1 --csv >table", game);
    char row[80];
    snprintf(row, sizeof row, "%.70s",
             run("twobit simulate %s --p1 easy | awk -F , 'NR > 1 { sum += $4 } END "
                 "{ printf \"\\neasy,%%.1f,\", sum / 4 }'",
                 game)
                 ->out);
    EXPECT_TEXT(contents(at_home("table"), NULL),
                "player,score,low,high,worst,best,won,forfeits\nnormal,");
    EXPECT_TEXT(contents(at_home("table"), NULL), row);
    EXPECT_TEXT(run("twobit arena pong --players 1 hard easy --games 1")->out, "pong ladder");
    EXPECT_TEXT(run("twobit arena nibbles --size 10x10 --seed 3 --games 1 --players 1 easy "
                    "'up=exec:while read -r l; do echo U; done'")
                    ->err,
                "up did not end its game on seed 3, which was cut off after 800 steps");
    assert_refused("twobit arena pong a=easy a=hard", "two players are called \"a\"");
}

TEST(a_sequential_test_stops_when_it_has_decided) {
    const char *test = "twobit arena pong --to 1 --seed 1 --sprt 0,100";
    EXPECT_TEXT(run("%s new=expert easy", test)->out,
                "H1 accepted: the lead of new is more than 0 Elo\n");
    EXPECT_TEXT(run("%s easy expert", test)->out,
                "H0 accepted: the lead of easy is less than 100 Elo\n");
    EXPECT_TEXT(run("%s easy expert --csv", test)->out, ",H0\n");
    const char *out = run("%s expert easy --games 4", test)->out;
    EXPECT_TEXT(out, "first named: 0 0 0 0 2\n");
    EXPECT_TEXT(out, "Undecided");
}

TEST(what_makes_no_sense_is_refused) {
    const char *cases[][2] = {{"pong human easy", "not human"},
                              {"nibbles easy normal --p3 hard", "add --players 3"},
                              {"nibbles easy normal --players 3", "at least 3 players"},
                              {"pong --mode doubles --players 4", "has 2 sides"},
                              {"nibbles --mode endless --players 2", "has 1 side"},
                              {"pong --classic", "nor a score"},
                              {"nibbles --mode daily", "only one"},
                              {"nibbles --classic easy", "no computer players"},
                              {"pong =easy", "must have 1 to 40 bytes"},
                              {"pong easy --sprt 0,5", "exactly two"},
                              {"pong easy hard --sprt 5,0", "the smaller first"},
                              {"pong easy hard --sprt 0,nan", "the smaller first"},
                              {"pong easy hard --sprt 5", "the smaller first"},
                              {"pong easy hard --record /dev/null/x", "cannot record"},
                              {"pong easy hard --resume", "no run of pong"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        char command[128];
        snprintf(command, sizeof command, "twobit arena %s", cases[i][0]);
        assert_refused(command, cases[i][1]);
    }
}

// The bot forfeits at once, but in its fourth game it waits to be let go.
#define STOPPABLE "arena pong --to 1 'exec:sh bot' easy normal --games 6 --jobs 1" PATIENTLY

TEST(it_shows_the_standings_and_after_ctrl_c_goes_on_to_the_same_end) {
    put_file("bot", "echo >>games; if [ $(wc -l <games) = 4 ]; then sleep 600; fi; exit 4");
    Terminal *terminal = twobit(STOPPABLE);
    await(terminal, "] game 4 of 18");
    await(terminal, "0      0      3         3        -  exec:sh bot");
    assert_refused("twobit " STOPPABLE " --resume", "is still going");
    type(terminal, "\003");
    assert_int_equal(await_exit(terminal), 128 + SIGINT);
    EXPECT_TEXT(screen_of(terminal), "3 of 18 games");
    EXPECT_TEXT(screen_of(terminal), "--resume goes on");
    assert_int_equal(count_in(screen_of(terminal), "forfeits at step 0"), 1);
    assert_int_equal(count_in(screen_of(terminal), "95% interval"), 1);

    // A later run of something else is in the way, and a kill has left half a line.
    run("twobit arena pong --to 1 easy hard --games 2; printf '4 1  0' >>" DATA
        "arena/pong-1/run.txt");
    assert_int_equal(run("twobit " STOPPABLE " --resume >resumed")->status, 0);
    assert_string_equal(run("wc -l <games")->out, "13\n");
    run("mv " DATA "arena/pong-1 first; "
        "twobit " STOPPABLE " --seed $(sed -n 's/^seed //p' first/run.txt) >whole");
    assert_int_equal(run("cmp resumed whole && diff -r first " DATA "arena/pong-1")->status, 0);
}

#define SAMPLED                                                                                    \
    "twobit arena nibbles 'exec:touch ran' easy normal --players 3 --record 'a[*]' --resume"

TEST(the_run_of_release_1_2_is_read_and_never_obeyed) {
    run("mkdir 'a[*]' && cp $ROOT/tests/samples/arena-1.txt 'a[*]/run.txt'");
    const Run *result = run(SAMPLED " --games 6");
    EXPECT_TEXT(result->out, "6 games for each three, from seed 9");
    EXPECT_TEXT(result->out, "1522   1360 to 1683      2      0      4         0     0.21");
    assert_refused(SAMPLED " --walls", "run.txt:5: that run has \"options");
    assert_refused(SAMPLED " --seed 1", "that run is from seed 9");
    assert_refused("twobit arena nibbles hard easy normal --players 3 --record 'a[*]' --resume",
                   "that run has \"player exec:touch ran\"");
    run("sed -i '/^3 /d' a*/run.txt");
    assert_refused(SAMPLED, "run.txt:14: this is not the line of game 3");
    run("sed -i 's/arena 1/arena 2/' a*/run.txt");
    assert_refused(SAMPLED, "from a newer twobit");
    assert_int_not_equal(run("test -e ran")->status, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SANDBOX(it_swaps_seats_on_equal_seeds_and_keeps_the_losses),
        IN_SANDBOX(it_keeps_so_many_losses_of_a_named_bot_with_its_errors),
        IN_SANDBOX(a_bots_start_has_its_own_limit_and_is_no_part_of_its_time_for_a_move),
        IN_SANDBOX(each_run_has_a_folder_of_its_own),
        IN_SANDBOX(runs_that_share_a_folder_keep_their_own_losses),
        IN_SANDBOX(a_run_is_not_resumed_with_a_bot_that_has_changed),
        IN_SANDBOX(the_table_is_the_same_on_any_number_of_cores),
        IN_SANDBOX(it_plays_as_many_games_at_a_time_as_it_may_use_cores),
        IN_SANDBOX(a_free_for_all_rates_all_who_are_in_it),
        IN_SANDBOX(solo_games_rank_by_the_scores_that_simulate_gives),
        IN_SANDBOX(a_sequential_test_stops_when_it_has_decided),
        IN_SANDBOX(what_makes_no_sense_is_refused),
        IN_TERMINAL(it_shows_the_standings_and_after_ctrl_c_goes_on_to_the_same_end),
        IN_SANDBOX(the_run_of_release_1_2_is_read_and_never_obeyed),
    };
    return cmocka_run_group_tests_name("program: arena", tests, NULL, NULL);
}
