#include "serve/ssh/visit.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "ports/terminal/draw/draw.h"
#include "ports/terminal/input/input.h"
#include "ports/terminal/loop.h"
#include "posix/messages.h"
#include "posix/net/identity.h"
#include "posix/net/network.h"
#include "posix/settings_file.h"
#include "posix/storage.h"
#include "serve/ssh/homes.h"
#include "serve/ssh/line.h"
#include "serve/ssh/session.h"
#include "shell/online/online.h"

// The limits are looked at this often. A process that has not done so for a while has hung.
#define TICK SECOND
enum { HUNG_SECONDS = 120 };

#define ADMISSION_INTERVAL (5 * MILLISECOND)

static struct {
    const VisitLimits *limits;
    Session *session;
    VisitorLink link;
    JoinSettings joining;
    char name[NAME_CAPACITY];
    Time began_at, next_tick, asked_at;
    bool is_stalled, has_told_of_forwarding;
    char reason[MESSAGE_CAPACITY / 2]; // in place of the ending's own words
} visit;

static void tell_server(VisitEvent event) {
    line_add(&visit.link.line, MESSAGE_EVENT, &(uint8_t){(uint8_t)event}, 1, RELIABLE);
    line_flush(&visit.link.line);
}

static void end(VisitEvent ending) {
    if (visit.session->ending == VISIT_NOTHING) {
        visit.session->ending = ending;
    }
    terminal_quit();
}

// ## The one server that a visitor can reach
static uint32_t milliseconds(void) {
    return (uint32_t)clock_milliseconds();
}

static const char *join(const char *address, const char *code, JoinSettings *joining) {
    (void)address;
    (void)code;
    *joining = visit.joining;
    return NULL;
}

static void disconnect(const char *failure, bool was_admitted) {
    if (failure != NULL && !was_admitted) {
        write_text(&WRITER_FOR(visit.reason), "%s%s", failure,
                   visit.link.reason == CLOSED_WRONG_CODE ? "; the code goes before the @" : "");
    }
}

static void remember(const char *name) {
    visit.name[0] = '\0';
    write_text(&WRITER_FOR(visit.name), "%s", name);
}

// ## Time
//
// A link may die with no word. The visitor is then like a hidden tab, whose seat goes to the next
// window that they open.
static void follow_link(Time now) {
    const VisitLimits *limits = visit.limits;
    Time heard_at = visit.session->heard_at;
    if (now - heard_at >= limits->quiet_time && visit.asked_at <= heard_at) {
        visit.asked_at = now;
        session_ask_for_life();
    }
    Time silence = visit.asked_at > heard_at ? now - visit.asked_at + limits->quiet_time : 0;
    if (visit.is_stalled != (silence >= limits->stall_time)) {
        visit.is_stalled = !visit.is_stalled;
        if (visit.is_stalled) {
            shell_pause();
        }
        online_service(visit.is_stalled ? ATTENTION_HIDDEN : ATTENTION_HERE);
    }
    if (silence >= limits->drop_time) {
        end(VISIT_DROPPED);
    }
}

static void tick(Time now) {
    visit.next_tick = now + TICK;
    alarm(HUNG_SECONDS);
    if (!visit.link.was_admitted) {
        if (now - visit.began_at >= visit.limits->login_time) {
            end(VISIT_TOO_SLOW);
        }
    } else if (now - MAX(terminal.tty.used_at, visit.began_at) >= visit.limits->idle_time) {
        end(VISIT_IDLE);
    } else if (terminal.tty.is_taken) {
        follow_link(now);
    }
}

// Once the visit is ending, the line's end is no news, and must not keep waking it.
static void wait_until(Time until) {
    Session *session = visit.session;
    VisitorLine *line = &visit.link.line;
    line_flush(line);
    if (!session_wait(MIN(until, visit.next_tick), terminal.must_quit ? -1 : line->socket) ||
        line->is_broken) {
        end(VISIT_SERVER_STOPPED);
    }
    if (visit.link.reason == CLOSED_ERASED) {
        end(VISIT_ERASED);
    }
    if (session->ending != VISIT_NOTHING) {
        end(session->ending);
    }
    if (session->asked_to_forward && !visit.has_told_of_forwarding) {
        visit.has_told_of_forwarding = true;
        tell_server(VISIT_ASKED_TO_FORWARD);
    }
    Time now = time_now();
    if (now >= visit.next_tick) {
        tick(now);
    }
}

// ## The terminal
//
// The room gets no goodbye from a visitor who is cut off, so that their seat waits for them.
static void hang_up(void) {
    end(VISIT_DROPPED);
    signals_note(SIGHUP);
    if (online_is_on()) {
        visit.link.transport.close(&visit.link.transport, 0, CLOSED_NO_REASON);
    }
}

