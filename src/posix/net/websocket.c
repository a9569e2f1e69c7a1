#include "posix/net/websocket.h"

#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "posix/clock.h"
#include "posix/files.h"
#include "posix/net/loop.h"

// In packets. A link that is slow loses unreliable ones first, and is closed if it stays blocked.
enum { MAX_UNRELIABLE_BACKLOG = 4, MAX_QUEUED = 1024 };

#define FOR_EACH_LINK_OF(sockets)                                                                  \
    for (WebSocketLink *link = (sockets)->links; link < (sockets)->links + (sockets)->capacity;    \
         link++)

static void list(WebSockets *sockets, Thread thread, WebSocketLink *link) {
    if (!link->is_listed[thread]) {
        link->is_listed[thread] = true;
        link->next[thread] = NULL;
        *(sockets->first[thread] == NULL ? &sockets->first[thread]
                                         : &sockets->last[thread]->next[thread]) = link;
        sockets->last[thread] = link;
    }
}

static WebSocketLink *take_listed(WebSockets *sockets, Thread thread) {
    WebSocketLink *link = sockets->first[thread];
    if (link != NULL) {
        link->is_listed[thread] = false;
        sockets->first[thread] = link->next[thread];
    }
    return link;
}

static void release(WebSocketLink *link, uint8_t reason) {
    link->is_held = link->pending_open = false;
    link->pending_close = link->is_attached;
    link->reason = reason;
    queue_clear(&link->incoming);
}

static WebSocketLink *take_free_link(WebSockets *sockets) {
    FOR_EACH_LINK_OF(sockets) {
        if (!link->is_held && !link->is_attached && !link->is_listed[FOR_PROGRAM] &&
            !link->is_listed[FOR_LIBRARY]) {
            *link = (WebSocketLink){.is_held = true, .is_attached = true};
            return link;
        }
    }
    return NULL;
}

// ## In the program's thread
static WebSocketLink *link_numbered(WebSockets *sockets, uint16_t number) {
    return &sockets->links[sockets->is_client ? sockets->current : number];
}

static bool next_event(WebSockets *sockets, WebSocketLink *link, LinkEvent *event) {
    if (link->pending_open) {
        link->pending_open = false;
        event->kind = LINK_OPENED;
        event->source = link->source;
    } else if (link->incoming.count > 0) {
        sockets->polled = queue_take(&link->incoming);
        event->kind = LINK_PACKET;
        event->bytes = sockets->polled->bytes;
        event->length = sockets->polled->length;
    } else if (!link->is_attached || link->pending_close) {
        event->kind = LINK_CLOSED;
        event->reason = link->reason;
        event->http_status = link->http_status;
        link->is_held = false;
    } else {
        return false;
    }
    return true;
}

// The links take turns, so that a flood on one does not starve the others.
static bool poll_sockets(Transport *self, LinkEvent *event) {
    WebSockets *sockets = (WebSockets *)self;
    bool has_event = false;
    free(sockets->polled);
    sockets->polled = NULL;
    pthread_mutex_lock(&sockets->lock);
    for (WebSocketLink *link; !has_event && (link = take_listed(sockets, FOR_PROGRAM)) != NULL;) {
        event->link = sockets->is_client ? 0 : (uint16_t)(link - sockets->links);
        has_event = link->is_held && next_event(sockets, link, event);
        if (has_event) {
            list(sockets, FOR_PROGRAM, link);
        }
    }
    pthread_mutex_unlock(&sockets->lock);
    return has_event;
}

static void send_message(Transport *self, uint16_t number, const uint8_t *bytes, uint32_t length,
                         Delivery delivery) {
    WebSockets *sockets = (WebSockets *)self;
    WebSocketLink *link = link_numbered(sockets, number);
    pthread_mutex_lock(&sockets->lock);
    if (link->is_held && link->connection != NULL && !link->pending_close &&
        (delivery == RELIABLE || link->outgoing.count < MAX_UNRELIABLE_BACKLOG)) {
        queue_add(&link->outgoing, bytes, length);
        link->pending_close = link->outgoing.count >= MAX_QUEUED ||
                              (!sockets->is_client && link->outgoing.bytes > MAX_WAITING_BYTES);
        list(sockets, FOR_LIBRARY, link);
        if (link->pending_close) {
            list(sockets, FOR_PROGRAM, link);
        }
        sockets->needs_waking = true;
    }
    pthread_mutex_unlock(&sockets->lock);
}

