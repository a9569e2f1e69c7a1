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

// Each may include only itself and those before it. A port includes no other port.
TEST(every_include_leads_down) {
    const Run *result = run(
        "cd $ROOT/src && grep -r --include='*.[ch]' '^#include \"' * | awk -F '[/\"]' '"
        "BEGIN { split(\"base core games match formats net tiles store shell posix ports serve\", "
        "layers, \" \");"
        "  for (i in layers) rank[layers[i]] = i + 0 }"
        "{ split($0, parts, \"\\\"\"); split(parts[2], to, \"/\") }"
        "!($1 in rank) || rank[to[1]] > rank[$1] || $1 == \"ports\" && to[1] == $1 && to[2] != $2 "
        "{ print }"
        "END { print NR \" includes\" >\"/dev/stderr\" }'");
    assert_string_equal(result->out, "");
    assert_true(strtol(result->err, NULL, 10) > 500);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SANDBOX(nothing_outside_the_games_names_one),
        IN_SANDBOX(no_files_include_each_other_in_a_circle),
        IN_SANDBOX(every_include_leads_down),
    };
    return cmocka_run_group_tests_name("layers", tests, NULL, NULL);
}
