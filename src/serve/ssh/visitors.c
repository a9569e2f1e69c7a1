#include "serve/ssh/visitors.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "posix/files.h"
#include "posix/messages.h"
#include "posix/net/loop.h"
#include "serve/log.h"
#include "serve/ssh/line.h"
#include "serve/ssh/session.h"
#include "serve/ssh/spawner.h"
#include "serve/user.h"

// A place counts as taken for at least this long, which limits how fast processes are made.
#define SHORTEST_STAY (2 * SECOND)

// A visitor's process keeps the time to log in itself, and says so. This is for one that does not.
#define LOGIN_GRACE (5 * SECOND)

enum { DEFAULT_SSH_PORT = 2222, STANDARD_SSH_PORT = 22 };
enum { ACCEPTS_A_SERVICE = 4, LINGERING = 32 };

typedef struct {
    VisitorLine line;
    bool is_here, is_linked;
    uint32_t events; // a bit for each that has been logged
    uint64_t source;
    Time came_at;
    uint32_t number; // for the log; 0 until the server has let them in
} Visitor;

static struct {
    const VisitLimits *limits;
    Visitor *visitors;
    struct pollfd *polled; // a line for each visitor, and then the socket that listens
    uint16_t used;         // no place from here on has been taken yet
    uint16_t next;         // whose turn it is in this round of polls
    bool is_in_round;
    bool is_root;
    uint16_t port;  // or 0, if there is no ssh
    char host[256]; // as visitors reach it
    int listening;
    int lingering[LINGERING];
    uint32_t refusals, admissions;
} all;

// ## Coming and going
static void log_visitor(const Visitor *visitor, const char *words) {
    char cause[128];
    if (visitor->number > 0) {
        log_event("ssh visitor %u %s", visitor->number, words);
    } else {
        write_text(&WRITER_FOR(cause), "an ssh visitor %s", words);
        log_stranger(visitor->source, cause);
    }
}

// The end of its line ends a visitor's process. `words` are for one that has not said why.
static void dismiss(Visitor *visitor, const char *words) {
    if (visitor->events < 1U << VISIT_LEFT) {
        log_visitor(visitor, words);
    }
    loop_forget(visitor->line.socket);
    line_close(&visitor->line);
    visitor->is_here = false;
}

// ssh shows the words of a DISCONNECT packet, which may come before any key (RFC 4253, 11.1).
// Closing at once would reset the connection before it had read them.
static void refuse(int connection, const Visitor *visitor, const char *words) {
    enum { DISCONNECT = 1, TOO_MANY_CONNECTIONS = 12, WORDS_AT = 14, SIZE = 128 };
    static const char greeting[] = "SSH-2.0-twobit\r\n";
    uint8_t length = (uint8_t)strlen(words);
    uint8_t padding = (uint8_t)(SIZE - WORDS_AT - length - 4); // after an empty language tag
    uint8_t packet[SIZE] = {0, 0, 0, SIZE - 4, padding, DISCONNECT, 0, 0, 0, TOO_MANY_CONNECTIONS};
    packet[WORDS_AT - 1] = length;
    memcpy(&packet[WORDS_AT], words, length + 1U);
    send(connection, greeting, sizeof greeting - 1, MSG_NOSIGNAL);
    send(connection, packet, sizeof packet, MSG_NOSIGNAL);
    shutdown(connection, SHUT_WR);
    int *kept = &all.lingering[all.refusals % LINGERING];
    if (all.refusals++ >= LINGERING) {
        close(*kept);
    }
    *kept = connection;
    log_stranger(visitor->source, words);
}

static bool is_taken(const Visitor *place, Time now) {
    return place->is_here || place->is_linked || now - place->came_at < SHORTEST_STAY;
}

// Returns NULL with the reason if there is none.
static Visitor *find_place(const Visitor *newcomer, const char **reason) {
    Time now = newcomer->came_at;
    Visitor *vacant = NULL;
    Visitor *slowest = NULL;
    uint32_t neighbours = 0;
    for (Visitor *at = all.visitors; at < all.visitors + all.used; at++) {
        if (!is_taken(at, now)) {
            vacant = vacant != NULL ? vacant : at;
            continue;
        }
        neighbours += at->source == newcomer->source;
        if (at->is_here && at->number == 0 && !at->is_linked &&
            (slowest == NULL || at->came_at < slowest->came_at)) {
            slowest = at;
        }
    }
    if (neighbours >= all.limits->from_one_address && newcomer->source != LOCAL_SOURCE) {
        *reason = "too many ssh visitors have come from one address";
        return NULL;
    }
    if (vacant != NULL || all.used < all.limits->visitors) {
        return vacant != NULL ? vacant : &all.visitors[all.used++];
    }
    if (slowest != NULL && now - slowest->came_at >= all.limits->hurried_login_time) {
        dismiss(slowest, "had not logged in, and made way");
        return slowest;
    }
    *reason = "the server has no room for another ssh visitor";
    return NULL;
}