static void close_link(Transport *self, uint16_t number, uint8_t reason) {
    WebSockets *sockets = (WebSockets *)self;
    WebSocketLink *link = link_numbered(sockets, number);
    pthread_mutex_lock(&sockets->lock);
    if (link->is_held) {
        release(link, reason);
        list(sockets, FOR_LIBRARY, link);
        sockets->needs_waking = true;
    }
    pthread_mutex_unlock(&sockets->lock);
}

static void flush_sockets(Transport *self) {
    WebSockets *sockets = (WebSockets *)self;
    if (sockets->needs_waking) {
        sockets->needs_waking = false;
        lws_cancel_service(sockets->context);
    }
}

static void connect_anew(Transport *self) {
    WebSockets *sockets = (WebSockets *)self;
    close_link(self, 0, CLOSED_NO_REASON);
    pthread_mutex_lock(&sockets->lock);
    WebSocketLink *link = take_free_link(sockets);
    if (link != NULL) {
        link->pending_connect = true;
        sockets->current = (uint16_t)(link - sockets->links);
    }
    pthread_mutex_unlock(&sockets->lock);
    lws_cancel_service(sockets->context);
}

// ## In the library's thread, with the lock
static void detach(WebSockets *sockets, WebSocketLink *link) {
    list(sockets, FOR_PROGRAM, link);
    link->is_attached = link->pending_close = false;
    link->connection = NULL;
    free(link->message);
    link->message = NULL;
    queue_clear(&link->outgoing);
}

// Returns what a callback must return to close its connection.
static int close_with(struct lws *connection, uint8_t reason) {
    // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): RFC 6455 leaves these to us
    lws_close_reason(connection, WEBSOCKET_REASONS + reason, NULL, 0);
    return -1;
}

static int establish(WebSockets *sockets, struct lws *connection, WebSocketLink *link) {
    link = link != NULL ? link : take_free_link(sockets);
    if (link == NULL) {
        return close_with(connection, CLOSED_BUSY);
    }
    lws_set_opaque_user_data(connection, link);
    link->connection = connection;
    link->source = sockets->source_of != NULL ? sockets->source_of(connection) : 0;
    link->pending_open = link->is_held;
    list(sockets, FOR_PROGRAM, link);
    return link->is_held ? 0 : -1;
}

static int receive(const WebSockets *sockets, WebSocketLink *link, const void *bytes,
                   size_t length) {
    size_t limit = sockets->is_client ? MAX_PACKET_BYTES : MAX_CLIENT_PACKET_BYTES;
    if (link->received + length > limit || link->incoming.count >= MAX_QUEUED) {
        link->reason = sockets->is_client ? CLOSED_NO_REASON : CLOSED_FLOOD;
        link->pending_close = true;
        return close_with(link->connection, link->reason);
    }
    if (length > 0) {
        uint8_t *message = realloc(link->message, link->received + length);
        if (message == NULL) {
            return -1;
        }
        memcpy(&message[link->received], bytes, length);
        link->message = message;
        link->received += (uint32_t)length;
    }
    if (lws_is_final_fragment(link->connection)) {
        if (link->is_held) {
            queue_add(&link->incoming, link->message, link->received);
        }
        link->received = 0;
    }
    return 0;
}

// Writes until the system takes no more; the library keeps the rest of that packet. The program's
// thread need not wait meanwhile. Returns false if the connection has broken.
static bool write_waiting(WebSockets *sockets, WebSocketLink *link) {
    bool is_whole = true;
    while (is_whole && link->outgoing.count > 0 && !lws_partial_buffered(link->connection)) {
        uint8_t frame[LWS_PRE + MAX_PACKET_BYTES];
        QueuedPacket *packet = queue_take(&link->outgoing);
        pthread_mutex_unlock(&sockets->lock);
        memcpy(&frame[LWS_PRE], packet->bytes, packet->length);
        is_whole =
            lws_write(link->connection, &frame[LWS_PRE], packet->length, LWS_WRITE_BINARY) >= 0;
        free(packet);
        pthread_mutex_lock(&sockets->lock);
    }
    if (link->outgoing.count > 0 || link->pending_close) {
        lws_callback_on_writable(link->connection);
    }
    return is_whole;
}

static int write_or_close(WebSockets *sockets, WebSocketLink *link) {
    if (link->outgoing.count == 0 && link->pending_close) {
        return close_with(link->connection, link->reason);
    }
    return write_waiting(sockets, link) ? 0 : -1;
}

