// Visitors, with OpenSSH's own client.
#include <arpa/inet.h>
#include <signal.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "posix/net/loop.h"
#include "serve/folder.h"
#include "serve/ssh/visitors.h"
#include "serve/user.h"
#include "support/hosting.h"
#include "support/http.h"
#include "support/menus.h"
#include "support/registry.h"

#define SSH "ssh -F config "
#define ANN "-i ann "
#define BOB "-i bob "

static Terminal *server;
static uint16_t ssh_port;
static bool has_rooms;

// ## A server, and visitors
//
// Once it is nobody, the server can reach neither root's home nor the usual place for reports.
static int open_home(void **fixture) {
    char options[256];
    if (sandbox_open(fixture) != 0) {
        return 1;
    }
    snprintf(options, sizeof options, "log_path=%s", at_home("reports/report"));
    setenv("ASAN_OPTIONS", options, true);
    setenv("UBSAN_OPTIONS", options, true);
    return run("chmod 755 . && mkdir -m 777 reports && for name in ann bob; do "
               "ssh-keygen -q -t ed25519 -N '' -f $name; done")
        ->status;
}

// The spawner is the server's only child, and its session has every visitor's process.
static pid_t spawner;

static int processes(void) {
    return atoi(run("ps -s %d -o stat= | grep -vc Z", spawner)->out);
}

static int close_home(void **fixture) {
    if (server != NULL && server->status < 0) {
        kill(server->pid, SIGKILL);
    }
    for (int64_t end = milliseconds() + 15000; spawner > 0 && processes() > 0; pass(20)) {
        EXPECT(milliseconds() < end, "a visitor's process has outlived the server");
    }
    server = NULL;
    spawner = 0;
    const char *reports = run("cat reports/*")->out;
    fputs(reports, stderr);
    return (reports[0] != '\0') | hosting_close(fixture);
}

#define SSH_TEST(test) cmocka_unit_test_setup_teardown(test, open_home, close_home)

static const char *user_flag(void) {
    return getuid() == 0 ? "--user nobody" : "";
}

static void await_log(const char *words, int count) {
    AWAIT(server, count_in(server->output, words) >= count);
}

static void await_status(const char *words) {
    AWAIT(server, strstr(request("GET /status"), words) != NULL);
}

static void find_server(void) {
    static const char words[] = "ssh on port ";
    char config[512];
    await_log(", with the host key", 1);
    ssh_port = (uint16_t)atoi(strstr(server->output, words) + strlen(words));
    spawner = atoi(run("pgrep -P %d", server->pid)->out);
    snprintf(config, sizeof config,
             "HostName 127.0.0.1\nPort %u\nUser abc\nHostKeyAlias arcade\nUserKnownHostsFile %s\n"
             "StrictHostKeyChecking accept-new\nIdentityAgent none\nIdentityFile none\n"
             "SendEnv LANG LC_*\n",
             ssh_port, at_home("known"));
    put_file("config", config);
}

static void open_arcade(void) {
    char flags[64];
    snprintf(flags, sizeof flags, "--code abc --ssh-port 0 %s", user_flag());
    server = open_serve(flags);
    has_rooms = true;
    find_server();
}

static Terminal *dial(const char *flags) {
    return in_terminal("exec " SSH "%s arcade", flags);
}

// A new key is asked for a name. That of its file will do.
static Terminal *visit_by(const char *command) {
    int before = count_in(server->output, "came in");
    Terminal *visitor = in_terminal("%s", command);
    await_log("came in", before + 1);
    AWAIT(visitor,
          shows_words(visitor, "Welcome") ||
              (shows_words(visitor, "quit") && (!has_rooms || !shows_words(visitor, "Joining"))));
    if (shows_words(visitor, "Welcome")) {
        char name[16] = "";
        sscanf(strstr(command, " -i "), " -i %12s", name);
        type(visitor, name);
        type(visitor, "\r");
        await(visitor, "quit");
        await_gone(visitor, "Welcome");
    }
    return visitor;
}

