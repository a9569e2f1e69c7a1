// What `make install`, `make deb` and `make rom` give a user, from a copy of the checkout.
#include "support/terminal.h"

#define COPY                                                                                       \
    "mkdir copy && cd $ROOT && cp -R LICENSE Makefile assets mk packaging src tools ~/copy && cd " \
    "&& "
#define MAKE "make -s -C $ROOT BUILD=" BUILD " "

static const char *must_run(const char *command) {
    const Run *result = run("%s", command);
    EXPECT(result->status == 0, "%s\n%s%s", command, result->out, result->err);
    return result->out;
}

static void assert_every_mode_plays(const char *program) {
    const char *const modes[] = {"pong",
                                 "pong --classic",
                                 "nibbles",
                                 "nibbles --level 12",
                                 "nibbles --p2 hard",
                                 "nibbles --classic"};
    for (size_t i = 0; i < COUNT(modes); i++) {
        char command[256];
        snprintf(command, sizeof command, "exec %s %s", program, modes[i]);
        Terminal *terminal = terminal_of_kind((Kind){80, 24, false, false}, command);
        await(terminal, "q quit");
        char first[8192];
        snprintf(first, sizeof first, "%s", screen_of(terminal));
        type(terminal, strstr(first, " start ") != NULL ? "w" : "");
        AWAIT(terminal, strcmp(first, screen_of(terminal)) != 0);
        type(terminal, "p");
        await(terminal, "Paused");
        type(terminal, "q");
        assert_int_equal(await_exit(terminal), 0);
    }
}

// The system's own headers for curses are out of reach but for <curses.h>.
TEST(a_clone_installs_plays_without_its_checkout_and_uninstalls) {
    must_run(
        "mkdir -p bare/ncursesw && cd bare && for h in ncurses ncursesw/curses ncursesw/ncurses; "
        "do echo '#error only curses.h' >$h.h; done");
    must_run(COPY "make -s -C copy install DESTDIR=~/stage PREFIX=/opt/games CC=clang "
                  "CFLAGS=\"-O0 -I$HOME/bare\" LDFLAGS=-Wl,-rpath,/marker && rm -r copy");
    EXPECT_TEXT(must_run("readelf -d -p .comment stage/opt/games/bin/twobit"), "[/marker]");
    EXPECT_TEXT(must_run("readelf -p .comment stage/opt/games/bin/twobit"), "clang");
    must_run("cd stage/opt/games/share && ls ../bin/twobit-serve man/man6/twobit.6 "
             "bash-completion/completions/twobit "
             "zsh/site-functions/_twobit fish/vendor_completions.d/twobit.fish");
    assert_every_mode_plays("stage/opt/games/bin/twobit");
    must_run(MAKE "uninstall DESTDIR=~/stage PREFIX=/opt/games");
    assert_string_equal(must_run("find stage ! -type d"), "");
}

TEST(the_package_plays_every_mode) {
    must_run("dpkg-deb -x $ROOT/" BUILD "/twobit_" TWOBIT_VERSION "_*.deb root");
    EXPECT_TEXT(must_run("dpkg-deb -f $ROOT/" BUILD "/twobit_" TWOBIT_VERSION "_*.deb Depends"),
                "libtinfo6");
    const char *zeroed = must_run("size root/usr/bin/twobit | awk 'NR == 2 { print $3 }'");
    assert_in_range(strtol(zeroed, NULL, 10), 1, 4000000);
    assert_every_mode_plays("root/usr/bin/twobit");
}

// The unit's own command is run, with its paths in the home.
TEST(the_package_has_a_hardened_unit_that_is_not_enabled) {
    must_run("dpkg-deb -R $ROOT/" BUILD "/twobit_" TWOBIT_VERSION "_*.deb root && "
             "sed \"s,/usr/bin,$HOME/root&,; s,/var/lib,$HOME,\" "
             "root/usr/lib/systemd/system/twobit.service >twobit.service");
    assert_string_equal(
        run("find root -name '*.wants'; grep -w 'enable\\|[^-]start' root/DEBIAN/p*")->out, "");
    Terminal *server =
        terminal_of_kind((Kind){80, 24}, "OPTIONS='--bind 127.0.0.1 --port 0 --ssh-port off'; eval "
                                         "exec $(sed -n s/^ExecStart=//p twobit.service)");
    await(server, "listening on port");
    must_run("ls twobit/code");
    if (run("command -v systemd-analyze")->status != 0) {
        print_message("Skipped: this machine has no systemd to check the unit.\n");
        skip();
    }
    assert_string_equal(must_run("systemd-analyze verify --man=no ./twobit.service 2>&1"), "");
    must_run("systemd-analyze security --offline=true --threshold=20 ./twobit.service");
}