// To wait for the library's word that a socket can be written would double its rounds, each of
// which polls every socket. A connection that cannot be written to is closed all the same, a moment
// later.
static void wake_links(WebSockets *sockets) {
    for (WebSocketLink *link; (link = take_listed(sockets, FOR_LIBRARY)) != NULL;) {
        if (link->connection != NULL && !write_waiting(sockets, link)) {
            link->pending_close = true;
            list(sockets, FOR_PROGRAM, link);
        }
        if (link->connection != NULL && link->pending_close && !link->has_deadline) {
            link->has_deadline = true;
            lws_set_timeout(link->connection, PENDING_TIMEOUT_CLOSE_SEND, 2);
        }
    }
}

static uint8_t reason_in_close_frame(const uint8_t *bytes, size_t length) {
    int reason = length >= 2 ? (bytes[0] << 8 | bytes[1]) - WEBSOCKET_REASONS : 0;
    return reason > 0 && reason < CLOSED_REASONS ? (uint8_t)reason : CLOSED_NO_REASON;
}

static int react(WebSockets *sockets, struct lws *connection, enum lws_callback_reasons reason,
                 const void *in, size_t length) {
    if (reason == LWS_CALLBACK_EVENT_WAIT_CANCELLED) {
        wake_links(sockets);
        return 0;
    }
    WebSocketLink *link = lws_get_opaque_user_data(connection);
    if (reason == LWS_CALLBACK_ESTABLISHED || reason == LWS_CALLBACK_CLIENT_ESTABLISHED) {
        return establish(sockets, connection, link);
    }
    if (link == NULL) {
        return 0;
    }
    switch (reason) {
    case LWS_CALLBACK_RECEIVE:
    case LWS_CALLBACK_CLIENT_RECEIVE:
        list(sockets, FOR_PROGRAM, link);
        return receive(sockets, link, in, length);
    case LWS_CALLBACK_SERVER_WRITEABLE:
    case LWS_CALLBACK_CLIENT_WRITEABLE:
        return write_or_close(sockets, link);
    case LWS_CALLBACK_WS_PEER_INITIATED_CLOSE:
        link->reason = reason_in_close_frame(in, length);
        link->pending_close = true;
        list(sockets, FOR_PROGRAM, link);
        return 0;
    case LWS_CALLBACK_OPENSSL_PERFORM_SERVER_CERT_VERIFICATION:
        link->reason = length == 0 ? CLOSED_UNTRUSTED : link->reason; // `length` is the verdict
        return 0;
    case LWS_CALLBACK_CLIENT_CONNECTION_ERROR:
        link->http_status = (uint16_t)lws_http_client_http_response(connection);
        // fall through
    case LWS_CALLBACK_CLIENT_CLOSED:
    case LWS_CALLBACK_CLOSED:
    case LWS_CALLBACK_WSI_DESTROY:
        lws_set_opaque_user_data(connection, NULL);
        detach(sockets, link);
        return 0;
    default:
        return 0;
    }
}

// The library calls back from within its own functions, so the lock is recursive.
int websocket_callback(struct lws *connection, enum lws_callback_reasons reason, void *user,
                       void *in, size_t length) {
    (void)user;
    if (connection == NULL || reason == LWS_CALLBACK_PROTOCOL_INIT ||
        reason == LWS_CALLBACK_PROTOCOL_DESTROY || reason == LWS_CALLBACK_GET_THREAD_ID) {
        return 0;
    }
    WebSockets *sockets = lws_context_user(lws_get_context(connection));
    pthread_mutex_lock(&sockets->lock);
    int result = react(sockets, connection, reason, in, length);
    pthread_mutex_unlock(&sockets->lock);
    return result;
}

// ## The library's thread
//
// Connecting may wait for a name to resolve, so it is done without the lock.
static void connect_link(WebSockets *sockets, WebSocketLink *link) {
    const Address *address = &sockets->address;
    char authority[sizeof address->host + 8];
    address_write(address->host, address->port, &WRITER_FOR(authority));
    struct lws_client_connect_info info = {
        .context = sockets->context,
        .vhost = sockets->vhost,
        .address = address->host,
        .port = address->port,
        .ssl_connection =
            (address->is_secure ? LCCSCF_USE_SSL : 0) | LCCSCF_HTTP_NO_FOLLOW_REDIRECT,
        .path = address->path,
        .host = authority,
        .protocol = sockets->protocols[0].name,
        .alpn = "http/1.1",
        .opaque_user_data = link,
    };
    if (lws_client_connect_via_info(&info) == NULL) {
        pthread_mutex_lock(&sockets->lock);
        detach(sockets, link);
        pthread_mutex_unlock(&sockets->lock);
    }
}