static Terminal *visit(const char *flags) {
    char command[512];
    snprintf(command, sizeof command, "exec " SSH "%s arcade", flags);
    return visit_by(command);
}

static void click(Terminal *visitor, const char *text) {
    click_at(visitor, place_of(visitor, text));
}

static void go_home(Terminal *visitor) {
    choose(visitor, "Play alone");
    await_gone(visitor, "Quick match");
}

static void go_to_title(Terminal *visitor) {
    go_home(visitor);
    choose(visitor, "Pong");
    await(visitor, "Scores");
}

// It goes into the newest home.
static void put_unfinished(const char *text) {
    put_file("game", text);
    run("cd $(ls -td arcade/*/*/ | head -1) && umask 77 && mkdir -p suspended && "
        "cat $HOME/game >suspended/8badcafe.txt && chown -R --reference=. .");
}

// Classic Pong has no end.
static void put_unfinished_game(void) {
    put_unfinished(contents("tests/samples/suspended-2.txt", NULL));
}

static int games_played_on(void) {
    return atoi(run("awk '/^end / && $2 > 1500' arcade/*/*/suspended/*.txt | wc -l")->out);
}

static void play_on(Terminal *visitor) {
    choose(visitor, "Continue");
    await(visitor, "Paused");
    type(visitor, "p");
    await_gone(visitor, "Paused");
    await_changes(visitor, 8); // more than the countdown makes
}

static void play_alone(Terminal *visitor) {
    put_unfinished_game();
    go_to_title(visitor);
    play_on(visitor);
}

static void quit(Terminal *visitor) {
    type(visitor, "q");
    assert_int_equal(await_exit(visitor), 0);
    assert_restored(visitor);
}

static void assert_told(Terminal *visitor, const char *words) {
    assert_int_not_equal(await_exit(visitor), 0);
    EXPECT_TEXT(visitor->output, words);
    assert_restored(visitor);
}

static int count_files(const char *pattern) {
    return atoi(run("ls -d arcade/%s | wc -l", pattern)->out);
}

// ## Who they are
TEST(a_key_has_its_own_files_and_a_dropped_link_keeps_the_game) {
    open_arcade();
    Terminal *ann = visit(ANN);
    play_alone(ann);
    kill(ann->pid, SIGKILL);
    await_log("lost the connection", 1);
    assert_int_equal(games_played_on(), 1);

    Terminal *bob = visit(BOB);
    go_to_title(bob);
    assert_null(strstr(screen_of(bob), "Continue"));
    await_status("\"visitors\":1");
    quit(bob);
    await_log("ssh visitor 2 left", 1);
    assert_null(strstr(strstr(server->output, "listening on port"), "abc"));

    stop_serve(server);
    open_arcade();
    ann = visit(ANN "-o StrictHostKeyChecking=yes");
    await(ann, "You are ann");
    choose(ann, "Continue");
    await(ann, "Paused");
    assert_int_equal(count_files("visitors/*"), 2);
    assert_string_equal(run("find arcade -perm /077")->out, "");
    assert_string_equal(run("find . -path '*/twobit/*'")->out, ""); // in the operator's home
}

// This pins the derivation too: any change to it would make a stranger of every key.
TEST(a_secret_takes_both_the_key_and_the_servers_own) {
    open_arcade();
    quit(visit(ANN));
    const Run *result = run(
        "cut -d ' ' -f 2 ann.pub | base64 -d | openssl dgst -sha256 -binary | openssl dgst -sha256 "
        "-binary -mac HMAC -macopt hexkey:$(sed 1d arcade/ssh_secret | tr -d '\\n') | head -c 16 | "
        "sha256sum | cut -c 1-64");
    char name[128];
    snprintf(name, sizeof name, "%.65s", result->out);
    assert_string_equal(run("ls arcade/visitors")->out, name);
}

static Terminal *visit_and_score(const char *flags) {
    static char text[1 << 16];
    Terminal *visitor = visit(flags);
    snprintf(text, sizeof text, "twobit suspended 1\nid 8badcafe\n%s",
             replay_scoring("nibbles endless", 1, 1));
    put_unfinished(text);
    go_home(visitor);
    choose(visitor, "Continue");
    await(visitor, "Paused");
    type(visitor, "p");
    await_changes(visitor, 8);
    return visitor;
}

