// What a host offers over TCP: the page, WebSockets, and both behind a TLS proxy.
#include <arpa/inet.h>
#include <signal.h>
#include <unistd.h>

#include "net/packet.h"
#include "support/http.h"
#include "support/menus.h"

// A binary message of zeros, with a mask of zeros.
static void send_zeros(int handle, uint16_t length) {
    static uint8_t frame[8 + 4096] = {0x82, 0x80 | 126};
    frame[2] = length >> 8;
    frame[3] = length & 0xFF;
    send(handle, frame, 8 + length, MSG_NOSIGNAL);
}

// ## The page
TEST(the_host_gives_out_the_one_page_and_no_file) {
    static const char *const others[] = {
        "GET /host",        "GET /status",           "GET /worker.js",
        "GET /index.html",  "GET /../../etc/passwd", "GET /%2e%2e/host",
        "GET //etc/passwd", "GET /.config/"};
    need_page();
    open_host("pong");
    EXPECT_TEXT(request("GET /"), " 200 ");
    EXPECT_TEXT(answer, "text/html; charset=utf-8");
    assert_string_equal(strstr(answer, "\r\n\r\n") + 4,
                        contents(BUILD "/generated/page.html", NULL));
    EXPECT_TEXT(answer, "<html data-hosted ");
    assert_string_equal(strstr(request("HEAD /"), "\r\n\r\n"), "\r\n\r\n");
    for (size_t i = 0; i < COUNT(others); i++) {
        request(others[i]);
        EXPECT(strstr(answer, " 404 ") || strstr(answer, " 403 "), "%s: %s", others[i], answer);
    }
    EXPECT_TEXT(request("POST /"), " 405 ");
}

TEST(a_machine_with_no_wasm_compiler_still_builds_and_is_told_what_it_lacks) {
    const Run *plan = run("env -u PAGE make -n -C $ROOT BUILD=$HOME/build WASM_CC=false >plan && "
                          "grep -c wasm plan; grep 'no_page.o.*-lwebsockets\\|clang, lld' plan");
    assert_memory_equal(plan->out, "0\n", 2);
    EXPECT_TEXT(plan->out, "no_page.o");
    EXPECT_TEXT(plan->out, "Built without the page");
}

static uint8_t grey_of(Terminal *terminal, VTermColor color) {
    vterm_screen_convert_color_to_rgb(vterm_obtain_screen(terminal->vterm), &color);
    return (color.rgb.red + color.rgb.green + color.rgb.blue) / 3;
}

// Paints the screen as a terminal would, with each letter as a smudge, and reads the picture.
static const char *scan(Terminal *terminal) {
    enum { CELL = 6 };
    FILE *file = fopen(at_home("screen.pgm"), "w");
    EXPECT(file != NULL, "cannot write the picture");
    fprintf(file, "P5 %d %d 255\n", terminal->kind.columns * CELL, terminal->kind.rows * 2 * CELL);
    for (int y = 0; y < terminal->kind.rows * 2 * CELL; y++) {
        for (int x = 0; x < terminal->kind.columns * CELL; x++) {
            VTermScreenCell cell = cell_at(terminal, x / CELL, y / (2 * CELL));
            uint32_t c = cell.chars[0];
            bool is_top = y / CELL % 2 == 0;
            bool is_block = c == U'█' || c == U'▀' || c == U'▄';
            bool is_ink = is_block ? c == U'█' || (c == U'▀') == is_top : c > ' ' && x % 3 == y % 3;
            fputc(grey_of(terminal, is_ink != cell.attrs.reverse ? cell.fg : cell.bg), file);
        }
    }
    fclose(file);
    return run("zbarimg -q --raw --nodbus screen.pgm")->out;
}

TEST(the_qr_code_on_the_screen_holds_the_link) {
    char link[64];
    need_page();
    Terminal *host = open_host("nibbles --players 4");
    await(host, "Leave");
    snprintf(link, sizeof link, "http://127.0.0.1:%u/#join=abc\n", host_port);
    assert_string_equal(scan(host), link);

    host = twobit("host pong --headless --bind 127.0.0.1 --port 0 --code abc --url "
                  "https://games.example/twobit/");
    await(host, "Also at");
    assert_string_equal(scan(host), "https://games.example/twobit/#join=abc\n");
}

// ## WebSockets
TEST(another_sites_script_is_refused) {
    char own[64];
    open_host("pong");
    snprintf(own, sizeof own, "http://127.0.0.1:%u", host_port);
    const char *const foreign[] = {"http://elsewhere.example", "http://127.0.0.1:1", "null"};
    for (size_t i = 0; i < COUNT(foreign); i++) {
        close(open_websocket(foreign[i]));
        EXPECT_TEXT(answer, " 403 ");
    }
    close(open_websocket(own));
    EXPECT_TEXT(answer, " 101 ");
}