static WebSocketLink *take_link_to_connect(WebSockets *sockets) {
    WebSocketLink *to_connect = NULL;
    FOR_EACH_LINK_OF(sockets) {
        if (link->pending_connect && link->is_held) {
            to_connect = link;
        } else if (link->pending_connect) {
            detach(sockets, link);
        }
        link->pending_connect = false;
    }
    return to_connect;
}

static void *run(void *context) {
    WebSockets *sockets = context;
    Time rested_at = 0;
    for (bool is_stopping = false; !is_stopping;) {
        if (!sockets->is_client) {
            loop_rest(&rested_at);
        }
        lws_service(sockets->context, 0);
        pthread_mutex_lock(&sockets->lock);
        WebSocketLink *to_connect = sockets->is_client ? take_link_to_connect(sockets) : NULL;
        bool has_events = sockets->first[FOR_PROGRAM] != NULL;
        is_stopping = sockets->is_stopping;
        pthread_mutex_unlock(&sockets->lock);
        if (has_events) {
            loop_wake();
        }
        if (to_connect != NULL && !is_stopping) {
            connect_link(sockets, to_connect);
        }
    }
    return NULL;
}

// ## Opening and shutting
bool websockets_open(WebSockets *sockets, lws_callback_function *callback, const Address *address,
                     uint16_t capacity) {
    pthread_mutexattr_t recursive;
    memset(sockets, 0, sizeof *sockets);
    sockets->transport =
        (Transport){poll_sockets, send_message, close_link, connect_anew, flush_sockets};
    sockets->protocols[0] = (struct lws_protocols){.name = "twobit", .callback = callback};
    sockets->is_client = address != NULL;
    sockets->address = address != NULL ? *address : (Address){0};
    sockets->capacity = capacity;
    pthread_mutexattr_init(&recursive);
    pthread_mutexattr_settype(&recursive, PTHREAD_MUTEX_RECURSIVE);
    pthread_mutex_init(&sockets->lock, &recursive);
    pthread_mutexattr_destroy(&recursive);

    struct lws_context_creation_info info = {
        .port = address != NULL ? CONTEXT_PORT_NO_LISTEN : CONTEXT_PORT_NO_LISTEN_SERVER,
        .protocols = sockets->protocols,
        .options = LWS_SERVER_OPTION_EXPLICIT_VHOSTS |
                   (sockets->address.is_secure ? LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT : 0),
        .user = sockets,
        .timeout_secs = GREETING_TIME / 1000,
        .timeout_secs_ah_idle = GREETING_TIME / 1000,
        .max_http_header_data = MAX_HEADER_BYTES,
        // With a limit, the library searches a list for each event. With none it has a table, as
        // large as the system's limit on open files, which only a large server sets for itself.
        .fd_limit_per_thread = capacity > HOST_LINKS ? 0 : 4 * HOST_LINKS,
        .http_proxy_address = "", // or a game on the local network would go through $http_proxy
    };
    lws_set_log_level(0, NULL);
    sockets->context = lws_create_context(&info);
    if (sockets->context == NULL) {
        return false;
    }
    sockets->links = allocate_zeros(capacity, sizeof *sockets->links);
    sockets->vhost = lws_create_vhost(sockets->context, &info);
    return sockets->vhost != NULL;
}

// Signals are for the program's thread.
bool websockets_start(WebSockets *sockets) {
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    sockets->has_thread = pthread_create(&sockets->thread, NULL, run, sockets) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return sockets->has_thread;
}

static bool is_closing(WebSockets *sockets) {
    bool has_connection = false;
    pthread_mutex_lock(&sockets->lock);
    FOR_EACH_LINK_OF(sockets) {
        has_connection |= link->connection != NULL && !link->is_held;
    }
    pthread_mutex_unlock(&sockets->lock);
    return has_connection;
}

void websockets_shut(WebSockets *sockets, int64_t deadline) {
    if (sockets->context == NULL) {
        return;
    }
    if (sockets->has_thread) {
        flush_sockets(&sockets->transport);
        while (is_closing(sockets) && clock_milliseconds() < deadline) {
            poll(NULL, 0, 5);
        }
        pthread_mutex_lock(&sockets->lock);
        sockets->is_stopping = true;
        pthread_mutex_unlock(&sockets->lock);
        lws_cancel_service(sockets->context);
        pthread_join(sockets->thread, NULL);
    }
    lws_context_destroy(sockets->context);
    sockets->context = NULL;
    FOR_EACH_LINK_OF(sockets) {
        detach(sockets, link);
        release(link, CLOSED_NO_REASON);
    }
    free(sockets->links);
    free(sockets->polled);
    pthread_mutex_destroy(&sockets->lock);
}