TEST(a_key_enters_the_tables_and_a_guest_does_not) {
    open_arcade();
    quit(visit_and_score(""));
    kill(visit_and_score(ANN)->pid, SIGKILL);
    await_log("player 1 has entered", 1);
    await_status("\"players\":1,\"entries\":1,\"visitors\":0");
}

TEST(a_player_who_is_removed_loses_their_visit_and_their_files) {
    open_arcade();
    Terminal *bob = visit(BOB);
    Terminal *ann = visit(ANN);
    play_alone(ann);
    EXPECT_TEXT(run("twobit serve --data arcade --remove ann %s", user_flag())->out, "Removed ann");
    assert_told(ann, "whoever runs the server has removed this player");
    quit(bob);
    assert_int_equal(count_files("visitors/*"), 1);
    assert_int_equal(count_files("visitors/*/suspended"), 0);
    await(dial(ANN), "Welcome");
}

TEST(every_usual_kind_of_key_is_a_player_and_a_certificate_is_its_key) {
    open_arcade();
    run("ssh-keygen -q -t rsa -b 2048 -N '' -f rsa; ssh-keygen -q -t ecdsa -N '' -f ecdsa");
    quit(visit("-i rsa"));
    quit(visit("-i ecdsa"));
    quit(visit(ANN));
    run("ssh-keygen -q -s bob -I ann ann.pub");
    quit(visit(ANN "-o CertificateFile=ann-cert.pub"));
    assert_int_equal(count_in(server->output, "came in with a key"), 4);
    assert_int_equal(count_files("visitors/*"), 3);
}

TEST(a_guest_is_asked_nothing_and_leaves_nothing) {
    open_arcade();
    Terminal *guest = visit("");
    await(guest, "you are a guest");
    play_alone(guest);
    type(guest, "p");
    AWAIT(guest, games_played_on() == 1);
    quit(guest);
    AWAIT(guest, count_files("guests/*") == 0);

    guest = visit("");
    assert_int_equal(count_files("guests/*"), 1);
    kill(atoi(run("ls arcade/guests")->out), SIGKILL);
    await_log("their process has failed", 1);
    AWAIT(guest, count_files("guests/*") == 0);
    assert_int_equal(count_files("visitors"), 0);
}

TEST(a_key_that_stays_locked_does_not_make_a_guest) {
    open_arcade();
    run("ssh-keygen -q -p -a 1 -P '' -N 'open sesame' -f ann");
    Terminal *ann = dial(ANN);
    await(ann, "Enter passphrase");
    type(ann, "\r");
    assert_told(ann, "your key was offered, but did not sign in");
    assert_null(strstr(server->output, "came in"));
    visit(ANN "-o PubkeyAuthentication=no");
    EXPECT_TEXT(server->output, "as a guest");
}

TEST(a_wrong_code_gets_no_game_and_counts_against_its_own_address) {
    open_arcade();
    assert_told(dial(ANN "-b 127.0.0.3 -l nope"), "wrong code");
    assert_told(dial("-b 127.0.0.3 -l ../../x"), "wrong code");
    assert_told(dial("-b 127.0.0.3 -l abc$(printf %0300d 0)"), "wrong code");

    // Their allowance comes back with time, so a slow run needs more guesses.
    Terminal *guesser;
    do {
        guesser = dial(ANN "-b 127.0.0.3 -l nope");
        assert_told(guesser, "wrong code");
    } while (strstr(guesser->output, "too many wrong codes") == NULL);
    assert_null(strstr(guesser->output, "\033["));
    assert_int_equal(count_files("visitors") + count_files("guests"), 0);

    visit("-b 127.0.0.2");
    EXPECT_TEXT(server->output, "refused 127.0.0.3: wrong code");
}