TEST(the_cookies_of_other_programs_do_no_harm) {
    static char cookies[16 * 1024 + 1];
    memset(cookies, 'c', sizeof cookies - 1);
    open_host("pong");
    close(open_websocket_with("Cookie: ", cookies));
    EXPECT_TEXT(answer, " 101 ");
}

// Guesses until that address has to wait.
static void use_up_guesses(const char *forwarded_for) {
    for (int i = 0; i < 3; i++) {
        assert_guess_gets(forwarded_for, CLOSED_WRONG_CODE);
    }
}

TEST(a_forwarded_address_counts_only_from_the_proxy_that_is_trusted) {
    open_host("pong --trust-proxy 127.0.0.1");
    use_up_guesses("192.0.2.1");
    use_up_guesses("192.0.2.1, 2001:db8::1");
    assert_guess_gets("192.0.2.3, 2001:db8::2", CLOSED_TOO_MANY_GUESSES);

    open_host("pong --trust-proxy 127.0.0.2");
    use_up_guesses("192.0.2.1");
    assert_guess_gets("192.0.2.2", CLOSED_TOO_MANY_GUESSES);
    await(in_terminal("exec twobit join 127.0.0.1:%u --code abc", host_port), "You are player 2");
}

TEST(idle_and_oversized_and_surplus_connections_are_closed_while_the_match_goes_on) {
    enum { CROWD = 130 };
    int idle[CROWD];
    Terminal *host = open_host("pong --to 99");
    Terminal *guest =
        in_terminal("exec twobit join ws://127.0.0.1:%u/#join=abc --record Bob", host_port);
    await(guest, "You are player 2");

    int handle = open_websocket(NULL);
    send_zeros(handle, MAX_CLIENT_PACKET_BYTES + 1);
    assert_closed_with(handle, CLOSED_FLOOD);
    handle = open_websocket(NULL);
    send_zeros(handle, 200);
    assert_closed_with(handle, CLOSED_OTHER_VERSION);

    for (int i = 0; i < CROWD; i++) {
        idle[i] = try_to_connect(host_port);
    }
    await(in_terminal("exec twobit join ws://127.0.0.1:%u/#join=abc", host_port), "watching");
    assert_closed_with(open_websocket(NULL), CLOSED_SILENT);
    for (int i = 0; i < CROWD; i++) {
        read_answer(idle[i], NULL);
    }
    type(guest, "q");
    await(host, "has left");
    await_same_replays("host", "Bob", "pong unfinished");
    assert_null(strstr(host->output, "is back"));
}

TEST(ipv6_is_joined) {
    if (run("grep -q '^0*1 ' /proc/net/if_inet6")->status != 0) {
        print_message("Skipped: this machine has no ::1.\n");
        skip();
    }
    Terminal *host = twobit("host pong --bind ::1 --port 0 --code abc");
    uint16_t port = await_port(host);
    await(host, "'[::1]:");
    await(in_terminal("exec twobit join '[::1]:%u' --code abc", port), "You are player 2");
}

// A network of its own, which has only loopback, lets a host listen on "every" address.
TEST(by_default_every_address_is_listened_on) {
    const char *isolated = "unshare -rn sh -c 'PATH=$PATH:/usr/sbin; ip link set lo up";
    if (run("%s'", isolated)->status != 0) {
        print_message("Skipped: this machine gives no network namespaces.\n");
        skip();
    }
    Terminal *host = in_terminal("exec %s; exec twobit'", isolated);
    choose(host, "Nibbles");
    choose(host, "Host");
    await(host, "twobit join 127.0.0.1:2648 --code");
    char code[8];
    snprintf(code, sizeof code, "%.6s", strstr(screen_of(host), "#join=") + 6);
    const char *const addresses[] = {"127.0.1.1", "[::1]", "127.0.0.1"};
    for (size_t i = 0; i < COUNT(addresses); i++) {
        await(in_terminal(
                  "exec nsenter -t %d -U -n --preserve-credentials twobit join '%s' --code %s",
                  host->pid, addresses[i], code),
              i == 0 ? "You are player 2" : "You are watching");
    }
}

