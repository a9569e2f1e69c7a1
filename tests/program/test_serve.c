// `twobit serve`: starting, running and stopping it, and the recipes of docs/serve.md.
#include <signal.h>
#include <unistd.h>

#include "net/listener.h"
#include "support/http.h"

#define SERVE "twobit serve --bind 127.0.0.1 --port 0 --ssh-port off --data arcade"

static const char *kept_code(void) {
    static char code[64];
    assert_int_equal(sscanf(contents(at_home("arcade/code"), NULL), "twobit code 1\n%63s", code),
                     1);
    return code;
}

static void await_status(Terminal *server, const char *words) {
    AWAIT(server, strstr(request("GET /status"), words) != NULL);
}

static void await_log(Terminal *server, const char *words) {
    AWAIT(server, strstr(server->output, words) != NULL);
}

// ## Starting
TEST(a_made_up_code_is_long_private_and_kept) {
    char words[128];
    Terminal *server = open_serve("");
    assert_int_equal(strlen(kept_code()), LONG_CODE_LENGTH);
    snprintf(words, sizeof words, " --code %s", kept_code());
    EXPECT_TEXT(server->output, words);
    EXPECT_TEXT(contents(at_home("arcade/invitation"), NULL), words);
    assert_string_equal(run("find arcade -perm /077")->out, "");
    assert_refused(SERVE, "another server is using arcade");
    kill(server->pid, SIGKILL);
    await_exit(server);
    EXPECT_TEXT(open_serve("")->output, words);
}

TEST(the_codes_file_can_be_edited_and_is_never_replaced) {
    run("mkdir arcade && cp $ROOT/tests/samples/code-1.txt arcade/code");
    Terminal *server = open_serve("");
    EXPECT_TEXT(server->output, "--code badokumirasetovu");
    stop_serve(server);
    put_file("arcade/code", "\xEF\xBB\xBFTwobit Code 1\r\n\r\n Our-Class \r\n");
    server = open_serve("");
    EXPECT_TEXT(server->output, "--code Our-Class");
    stop_serve(server);
    put_file("arcade/code", "twobit code 1\ntwo words\n");
    assert_refused(SERVE, "arcade/code:2: the code must be a word");
    put_file("arcade/code", "twobit code 2\nabc\n");
    assert_refused(SERVE, "arcade/code");
    assert_string_equal(contents(at_home("arcade/code"), NULL), "twobit code 2\nabc\n");
}

TEST(flags_that_cannot_work_are_refused) {
    put_file("file", "");
    assert_refused(SERVE " --public --code abc", "--code does not go with --public");
    assert_refused(SERVE " --code a.b", "--code must be a word");
    assert_refused(SERVE " --url games.example", "--url must be");
    assert_refused(SERVE " --port 65536", "--port must be");
    assert_refused(SERVE " --data ''", "--data must name a folder");
    assert_refused(SERVE " --data file/arcade", "cannot keep data in file/arcade");
    assert_refused(SERVE " --players 4", "--players does not go with serve");
    assert_refused(SERVE " pong", "unexpected word");
    assert_int_not_equal(access(at_home("arcade"), F_OK), 0);
}

TEST(twobit_says_what_is_missing_if_the_server_was_not_built) {
    run("cp $ROOT/" BUILD "/twobit .");
    assert_refused("PATH=/nowhere ./" SERVE, "needs the program twobit-serve");
    assert_string_equal(run("ldd twobit | grep -c 'libssh\\|libsqlite'")->out, "0\n");
    const Run *plan =
        run("make -n -C $ROOT BUILD=$HOME/build PAGE=no SERVE_PACKAGES=lacking >plan && "
            "grep -c src/serve/ plan; grep -o 'Built without twobit-serve' plan");
    assert_string_equal(plan->out, "0\nBuilt without twobit-serve\n");
}