// ## A visitor can only play
TEST(no_command_is_run_and_no_file_is_copied) {
    static const char *const commands[] = {
        SSH "arcade touch reports/ran",
        SSH "-tt arcade 'sh -c \"touch reports/ran\"'",
        SSH "-s arcade sftp",
        "sftp -F config arcade:ssh_host_key copy",
        "scp -F config arcade:arcade/ssh_host_key copy",
        "scp -O -F config config arcade:reports/ran",
    };
    open_arcade();
    for (size_t i = 0; i < COUNT(commands); i++) {
        const Run *result = run("%s", commands[i]);
        assert_int_not_equal(result->status, 0);
        EXPECT_TEXT(result->err, "this server only plays games");
    }
    assert_string_equal(run("ls reports/ran copy")->out, "");
    assert_told(dial("-T"), "playing needs a terminal");
    EXPECT_TEXT(run(SSH "arcade")->err, "playing needs a terminal");
    await_log(": an ssh visitor asked for a command", 1);
    assert_int_equal(count_files("visitors") + count_files("guests"), 0);
}

static SocketAddress loopback(uint16_t port) {
    return (SocketAddress){.v4 = {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}}};
}

static void await_ssh_log(const char *words, int count) {
    AWAIT(server, count_in(contents(at_home("ssh.log"), NULL), words) >= count);
}

// Each would lead to a socket of the test's own, at which nobody must arrive.
TEST(nothing_is_forwarded) {
    char flags[256];
    SocketAddress address = loopback(0);
    int target = tcp_listen(&address);
    uint16_t port = ntohs(address.v4.sin_port);
    open_arcade();
    EXPECT_TEXT(run(SSH "-W 127.0.0.1:%u arcade", port)->err, "administratively prohibited");
    EXPECT_TEXT(run(SSH "-N -o ExitOnForwardFailure=yes -R 0:127.0.0.1:%u arcade", port)->err,
                "remote port forwarding failed");
    EXPECT_TEXT(
        run(SSH "-N -o ExitOnForwardFailure=yes -R $HOME/reports/socket:127.0.0.1:%u arcade", port)
            ->err,
        "remote port forwarding failed");

    uint16_t local = free_port();
    uint16_t socks;
    while ((socks = free_port()) == local) {
    }
    snprintf(flags, sizeof flags, "-E ssh.log -v -L 127.0.0.1:%u:127.0.0.1:%u -D 127.0.0.1:%u",
             local, port, socks);
    Terminal *visitor = visit(flags);
    int through[] = {try_to_connect(local), try_to_connect(socks)};
    const uint8_t request[] = {4, 1, port >> 8, port & 0xFF, 127, 0, 0, 1, 0};
    assert_int_equal(write(through[1], request, sizeof request), sizeof request);
    await_ssh_log("open failed: administratively prohibited", 2);
    assert_int_equal(accept(target, NULL, NULL), -1);
    await_log("ssh visitor 1 asked in vain for forwarding", 1);
    quit(visitor);
    close(through[0]);
    close(through[1]);
    close(target);
}

// ssh sends a packet every few milliseconds to hide the timing of keys, if a server offers pings.
TEST(no_agent_display_or_second_channel_is_taken_and_no_ping_offered) {
    open_arcade();
    in_terminal("exec ssh-agent -D -a agent");
    AWAIT(server, access(at_home("agent"), F_OK) == 0);
    Terminal *visitor = visit_by("DISPLAY=$HOME/display:0 exec " SSH
                                 "-E ssh.log -vv -A -o IdentityAgent=$HOME/agent -Y "
                                 "-o XAuthLocation=/nowhere -M -S control arcade");
    await_ssh_log("X11 forwarding request failed", 1);
    await_ssh_log("Requesting authentication agent forwarding", 1);
    EXPECT_TEXT(run(SSH "-S control -o ProxyCommand=false -tt arcade")->err,
                "Session open refused by peer");
    quit(visitor);
    const char *log = contents(at_home("ssh.log"), NULL);
    EXPECT_TEXT(log, "server-sig-algs");
    assert_null(strstr(log, "ping@openssh.com"));
    assert_null(strstr(log, "client_input_channel_open"));
}