TEST(the_link_has_the_address_of_the_default_route) {
    const char *isolated =
        "unshare -rn sh -c 'PATH=$PATH:/usr/sbin; ip link add name v1 type veth peer name v2 && "
        "ip addr add 192.168.122.1/24 dev v1 && ip addr add 172.20.0.5/24 dev v2 && "
        "ip link set v1 up && ip link set v2 up && ip route add default via 172.20.0.1";
    if (run("%s'", isolated)->status != 0) {
        print_message("Skipped: this machine gives no virtual interfaces.\n");
        skip();
    }
    Terminal *host = in_terminal("exec %s; until ip link show v2 | grep -q \"state UP\"; do sleep "
                                 "0.1; done; exec twobit host pong --headless'",
                                 isolated);
    await(host, "twobit join 172.20.0.5:2648");
}

TEST(a_headless_host_takes_no_seat_and_keeps_the_replay) {
    Terminal *host =
        in_terminal("exec twobit host pong --to 1 --headless --bind 127.0.0.1 --port 0 "
                    "--code abc --record host --results results.csv </dev/null >log");
    AWAIT(host, strstr(contents(at_home("log"), NULL), " --code") != NULL);
    uint16_t port = strtol(strstr(contents(at_home("log"), NULL), "0.1:") + 4, NULL, 10);
    Terminal *first = open_guest(port, "=1,2");
    await(first, "Start with computers");
    await(open_guest(port, "Cy"), "You are player 2");
    type(first, "wwwwwwww");
    await(first, "Rematch");
    EXPECT_TEXT(contents(at_home("log"), NULL), "Cy has come");
    AWAIT(host, strstr(contents(at_home("results.csv"), NULL), ",2,Cy,human,") != NULL);
    EXPECT_TEXT(contents(at_home("results.csv"), NULL), ",1,\"'=1,2\",human,");
    EXPECT_TEXT(contents(at_home("log"), NULL), "Pong modern: =1,2 ");
    assert_refused("twobit host pong --headless --bind 127.0.0.1 --port 0 --results log",
                   "holds something else");
    await_same_replays("host", "Cy", "pong p");
    kill(host->pid, SIGTERM);
    assert_int_equal(await_exit(host), 128 + SIGTERM);
    await(first, "The host has left");
}

// ## Behind a proxy
static void open_proxy(uint16_t port, const char *kind) {
    Terminal *proxy =
        in_terminal("exec sh $ROOT/tests/support/proxy.sh nginx %u %u %s", port, host_port, kind);
    AWAIT(proxy, is_listening(port));
}

TEST(the_recipe_for_nginx_works) {
    uint16_t secure = free_port();

    Terminal *host = open_host("nibbles --players 4");
    open_proxy(secure, "");
    const char *join = "exec twobit join wss://localhost:%u/twobit/#join=abc";
    assert_turned_away(in_terminal(join, secure), "certificate is not trusted");
    setenv("SSL_CERT_FILE", at_home("cert.pem"), true);
    assert_turned_away(in_terminal("exec twobit join wss://127.0.0.1:%u/twobit/#join=abc", secure),
                       "certificate is not trusted");
    await(in_terminal(join, secure), "Waiting for 2 more");
    await(in_terminal("exec twobit join https://localhost:%u/twobit --code abc", secure),
          "Waiting for 1 more");
    assert_turned_away(
        in_terminal("exec twobit join https://localhost:%u/other --code abc", secure),
        "HTTP status 404");
    unsetenv("SSL_CERT_FILE");
    await(host, "Waiting for 1 more");
}

// Nothing answers on the proxy's UDP port.
TEST(join_falls_back_to_a_websocket_when_udp_does_not_get_through) {
    uint16_t port = free_port();
    open_host("pong");
    open_proxy(port, "plain");
    await(open_guest(port, "Bob"), "You are player 2");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        NETWORK_TEST(the_host_gives_out_the_one_page_and_no_file),
        NETWORK_TEST(a_machine_with_no_wasm_compiler_still_builds_and_is_told_what_it_lacks),
        NETWORK_TEST(the_qr_code_on_the_screen_holds_the_link),
        NETWORK_TEST(another_sites_script_is_refused),
        NETWORK_TEST(idle_and_oversized_and_surplus_connections_are_closed_while_the_match_goes_on),
        NETWORK_TEST(the_cookies_of_other_programs_do_no_harm),
        NETWORK_TEST(a_forwarded_address_counts_only_from_the_proxy_that_is_trusted),
        NETWORK_TEST(the_link_has_the_address_of_the_default_route),
        NETWORK_TEST(ipv6_is_joined),
        NETWORK_TEST(by_default_every_address_is_listened_on),
        NETWORK_TEST(a_headless_host_takes_no_seat_and_keeps_the_replay),
        NETWORK_TEST(the_recipe_for_nginx_works),
        NETWORK_TEST(join_falls_back_to_a_websocket_when_udp_does_not_get_through),
    };
    return cmocka_run_group_tests_name("program: server", tests, NULL, NULL);
}