TEST(the_bot_builds_against_the_installed_library) {
    must_run(MAKE "install PREFIX=~/usr");
    must_run("export PKG_CONFIG_PATH=~/usr/lib/pkgconfig; "
             "cc $ROOT/examples/bot/bot.c $(pkg-config --cflags --libs twobit) -o shared && "
             "cc $ROOT/examples/bot/bot.c $(pkg-config --cflags --libs twobit) -static -o static");
    assert_string_equal(must_run("./static && ./shared && twobit replay --check bot.replay"),
                        "score 24\nscore 24\nnibbles lost 395 24 0 99e237bc\n");
    assert_string_equal(must_run("nm -g --defined-only usr/lib/libtwobit.a | grep ' [A-Z] ' | "
                                 "grep -v ' T twobit_'; size -A usr/lib/libtwobit.a | "
                                 "awk '($1 == \".data\" || $1 == \".bss\") && $2 > 0'"),
                        "");
}

TEST(the_manual_and_the_completions_know_every_flag) {
    assert_string_equal(
        must_run("for flag in $(twobit --help | grep -o -e '--[a-z][a-z0-9-]*' | sort -u); do "
                 "for file in $ROOT/packaging/twobit.6.scd $ROOT/packaging/twobit.*sh; do "
                 "grep -qw -e $flag -e \"-l ${flag#--}\" $file || echo $flag $file; done; done"),
        "");
    assert_string_equal(must_run("bash -c '. $ROOT/packaging/twobit.bash; COMP_CWORD=3; "
                                 "COMP_WORDS=(twobit pong --p2 e); _twobit; echo ${COMPREPLY[@]}'"),
                        "easy expert\n");
    assert_string_equal(must_run("fish -c 'source $ROOT/packaging/twobit.fish; "
                                 "complete -C \"twobit host pong --bi\"' | cut -f 1"),
                        "--bind\n");
    put_file(".zshrc",
             "fpath=(~/functions $fpath); autoload compinit; compinit -u; PS1='ready '\n");
    must_run("mkdir functions && cp $ROOT/packaging/twobit.zsh functions/_twobit");
    Terminal *zsh = terminal_of_kind((Kind){80, 24, false, false}, "exec zsh -d");
    await(zsh, "ready");
    type(zsh, "twobit sim\tnib\t--p1 ex\t--gam\t");
    await(zsh, "twobit simulate nibbles --p1 expert --games");
}

// The objects that are built already are copied too, so only a changed file is compiled.
static void copy_with_cartridges(void) {
    must_run("mkdir -p copy/" BUILD " && cd $ROOT && cp -pR Makefile assets examples mk src tools "
             "~/copy && cp -pR " BUILD "/rom " BUILD "/generated " BUILD "/tools ~/copy/" BUILD);
}

TEST(a_cartridge_that_overflows_is_not_built) {
    const char *const cases[][2] = {{"const uint8_t padding[16000] = {1};", "ROM overflows"},
                                    {"uint8_t padding[8000];", "RAM overflows"},
                                    {"_Static_assert(0, \"table is full\");", "table is full"}};
    copy_with_cartridges();
    must_run("echo ' .dw _padding' >>copy/src/ports/gb/start.s"); // what nothing uses is left out
    for (size_t i = 0; i < COUNT(cases); i++) {
        const Run *result = run("(cat $ROOT/src/games/pong/pong.c; echo '%s') >copy/src/games/pong/"
                                "pong.c && make -s -C copy BUILD=" BUILD " " BUILD "/pong.gb",
                                cases[i][0]);
        assert_int_not_equal(result->status, 0);
        EXPECT_TEXT(result->err, cases[i][1]);
        assert_int_not_equal(run("ls copy/" BUILD "/pong.gb")->status, 0);
    }
}

TEST(a_warning_fails_lint_but_not_a_users_build) {
    copy_with_cartridges();
    must_run("echo '#warning beware' >>copy/src/games/pong/pong.c");
    must_run("make -s -C copy BUILD=" BUILD " " BUILD "/pong.gb");
    const Run *result = run("make -s -C copy BUILD=" BUILD " lint-rom");
    assert_int_not_equal(result->status, 0);
    EXPECT_TEXT(result->out, "beware");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_TERMINAL(a_clone_installs_plays_without_its_checkout_and_uninstalls),
        IN_TERMINAL(the_package_plays_every_mode),
        IN_TERMINAL(the_package_has_a_hardened_unit_that_is_not_enabled),
        IN_TERMINAL(the_bot_builds_against_the_installed_library),
        IN_TERMINAL(the_manual_and_the_completions_know_every_flag),
        IN_TERMINAL(a_cartridge_that_overflows_is_not_built),
        IN_TERMINAL(a_warning_fails_lint_but_not_a_users_build),
    };
    return cmocka_run_group_tests_name("program: installing", tests, NULL, NULL);
}