TEST(the_menus_lead_to_no_other_machine_and_the_process_holds_nothing_else) {
    put_file(DATA "levels/private.nsnake", contents("tests/samples/level-2.nsnake", NULL));
    put_file(SETTINGS, "[twobit]\nformat = 1\nascii = on\n");
    setenv("NO_COLOR", "1", true);
    open_arcade();
    Terminal *ann = visit(ANN);
    EXPECT_TEXT(ann->output, "╭");
    EXPECT_TEXT(ann->output, "38;5;");
    go_to_title(ann);
    assert_null(strstr(screen_of(ann), "Host"));
    assert_null(strstr(screen_of(ann), "Join"));
    choose(ann, "Online");
    await(ann, "Quick match");
    assert_null(strstr(screen_of(ann), "Leave the server"));

    // Its connection, its line, and the pipe by which signals wake it.
    int visitor = atoi(run("pgrep -P %d", spawner)->out);
    assert_string_equal(
        run("readlink /proc/%d/fd/* | sed 's/:.*//' | sort | tr '\\n' ' '", visitor)->out,
        "/dev/null /dev/null /dev/null pipe pipe socket socket ");
}

TEST(only_a_checked_term_and_the_locale_are_taken) {
    open_arcade();
    run("mkdir -p types/d && cp /lib/terminfo/d/dumb types/d/dim");
    Terminal *visitor =
        visit("-o \"SetEnv=NO_COLOR=1 COLORTERM=truecolor TERMINFO=$HOME/types TERM=dim "
              "XDG_DATA_HOME=$HOME/reports HOME=$HOME/reports LC_ALL=de_DE.utf8\" " ANN);
    play_alone(visitor);
    quit(visitor);
    EXPECT_TEXT(visitor->output, "╭");
    EXPECT_TEXT(visitor->output, "38;5;");
    assert_null(strstr(visitor->output, "38;2;"));
    assert_string_equal(run("ls -A reports")->out, "");

    static const char *const unknown[] = {"TERM=../../..$HOME/types/d/dim",
                                          "TERM=", "TERM='\033c'"};
    for (size_t i = 0; i < COUNT(unknown); i++) {
        char command[128];
        snprintf(command, sizeof command, "%s exec " SSH "arcade", unknown[i]);
        quit(visit_by(command));
    }
    visitor = visit_by("TERM=vt100 LC_ALL=C exec " SSH "arcade");
    assert_null(strstr(visitor->output, "╭"));
    assert_null(strstr(visitor->output, "38;5;"));
    assert_told(in_terminal("TERM=dumb exec " SSH "arcade"), "can move its cursor");
}

// ## As it is locally
// New keys every few pictures, and a wish for compression, make no difference.
TEST(the_window_and_the_mouse_work_and_ctrl_z_hangs_nothing) {
    open_arcade();
    Terminal *visitor = visit(ANN "-C -o RekeyLimit=2K -o ServerAliveInterval=1");
    go_to_title(visitor);
    resize(visitor, 30, 10);
    await(visitor, "window too small");
    resize(visitor, 120, 40);
    await(visitor, "Scores");
    assert_int_equal(place_of(visitor, "quit").row, 39);
    type(visitor, "\032");
    click(visitor, "Options");
    await(visitor, "Seed");
    type(visitor, "\003");
    assert_int_equal(await_exit(visitor), 128 + SIGINT);
    await_log("ssh visitor 1 left", 1);
}

static void await_seat(Terminal *visitor) {
    await(visitor, "You are player 1");
}

// First the link breaks, and then it only goes quiet. The code alone leads back to the room.
TEST(a_seat_comes_back_with_its_key) {
    open_arcade();
    char flags[64];
    Terminal *ann = visit(ANN);
    choose(ann, "New room");
    choose(ann, "Open the room");
    await(ann, "@127.0.0.1");
    snprintf(flags, sizeof flags, BOB "-l %.*s",
             (int)strcspn(strstr(screen_of(ann), " abc."), "@") - 1,
             strstr(screen_of(ann), " abc.") + 1);
    Terminal *bob = visit(flags);
    await_seat(ann);
    for (int way = 0; way < 2; way++) {
        kill(ann->pid, way == 0 ? SIGKILL : SIGSTOP);
        await(bob, "Paused");
        ann = visit(ANN);
        await_seat(ann);
        await(bob, "Resume");
        choose(bob, "Resume");
        await_gone(bob, "Paused");
    }
}