TEST(the_journal_gets_no_code) {
    Terminal *server = in_terminal(
        ": >journal; JOURNAL_STREAM=$(stat -c %%d:%%i journal) exec " SERVE " >>journal 2>&1");
    AWAIT(server, strstr(contents(at_home("journal"), NULL), "listening on port") != NULL);
    stop_serve(server);
    EXPECT_TEXT(contents(at_home("journal"), NULL), "the link is in arcade/invitation");
    assert_int_equal(run("grep %s journal", kept_code())->status, 1);
}

// ## Running
TEST(the_page_comes_with_what_installs_it) {
    static const char *const files[][2] = {{"worker.js", "javascript"},
                                           {"manifest.json", "application/json"},
                                           {"icon-192.png", "image/png"},
                                           {"icon-512.png", "image/png"}};
    need_page();
    open_serve("");
    EXPECT_TEXT(request("GET /"), "<html data-served ");
    for (size_t i = 0; i < COUNT(files); i++) {
        char text[64];
        size_t length;
        snprintf(text, sizeof text, "GET /%s", files[i][0]);
        EXPECT_TEXT(request(text), files[i][1]);
        snprintf(text, sizeof text, "src/ports/web/install/%s", files[i][0]);
        const char *bytes = contents(text, &length);
        assert_int_equal(answer + answer_length - (strstr(answer, "\r\n\r\n") + 4), length);
        assert_memory_equal(answer + answer_length - length, bytes, length);
    }
    EXPECT_TEXT(request("GET /code"), " 404 ");
    EXPECT_TEXT(request("GET /invitation"), " 404 ");
}

TEST(the_status_counts_and_the_log_has_names_as_text_and_no_code) {
    Terminal *server = open_serve("--code sesame");
    const char *join = "HOME=$(mktemp -d -p .) exec twobit join %s127.0.0.1:%u --code %s --name "
                       "\"$(printf '%s')\"";
    EXPECT_TEXT(request("GET /status"), "application/json");
    put_file("status", strstr(answer, "\r\n\r\n") + 4);
    assert_string_equal(
        run("python3 -c 'import json; print(json.load(open(\"status\"))[\"public\"])'")->out,
        "False\n");
    assert_string_equal(strstr(request("HEAD /status"), "\r\n\r\n"), "\r\n\r\n");
    in_terminal(join, "", host_port, "sesame", "A\\nB\\033[2J%%s");
    in_terminal(join, "ws://", host_port, "sesame", "Bob");
    assert_turned_away(in_terminal(join, "", host_port, "sesamo", "Cy"), "wrong code");
    await_status(server, "\"connections\":2");
    await_log(server, "A?B?[2J%s");
    await_log(server, "Z refused this machine: wrong code");
    assert_null(strstr(strstr(server->output, "listening on"), "sesam"));
}

TEST(a_public_server_takes_any_code) {
    Terminal *server = open_serve("--public");
    open_guest(host_port, "Ann");
    await_log(server, "Ann");
    await_status(server, "\"public\":true");
    assert_int_not_equal(access(at_home("arcade/code"), F_OK), 0);
}

TEST(an_address_with_too_many_connections_is_refused_and_others_are_not) {
    int handles[4 * MAX_CONNECTIONS_A_SOURCE];
    size_t count = 0;
    Terminal *server = open_serve("--code abc --trust-proxy 127.0.0.1");
    for (; strstr(server->output, "refused 192.0.2.1: too many connections") == NULL; pass(1)) {
        assert_true(count < COUNT(handles));
        handles[count++] = open_websocket_with("X-Forwarded-For: ", "192.0.2.1");
    }
    assert_true(count > MAX_CONNECTIONS_A_SOURCE);
    assert_guess_gets("2001:db8::1", CLOSED_WRONG_CODE);
    await_log(server, "refused 2001:db8::/64: wrong code");
    for (size_t i = 0; i < count; i++) {
        close(handles[i]);
    }
    await_status(server, "\"connections\":0");
}