static bool accept_one(void) {
    SocketAddress from = {0};
    int connection = accept(all.listening, &from.any, &(socklen_t){sizeof from});
    if (connection < 0) {
        return false;
    }
    fcntl(connection, F_SETFL, O_NONBLOCK);
    Visitor newcomer = {.is_here = true, .source = address_source(&from), .came_at = time_now()};
    const char *reason = "the server cannot start another ssh visit";
    Visitor *place = find_place(&newcomer, &reason);
    int line = place != NULL ? spawner_hand_over(connection) : -1;
    if (line < 0) {
        refuse(connection, &newcomer, reason);
        return true;
    }
    close(connection);
    *place = newcomer;
    place->line = line_open(line, MAX_CLIENT_PACKET_BYTES);
    loop_watch(line);
    return true;
}

// ## The transport
static void take_event(Visitor *visitor, Message message) {
    uint8_t event = message.length == 1 ? message.bytes[0] : VISIT_NOTHING;
    if (event > VISIT_NOTHING && event < VISIT_EVENTS && !(visitor->events & 1U << event)) {
        visitor->events |= 1U << event;
        log_visitor(visitor, visit_words[event].logged);
    }
}

// The address is the one that the server saw, whatever the visitor's process may say.
static bool make_event(Visitor *visitor, Message message, LinkEvent *event) {
    bool was_linked = visitor->is_linked;
    switch (message.kind) {
    case MESSAGE_OPEN:
        visitor->is_linked = true;
        line_add(&visitor->line, MESSAGE_OPEN, NULL, 0, RELIABLE);
        *event = (LinkEvent){LINK_OPENED, .source = visitor->source};
        return true;
    case MESSAGE_PACKET:
        *event = (LinkEvent){LINK_PACKET, .bytes = message.bytes, .length = message.length};
        return was_linked;
    case MESSAGE_CLOSE:
        visitor->is_linked = false;
        *event = (LinkEvent){.kind = LINK_CLOSED};
        return was_linked;
    default:
        take_event(visitor, message);
        return false;
    }
}

static bool next_event_of(Visitor *visitor, LinkEvent *event) {
    for (Message message; line_next(&visitor->line, &message);) {
        if (make_event(visitor, message, event)) {
            return true;
        }
    }
    if (visitor->is_here && visitor->line.is_broken) {
        dismiss(visitor, "was lost: their process has failed");
    }
    if (visitor->is_here || !visitor->is_linked) {
        return false;
    }
    visitor->is_linked = false;
    *event = (LinkEvent){.kind = LINK_CLOSED};
    return true;
}

// Each line is read once in a round, so none can hold up the others.
static void begin_round(void) {
    Time late = time_now() - all.limits->login_time - LOGIN_GRACE;
    uint16_t count = all.used;
    for (uint16_t i = 0; i < count; i++) {
        Visitor *visitor = &all.visitors[i];
        if (visitor->is_here && visitor->number == 0 && visitor->came_at < late) {
            dismiss(visitor, visit_words[VISIT_TOO_SLOW].logged);
        }
        all.polled[i] = (struct pollfd){visitor->is_here ? visitor->line.socket : -1, POLLIN, 0};
    }
    all.polled[count] = (struct pollfd){all.listening, POLLIN, 0};
    poll(all.polled, count + 1U, 0);
    for (uint16_t i = 0; i < count; i++) {
        if (all.polled[i].revents != 0) {
            line_read(&all.visitors[i].line);
        }
    }
    for (int left = all.polled[count].revents != 0 ? ACCEPTS_A_SERVICE : 0;
         left > 0 && accept_one(); left--) {
    }
    all.next = 0;
}

static bool poll_visitors(Transport *self, LinkEvent *event) {
    (void)self;
    if (!all.is_in_round) {
        begin_round();
    }
    while (all.next < all.used && !next_event_of(&all.visitors[all.next], event)) {
        all.next++;
    }
    event->link = all.next;
    all.is_in_round = all.next < all.used;
    return all.is_in_round;
}