TEST(visits_end_with_the_server_however_it_ends_and_keep_their_games) {
    static const int endings[] = {SIGTERM, SIGKILL};
    for (size_t i = 0; i < COUNT(endings); i++) {
        open_arcade();
        Terminal *visitor = visit(i == 0 ? ANN : BOB);
        play_alone(visitor);
        Terminal *guest = visit("");
        kill(server->pid, endings[i]);
        assert_int_equal(await_exit(server), i == 0 ? 0 : 128 + SIGKILL);
        assert_told(visitor, "twobit: the server has stopped");
        assert_told(guest, "twobit: the server has stopped");
        AWAIT(server, processes() == 0);
        assert_int_equal(games_played_on(), i + 1);
        assert_int_equal(count_files("guests/*"), 0);
    }
}

TEST(a_visit_that_hangs_or_speaks_no_ssh_holds_up_nobody) {
    static const char nonsense[] = "SSH-2.0-x\r\n\377\377\377\377 this is no packet at all\r\n";
    open_arcade();
    Terminal *guest = visit("");
    pid_t hung = atoi(run("ls arcade/guests")->out);
    kill(hung, SIGSTOP);
    int handle = try_to_connect(ssh_port);
    assert_int_equal(write(handle, nonsense, sizeof nonsense), sizeof nonsense);
    await_log("an ssh visitor lost the connection", 1);
    close(handle);
    Terminal *ann = visit(ANN);
    choose(ann, "New room");
    choose(ann, "Open the room");
    await(ann, "@127.0.0.1");
    kill(hung, SIGCONT);
    await(guest, "ann's room");
}

// ## Starting
TEST(root_serves_no_ssh_unless_it_becomes_somebody) {
    char command[128];
    assert_refused("twobit serve --user root", "other than root");
    assert_refused("twobit serve --user no-such-user", "a user of this machine");
    assert_refused("twobit serve --bind 127.0.0.1 --port 0 --ssh-port 65536", "or off");
    if (getuid() == 0) {
        server = open_serve("--ssh-port 0");
        EXPECT_TEXT(server->output, "no ssh, since visitors would play as root: add --user NAME");
        assert_int_equal(count_files("ssh_*"), 0);
        stop_serve(server);
        assert_refused("twobit serve --bind 127.0.0.1 --port 0 --ssh-port 0 --data arcade --user "
                       "nobody",
                       "nobody may not use arcade/; give them the folder with chown -R");
        assert_refused("twobit serve --bind 127.0.0.1 --port 0 --ssh-port 0 --user nobody",
                       "add --data FOLDER");
        run("rm -r arcade/*"); // an empty folder is handed over
    } else {
        assert_refused("twobit serve --user daemon", "only root can");
    }
    open_arcade();
    visit("");
    assert_string_equal(run("ps -L -o ruid=,suid=,rgid=,sgid=,supgid= -p %d -s %d | grep -cw 0",
                            server->pid, spawner)
                            ->out,
                        "0\n");
    snprintf(command, sizeof command, "ssh -p %u abc@127.0.0.1", ssh_port);
    EXPECT_TEXT(server->output, command);
    EXPECT_TEXT(server->output, run("ssh-keygen -lf known | cut -d ' ' -f 2 | tr -d '\\n'")->out);
    snprintf(command, sizeof command, "twobit serve --bind 127.0.0.1 --port 0 --ssh-port %u %s",
             ssh_port, user_flag());
    assert_refused(command, "choose another with --ssh-port");
}