TEST(everybody_is_told_of_a_stop_and_comes_back_after_it) {
    char options[64];
    Terminal *server = open_serve("--code abc");
    Terminal *guests[] = {
        open_guest(host_port, "Ann"),
        in_terminal("HOME=$PWD/bob exec twobit join ws://127.0.0.1:%u/#join=abc --name Bob",
                    host_port)};
    await_log(server, "Ann");
    await_log(server, "Bob");
    stop_serve(server);
    await_log(server, "Z stopped");
    for (size_t i = 0; i < COUNT(guests); i++) {
        await(guests[i], "The server has stopped");
    }
    snprintf(options, sizeof options, "--code abc --port %u", host_port);
    server = open_serve(options);
    for (size_t i = 0; i < COUNT(guests); i++) {
        await_gone(guests[i], "The server has stopped");
    }
    await_status(server, "\"connections\":2");
}

// ## The recipes
static void join_through(Terminal *server, const char *proxy, uint16_t to_port, const char *path) {
    uint16_t port = free_port();
    Terminal *running =
        in_terminal("exec sh $ROOT/tests/support/proxy.sh %s %u %u", proxy, port, to_port);
    AWAIT(running, is_listening(port));
    in_terminal("HOME=$PWD/%s-user SSL_CERT_FILE=cert.pem "
                "exec twobit join https://localhost:%u%s#join=abc --name By-%s",
                proxy, port, path, proxy);
    await_log(server, proxy);
}

TEST(the_recipes_for_caddy_and_nginx_work) {
    Terminal *server = open_serve("--code abc --trust-proxy 127.0.0.1");
    join_through(server, "Caddy", host_port, "/");
    join_through(server, "nginx", host_port, "/twobit/");
}

TEST(the_recipe_for_a_tunnel_works) {
    if (getuid() == 0 && run("unshare -m true")->status != 0) {
        print_message("Skipped: this machine gives no mount namespaces.\n");
        skip();
    }
    Terminal *server = open_serve("--code abc --trust-proxy 127.0.0.1");
    uint16_t far = free_port();
    uint16_t far_ssh = free_port();
    Terminal *tunnel = in_terminal("exec sh $ROOT/tests/support/tunnel.sh %u %u %u %u", far,
                                   host_port, far_ssh, host_port);
    AWAIT(tunnel, is_listening(far) && is_listening(far_ssh));
    join_through(server, "Caddy", far, "/");
}

TEST(the_recipe_for_backing_up_gives_a_folder_that_serves) {
    char words[64];
    Terminal *server = open_serve("");
    in_terminal("exec twobit join 127.0.0.1:%u --code %s --name Ann", host_port, kept_code());
    await_status(server, "\"players\":1");
    snprintf(words, sizeof words, "--code %s", kept_code());
    const Run *result = run(
        "sh $ROOT/tests/support/recipe.sh 'Backing up' | sed s,/var/lib/twobit,arcade, | sh -e");
    EXPECT(result->status == 0, "%s", result->err);
    stop_serve(server);
    assert_string_equal(run("rm arcade/* && cp -R backup/. arcade && find backup -perm /077")->out,
                        "");
    server = open_serve("");
    EXPECT_TEXT(server->output, words);
    await_status(server, "\"players\":1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        NETWORK_TEST(a_made_up_code_is_long_private_and_kept),
        NETWORK_TEST(the_codes_file_can_be_edited_and_is_never_replaced),
        NETWORK_TEST(flags_that_cannot_work_are_refused),
        NETWORK_TEST(twobit_says_what_is_missing_if_the_server_was_not_built),
        NETWORK_TEST(the_journal_gets_no_code),
        NETWORK_TEST(the_page_comes_with_what_installs_it),
        NETWORK_TEST(the_status_counts_and_the_log_has_names_as_text_and_no_code),
        NETWORK_TEST(a_public_server_takes_any_code),
        NETWORK_TEST(an_address_with_too_many_connections_is_refused_and_others_are_not),
        NETWORK_TEST(everybody_is_told_of_a_stop_and_comes_back_after_it),
        NETWORK_TEST(the_recipes_for_caddy_and_nginx_work),
        NETWORK_TEST(the_recipe_for_a_tunnel_works),
        NETWORK_TEST(the_recipe_for_backing_up_gives_a_folder_that_serves),
    };
    return cmocka_run_group_tests_name("program: serve", tests, NULL, NULL);
}