static void send_packet(Transport *self, uint16_t link, const uint8_t *bytes, uint32_t length,
                        Delivery delivery) {
    (void)self;
    Visitor *visitor = &all.visitors[link];
    if (visitor->is_here && visitor->is_linked) {
        visitor->number = visitor->number > 0 ? visitor->number : ++all.admissions;
        line_add(&visitor->line, MESSAGE_PACKET, bytes, length, delivery);
    }
}

static void close_link(Transport *self, uint16_t link, uint8_t reason) {
    (void)self;
    Visitor *visitor = &all.visitors[link];
    if (visitor->is_linked) {
        visitor->is_linked = false;
        line_add(&visitor->line, MESSAGE_CLOSE, &reason, 1, RELIABLE);
    }
}

static void flush_lines(Transport *self) {
    (void)self;
    for (uint16_t i = 0; i < all.used; i++) {
        line_flush(&all.visitors[i].line);
    }
}

// ## Opening and shutting
void visitors_bind(const Command *command, const Endpoint *endpoint) {
    const char *given = command_flag(command, "ssh-port");
    uint32_t port = DEFAULT_SSH_PORT;
    if (given != NULL && slice_is(slice_of(given), "off")) {
        return;
    }
    if (given != NULL && (!slice_number(slice_of(given), 10, &port) || port > UINT16_MAX)) {
        fatal(EXIT_USAGE, "--ssh-port must be a number from 0 to 65535, or off");
    }
    all.is_root = user_stays_root();
    if (all.is_root) {
        return;
    }
    SocketAddress address = endpoint->address;
    uint16_t *number =
        address.any.sa_family == AF_INET ? &address.v4.sin_port : &address.v6.sin6_port;
    *number = htons((uint16_t)port);
    all.listening = tcp_listen(&address);
    if (all.listening < 0) {
        fatal(EXIT_FAILURE, "cannot listen for ssh on port %u: %s", port,
              errno == EADDRINUSE ? "the port is in use; choose another with --ssh-port, or off"
                                  : strerror(errno));
    }
    all.port = ntohs(*number);
}

bool visitors_write_command(Writer *writer, const char *code) {
    if (all.port != 0) {
        write_text(writer, all.port != STANDARD_SSH_PORT ? "ssh -p %u" : "ssh", all.port);
        write_text(writer, " %s@%s", code, all.host);
    }
    return all.port != 0;
}

// Behind a proxy, the name in its URL is the one that strangers can reach.
void visitors_invite(const Endpoint *endpoint, const char *code, Invitation *invitation) {
    OwnAddress own[MAX_OWN_ADDRESSES];
    Address proxy;
    const char *url = endpoint->settings.url;
    if (all.port == 0) {
        return;
    }
    address_list_own(&endpoint->address, own);
    bool has_proxy = url != NULL && address_read(&proxy, url, &(Writer){0});
    write_text(&WRITER_FOR(all.host), "%s", has_proxy ? proxy.host : own[0].text);
    Writer lines = WRITER_FOR(invitation->lines);
    lines.length = (uint32_t)strlen(invitation->lines);
    write_text(&lines, "\n");
    visitors_write_command(&lines, code);
}

void visitors_open(const VisitLimits *limits) {
    if (all.port != 0) {
        spawner_start(limits);
        all.limits = limits;
        all.visitors = allocate_zeros(limits->visitors, sizeof *all.visitors);
        all.polled = allocate_zeros(limits->visitors + 1U, sizeof *all.polled);
    }
}

void visitors_start(Listener *listener) {
    static Transport transport = {poll_visitors, send_packet, close_link, NULL, flush_lines};
    if (all.is_root) {
        log_event("no ssh, since visitors would play as root: add --user NAME --data FOLDER, or "
                  "--ssh-port off");
    }
    if (all.port == 0) {
        return;
    }
    if (!listener_add(listener, &transport, all.limits->visitors)) {
        fatal(EXIT_FAILURE, "out of memory");
    }
    loop_watch(all.listening);
    log_event("ssh on port %u, with the host key %s", all.port, session_fingerprint());
}

uint32_t visitors_count(void) {
    uint32_t count = 0;
    for (uint16_t i = 0; i < all.used; i++) {
        count += all.visitors[i].is_here && all.visitors[i].number > 0;
    }
    return count;
}

void visitors_shut(void) {
    if (all.port == 0) {
        return;
    }
    close(all.listening);
    for (Visitor *at = all.visitors; at < all.visitors + all.used; at++) {
        if (at->is_here) {
            dismiss(at, visit_words[VISIT_SERVER_STOPPED].logged);
        }
    }
    spawner_stop();
}
