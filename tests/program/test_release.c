// What release 1 made, and a program written against it, give today what they gave then.
#include "support/sandbox.h"

#define SAMPLES "tests/samples/release-1"

static void assert_prints_file(const Run *result, const char *path) {
    EXPECT(result->status == 0, "%s", result->err);
    assert_string_equal(result->out, contents(path, NULL));
}

TEST(every_level_of_the_campaign_replays) {
    assert_prints_file(run("cd \"$ROOT/" SAMPLES "/campaign\" && for replay in *.replay; do "
                           "printf '%%s ' $replay && twobit replay --check $replay || exit; done"),
                       SAMPLES "/campaign.txt");
}

static void assert_program_works(const char *header_folder) {
    assert_prints_file(run("cc -I \"$ROOT/%s\" \"$ROOT/" SAMPLES "/program.c\" "
                           "\"$ROOT/" BUILD "/libtwobit.so.1\" -o program && "
                           "LD_LIBRARY_PATH=\"$ROOT/" BUILD "\" ./program && "
                           "twobit replay --check pong.replay && twobit replay --check duel.replay",
                           header_folder),
                       SAMPLES "/program.txt");
}

TEST(a_program_compiled_then_runs_on_todays_library) {
    assert_program_works(SAMPLES);
}

TEST(the_same_program_compiles_today) {
    assert_program_works("src/ports/library");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SANDBOX(every_level_of_the_campaign_replays),
        IN_SANDBOX(a_program_compiled_then_runs_on_todays_library),
        IN_SANDBOX(the_same_program_compiles_today),
    };
    return cmocka_run_group_tests_name("program: release 1", tests, NULL, NULL);
}
