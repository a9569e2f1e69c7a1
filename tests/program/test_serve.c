// `twobit serve`: starting, running and stopping it.
#include <sys/stat.h>

#include "support/hosting.h"

static const char *kept_code(void) {
    static char code[64];
    assert_int_equal(sscanf(contents(at_home("arcade/code"), NULL), "twobit code 1\n%63s", code),
                     1);
    return code;
}

TEST(a_made_up_code_is_long_private_and_kept) {
    char link[128];
    struct stat status;
    Terminal *server = open_serve("");
    assert_int_equal(strlen(kept_code()), 16);
    snprintf(link, sizeof link, "/#join=%s", kept_code());
    EXPECT_TEXT(server->output, link);
    assert_int_equal(stat(at_home("arcade/code"), &status), 0);
    assert_int_equal(status.st_mode & 0777, 0600);
    in_terminal("exec twobit join 127.0.0.1:%u --code %s --name Ann", host_port, kept_code());
    in_terminal("exec twobit join ws://127.0.0.1:%u --code %s --name Bob", host_port, kept_code());
    await(server, "Ann");
    await(server, "Bob");
    assert_refused("twobit serve --bind 127.0.0.1 --port 0 --data arcade",
                   "another server is using arcade");
    stop_serve(server);
    EXPECT_TEXT(open_serve("")->output, link);
}

TEST(twobit_says_what_is_missing_if_the_server_was_not_built) {
    run("cp $ROOT/" BUILD "/twobit .");
    assert_refused("PATH=/nowhere ./twobit serve", "needs the program twobit-serve");
    assert_null(strstr(run("ldd twobit")->out, "libssh"));
    assert_null(strstr(run("ldd twobit")->out, "libsqlite"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        NETWORK_TEST(a_made_up_code_is_long_private_and_kept),
        NETWORK_TEST(twobit_says_what_is_missing_if_the_server_was_not_built),
    };
    return cmocka_run_group_tests_name("serve", tests, NULL, NULL);
}