static uint32_t read_terminal(Time until, uint8_t *bytes, uint32_t capacity) {
    Session *session = visit.session;
    wait_until(session->was_resized || session->unread > 0 ? 0 : until);
    if (session->was_resized) {
        session->was_resized = false;
        signals_note(SIGWINCH);
    }
    if (session->ending == VISIT_DROPPED) {
        hang_up();
    }
    return session_read(bytes, capacity);
}

static int32_t write_terminal(const char *bytes, uint32_t count) {
    int32_t written = session_write(bytes, count);
    if (written < 0) {
        hang_up();
    }
    return written;
}

static struct winsize terminal_size(void) {
    return visit.session->environment.size;
}

// ## The game
//
// No command line is read, so there is no bot, recording or level file. What the menus could
// reach is left out here.
static const Port *visitor_port(void) {
    static const PortAction actions[] = {{"Last replay", shell_watch_last}};
    Port *port = terminal_port();
    port->actions = actions;
    port->action_count = COUNT_WITHIN(actions, MAX_PORT_ACTIONS);
    port->shelf = (Shelf){0};
    port->seat_programs = NULL;
    port->autosaves = visit.session->has_key;
    return port;
}

static void identify(void) {
    const Session *session = visit.session;
    visit.joining = (JoinSettings){.transport = &visit.link.transport,
                                   .code = session->user,
                                   .name = visit.name,
                                   .identity = identity_for_one_run(),
                                   .role = session->has_key ? ROLE_PLAYER : ROLE_GUEST};
    visit.joining.identity.window = random_number();
    if (session->has_key) {
        memcpy(visit.joining.identity.secret, session->secret, SECRET_BYTES);
    }
    home_find(session->has_key ? &visit.joining.identity : NULL, visit.limits);
}

// Until the server has taken the code there is no screen, and so no game, not even one alone.
static bool await_admission(void) {
    const VisitorLink *link = &visit.link;
    online_enter(&visit.joining);
    while (!link->was_admitted && visit.session->ending == VISIT_NOTHING) {
        wait_until(time_now() + ADMISSION_INTERVAL);
        online_service(ATTENTION_HERE);
        if (link->reason == CLOSED_TOO_MANY_GUESSES) {
            disconnect("too many wrong codes have been tried; try again in a few seconds", false);
        }
        if (!link->was_admitted && visit.reason[0] != '\0') {
            end(VISIT_TURNED_AWAY);
        }
    }
    return visit.session->ending == VISIT_NOTHING;
}

static int play(Text *shared) {
    static const RemoteTerminal remote = {write_terminal, read_terminal, terminal_size};
    static const Network network = {.milliseconds = milliseconds,
                                    .join = join,
                                    .disconnect = disconnect,
                                    .remember = remember,
                                    .knows_host = true};
    environment_apply(&visit.session->environment);
    identify();
    const Port *port = visitor_port();
    warnings_hold();
    settings_file_load(port, bindings_set);
    settings_file_mark();
    online_use(&network);
    shell_open(port);
    if (!await_admission()) {
        return EXIT_FAILURE;
    }
    if (!tty_open(&remote, visit.reason, sizeof visit.reason)) {
        end(VISIT_HAS_NO_TERMINAL);
        return EXIT_FAILURE;
    }
    home_make();
    tell_server(visit.session->has_key ? VISIT_CAME_WITH_KEY : VISIT_CAME_AS_GUEST);
    if (!visit.session->has_key) {
        screen_say("Your ssh has no key, so you are a guest: nothing is kept");
    }
    warnings_show(screen_say);
    int status = terminal_run(shared);
    network_send_entries();
    storage_close();
    if (visit.session->ending == VISIT_ERASED) {
        home_discard(); // a save may have been under way when it was removed
    }
    end(terminal.signals.ending == SIGTERM ? VISIT_SERVER_STOPPED : VISIT_LEFT);
    return status;
}

void visit_run(int connection, int line, const VisitLimits *limits) {
    visit.limits = limits;
    visit.began_at = time_now();
    visitor_link_open(&visit.link, line);
    Session *session = visit.session = session_open(connection);
    while (!session->has_begun && session->ending == VISIT_NOTHING) {
        wait_until(NEVER);
    }
    Text shared = {0};
    int status = session->ending == VISIT_NOTHING ? play(&shared) : EXIT_FAILURE;

    VisitEvent ending = session->ending;
    tell_server(ending);
    if (visit_words[ending].told == NULL) {
        session_close(shared.chars, status);
        return;
    }
    char told[MESSAGE_CAPACITY];
    write_text(&WRITER_FOR(told), "twobit: %s",
               visit.reason[0] != '\0' ? visit.reason : visit_words[ending].told);
    session_close(told, EXIT_FAILURE);
}
