// The rules of the source's layout.
#include "core/game.h"
#include "support/sandbox.h"

// Comments may give examples, so only code counts. GNOME Nibbles is another program.
TEST(nothing_outside_the_games_names_one) {
    for (const Game *const *game = games; *game != NULL; game++) {
        const Run *found =
            run("cd $ROOT/src && find . -name '*.[chs]' -o -name '*.js' | grep -v '^./games/' | "
                "xargs grep -Hni '%s' | sed -E 's,(//|/\\*|:[0-9]+: *[*;]).*,,' | "
                "sed 's/gnome.nibbles//Ig' | grep -i '%s'",
                (*game)->name, (*game)->name);
        assert_string_equal(found->out, "");
        assert_string_equal(found->err, "");
    }
    EXPECT_TEXT(run("grep -li pong $ROOT/src/games/*.c")->out, "catalog.c");
}

// tsort fails on a cycle. A header, its inline part and its source count as one file.
TEST(no_files_include_each_other_in_a_circle) {
    const Run *result =
        run("cd $ROOT/src && grep -r --include='*.[ch]' '^#include \"' * | "
            "sed -E 's/_inline//g; s/\\.[ch]:#include \"(.*)\\.h\".*/ \\1/' | tsort");
    assert_string_equal(result->err, "");
    EXPECT_TEXT(result->out, "core/game\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SANDBOX(nothing_outside_the_games_names_one),
        IN_SANDBOX(no_files_include_each_other_in_a_circle),
    };
    return cmocka_run_group_tests_name("layers", tests, NULL, NULL);
}