TEST(a_room_shows_an_ssh_command_of_its_own) {
    char start[64];
    open_arcade();
    Terminal *visitor = visit("");
    choose(visitor, "New room");
    choose(visitor, "Open the room");
    snprintf(start, sizeof start, "ssh -p %u abc.", ssh_port);
    await(visitor, start);
    await(visitor, "@127.0.0.1");
}

TEST(a_damaged_key_is_never_replaced) {
    char command[128];
    open_arcade();
    stop_serve(server);
    snprintf(command, sizeof command,
             "twobit serve --bind 127.0.0.1 --port 0 --ssh-port 0 --data arcade %s", user_flag());
    run("echo nonsense >arcade/ssh_secret");
    assert_refused(command, "ssh_secret cannot be read");
    run("echo nonsense >arcade/ssh_host_key");
    assert_refused(command, "ssh_host_key cannot be read");
    assert_string_equal(run("cat arcade/ssh_*")->out, "nonsense\nnonsense\n");
}

// ## Limits
//
// The real ones would take an hour, so this program is also a server with small ones. It lets
// everybody in, and has no rooms.
static void admit(void *context, Connection *from, Packet *packet) {
    (void)context;
    from->is_admitted = true;
    if (packet->kind == PACKET_HELLO) {
        connection_send(from, &(Packet){.kind = PACKET_PING});
    }
}

static void lose(void *context, Connection *lost, uint8_t reason) {
    (void)context;
    (void)lost;
    (void)reason;
}

static void serve_with_small(const char *limit) {
    static Listener listener;
    VisitLimits limits = visit_limits;
    limits.visitors = 3;
    limits.from_one_address = 2;
    limits.login_time = strcmp(limit, "login") == 0 ? 2 * SECOND : limits.login_time;
    limits.hurried_login_time = strcmp(limit, "hurry") == 0 ? 0 : limits.login_time;
    limits.idle_time = strcmp(limit, "idle") == 0 ? 4 * SECOND : limits.idle_time;
    limits.drop_time = strcmp(limit, "drop") == 0 ? 3 * SECOND : limits.drop_time;
    limits.spare_disk_bytes = strcmp(limit, "disk") == 0 ? UINT64_MAX : 0;
    Command command = {.flags = {{"data", "arcade"}, {"ssh-port", "0"}, {"user", "nobody"}},
                       .flag_count = getuid() == 0 ? 3 : 2};
    user_choose(&command);
    folder_choose(&command);
    visitors_bind(&command, &(Endpoint){.address = loopback(0)});
    user_become();
    folder_claim();
    visitors_open(&limits);
    loop_open();
    listener_open(&listener, "abc", (uint32_t)clock_milliseconds());
    visitors_start(&listener);
    do {
        listener_service(&listener, &(ListenerHandlers){NULL, admit, lose});
        listener_flush(&listener);
    } while (loop_sleep(true) == 0);
    visitors_shut();
    _exit(EXIT_SUCCESS);
}

static void open_small(const char *limit) {
    if (server != NULL) {
        stop_serve(server);
    }
    server = in_terminal("exec $ROOT/" BUILD "/sanitized/tests/program/test_ssh %s", limit);
    has_rooms = false;
    find_server();
}

TEST(past_the_limits_on_numbers_ssh_shows_why) {
    open_small("numbers");
    Terminal *first = visit("-b 127.0.0.2");
    visit("-b 127.0.0.2");
    assert_told(dial("-b 127.0.0.2"), "too many ssh visitors have come from one address");
    EXPECT_TEXT(server->output, "refused 127.0.0.2: too many");
    visit("-b 127.0.0.3");
    assert_told(dial("-b 127.0.0.3"), "no room for another ssh visitor");
    type(first, "q");
    await_exit(first);
    AWAIT(server, run(SSH "-b 127.0.0.3 arcade true")->status == 1);

    // A tunnel brings everybody from 127.0.0.1.
    open_small("hurry");
    int silent[] = {try_to_connect(ssh_port), try_to_connect(ssh_port)};
    visit("");
    visit("");
    EXPECT_TEXT(server->output, "had not logged in, and made way");
    close(silent[0]);
    close(silent[1]);
}

