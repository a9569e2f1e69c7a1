// Level files through the program: checking them, finding them by name, and folders as campaigns.
#include "support/terminal.h"

#define ROOM "size = 12x8\nstart\n\n\n  @\nend\n"

// One apple lies straight ahead, so the level wins itself.
#define SPRINT                                                                                     \
    "format = 2\ngoal = 1\napples = 0\nspeed = 9\nlength = 2\nsize = 12x8\nstart\n\n  1   "        \
    "*\nend\n"

TEST(level_prints_size_name_picture_and_warnings) {
    const Run *result = run("twobit level \"$ROOT/tests/samples/level-1.nsnake\"");
    assert_int_equal(result->status, 0);
    EXPECT_TEXT(result->out,
                "22x10, 68 walls\nTwo rooms\n######################\n#         #          #\n#  @");
    EXPECT_TEXT(result->err, "level-1.nsnake:12: warning: a blank row opens a hole");
    EXPECT_TEXT(result->err, "level-1.nsnake:16: warning: 1 cell of ground is unreachable");
    assert_string_equal(run("twobit level \"$ROOT/tests/samples/level-2.nsnake\"")->err, "");
    put_file("bad", "name = x\nstart\n#######\n# @ ? #\nend\n");
    assert_refused("twobit level bad", "bad:4: '?' in column 5");
}

static int nsnake_levels;

static void assert_level_plays(const char *path) {
    const Run *result = run("twobit simulate nibbles --level '%s' --p1 normal --games 3 --seed 1 |"
                            "awk -F, '$4 > 0 && NR > 1' | grep -c lost",
                            path);
    EXPECT(strtol(result->out, NULL, 10) > 0, "%s: %s", path, result->err);
    assert_int_equal(run("twobit simulate nibbles --level '%s' --p2 easy", path)->status, 0);
    nsnake_levels++;
}

TEST(all_of_the_levels_of_nsnake_load_and_play) {
    for_each_file("/usr/share/games/nsnake/levels/*", assert_level_plays);
    assert_int_equal(nsnake_levels, 31);
    assert_string_equal(run("twobit level nsnake | grep -c ' walls$'")->out, "31\n");
}

TEST(an_installed_level_is_found_by_its_title_or_its_files_name) {
    put_file(DATA "levels/mine.nsnake", "name = Big Room\n" ROOM);
    put_file("system/twobit/levels/theirs.nsnake", ROOM);
    const char *names[] = {"mine", "MINE.nsnake", "'big room'", "theirs", "orchard"};
    for (size_t i = 0; i < COUNT(names); i++) {
        const Run *result =
            run("XDG_DATA_DIRS=/none:$HOME/system twobit simulate nibbles --p1 easy "
                "--record game --level %s && cat game",
                names[i]);
        EXPECT_TEXT(result->out, i < 3 ? "name = Big Room" : i == 3 ? "name = theirs" : "Orchard");
    }
    assert_refused("twobit level nowhere", "no installed level has that name");
}

TEST(a_built_in_level_is_printed_as_a_file_that_plays_alike) {
    const char *names[] = {"pantry", "Orchard", "'haunted house'", "wormholes"};
    for (size_t i = 0; i < COUNT(names); i++) {
        const Run *result =
            run("twobit level %s --print >copy && twobit level copy >/dev/null &&"
                "for level in copy %s; do twobit simulate nibbles --level \"$level\" "
                "--p1 easy --seed 1 --record game >/dev/null && cksum <game && rm game; "
                "done | uniq -c",
                names[i], names[i]);
        EXPECT_TEXT(result->out, "      2 ");
    }
    EXPECT_TEXT(run("twobit level --print pantry")->out, "hint = A key opens its doors.");
    assert_refused("twobit level pantry", "add --print");
    assert_refused("twobit level nsnake --print", "is a campaign");
    assert_refused("twobit level nowhere --print", "no installed level");
}

TEST(a_folder_is_checked_in_the_order_that_people_count) {
    put_file("tour/level10.nsnake", ROOM);
    put_file("tour/Level2.nsnake", ROOM);
    put_file("tour/level1", ROOM);
    put_file("tour/README", "Three levels.\n");
    assert_string_equal(run("twobit level tour | grep -i level")->out, "level1\nLevel2\nlevel10\n");
    put_file("tour/level3.nsnake", "start\n?\nend\n");
    assert_refused("twobit level tour", "level3.nsnake:2: '?'");
    assert_refused("mkdir empty && twobit level empty", "holds no level");
    assert_refused("for i in $(seq 100); do cp tour/level1 empty/$i; done; twobit level empty",
                   "at most 99 levels");
}

TEST(a_folder_plays_as_a_campaign_and_its_replays_carry_their_levels) {
    put_file("tour/1.nsnake", "name = First steps\n" SPRINT);
    put_file("tour/2.nsnake", "name = Second wind\n" SPRINT);
    const char *names[] = {"First steps", "Second wind"};
    for (size_t i = 0; i < COUNT(names); i++) {
        Terminal *terminal = twobit("nibbles --level tour --record game");
        await(terminal, " start ");
        type(terminal, "d");
        await(terminal, "You win");
        type(terminal, "\x03");
        await_exit(terminal);
        EXPECT_TEXT(contents(at_home("game"), NULL), names[i]);
    }
    EXPECT_TEXT(run("rm -r tour && twobit replay --check game")->out, "nibbles won");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_TERMINAL(level_prints_size_name_picture_and_warnings),
        IN_TERMINAL(all_of_the_levels_of_nsnake_load_and_play),
        IN_TERMINAL(an_installed_level_is_found_by_its_title_or_its_files_name),
        IN_TERMINAL(a_built_in_level_is_printed_as_a_file_that_plays_alike),
        IN_TERMINAL(a_folder_is_checked_in_the_order_that_people_count),
        IN_TERMINAL(a_folder_plays_as_a_campaign_and_its_replays_carry_their_levels),
    };
    return cmocka_run_group_tests_name("program: levels", tests, NULL, NULL);
}