TEST(past_the_limits_on_time_a_visit_ends) {
    open_small("login");
    int silent = try_to_connect(ssh_port);
    assert_told(dial("-N"), "logging in took too long");
    await_log("took too long to log in", 2);
    close(silent);

    open_small("drop");
    kill(visit("")->pid, SIGSTOP);
    await_log("lost the connection", 1);

    open_small("idle");
    Terminal *busy = visit("");
    Terminal *idle = visit("");
    for (int64_t end = milliseconds() + 15000; idle->status < 0 && milliseconds() < end;) {
        type(busy, "x");
        pass(100);
    }
    assert_told(idle, "you have been idle for too long");
    assert_int_equal(count_in(server->output, "was idle"), 1);
}

TEST(a_flood_of_bytes_ends_a_visit) {
    open_small("flood");
    const Run *result = run("head -c 4000000 /dev/zero | " SSH "-tt arcade >/dev/null");
    EXPECT_TEXT(result->err, "your terminal has sent too much");
    await_log("sent too much", 1);
}

static void leave_a_game(Terminal *visitor) {
    type(visitor, "\033");
    play_on(visitor);
    type(visitor, "\033");
}

TEST(a_full_home_or_disk_stops_saving_and_not_play) {
    open_small("home");
    Terminal *ann = visit(ANN);
    put_unfinished_game();
    run("cd arcade/visitors/* && truncate -s %u filler", visit_limits.folder_bytes);
    leave_a_game(ann);
    await_words(ann, "quota exceeded");
    assert_null(strstr(ann->output, "arcade/"));
    assert_int_equal(count_files("visitors/*/replays/*"), 0);

    open_small("disk");
    run("rm arcade/visitors/*/filler");
    visit(BOB);
    ann = visit(ANN);
    leave_a_game(ann);
    await_words(ann, "No space left");
    assert_int_equal(count_files("visitors/*"), 1);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        SSH_TEST(a_key_has_its_own_files_and_a_dropped_link_keeps_the_game),
        SSH_TEST(a_secret_takes_both_the_key_and_the_servers_own),
        SSH_TEST(a_key_enters_the_tables_and_a_guest_does_not),
        SSH_TEST(a_player_who_is_removed_loses_their_visit_and_their_files),
        SSH_TEST(every_usual_kind_of_key_is_a_player_and_a_certificate_is_its_key),
        SSH_TEST(a_guest_is_asked_nothing_and_leaves_nothing),
        SSH_TEST(a_key_that_stays_locked_does_not_make_a_guest),
        SSH_TEST(a_wrong_code_gets_no_game_and_counts_against_its_own_address),
        SSH_TEST(no_command_is_run_and_no_file_is_copied),
        SSH_TEST(nothing_is_forwarded),
        SSH_TEST(no_agent_display_or_second_channel_is_taken_and_no_ping_offered),
        SSH_TEST(the_menus_lead_to_no_other_machine_and_the_process_holds_nothing_else),
        SSH_TEST(only_a_checked_term_and_the_locale_are_taken),
        SSH_TEST(the_window_and_the_mouse_work_and_ctrl_z_hangs_nothing),
        SSH_TEST(a_seat_comes_back_with_its_key),
        SSH_TEST(visits_end_with_the_server_however_it_ends_and_keep_their_games),
        SSH_TEST(a_visit_that_hangs_or_speaks_no_ssh_holds_up_nobody),
        SSH_TEST(root_serves_no_ssh_unless_it_becomes_somebody),
        SSH_TEST(a_room_shows_an_ssh_command_of_its_own),
        SSH_TEST(a_damaged_key_is_never_replaced),
        SSH_TEST(past_the_limits_on_numbers_ssh_shows_why),
        SSH_TEST(past_the_limits_on_time_a_visit_ends),
        SSH_TEST(a_flood_of_bytes_ends_a_visit),
        SSH_TEST(a_full_home_or_disk_stops_saving_and_not_play),
    };
    if (argc > 1) {
        serve_with_small(argv[1]);
    }
    return cmocka_run_group_tests_name("ssh", tests, NULL, NULL);
}
