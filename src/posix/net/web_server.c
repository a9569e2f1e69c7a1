#include "posix/net/web_server.h"

#include <errno.h>
#include <fcntl.h>
#include <netinet/tcp.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "posix/files.h"

enum {
    CHUNK_BYTES = 32 * 1024,
    SEND_BUFFER_BYTES = 64 * 1024,
    FILE_SECONDS = 60,
    ACCEPTS_A_ROUND = 16
};

// The library's user data is `sockets`, with which a WebServer begins.
static WebServer *server_of(const struct lws *connection) {
    return lws_context_user(lws_get_context(connection));
}

static TcpConnection *find(WebServer *web, const struct lws *connection) {
    for (TcpConnection *at = web->connections; at < web->end; at++) {
        if (at->connection == connection) {
            return at;
        }
    }
    return NULL;
}

// ## Accepting
//
// We listen ourselves, because the library binds only to addresses that an interface lists, and
// does not say why it could not.
static void set_option(int handle, int level, int name, int value) {
    setsockopt(handle, level, name, &value, sizeof value);
}

static void make_private_and_nonblocking(int handle) {
    fcntl(handle, F_SETFD, FD_CLOEXEC);
    fcntl(handle, F_SETFL, O_NONBLOCK);
}

// A WebSocket counts as new, so that it never has to make way.
static uint32_t age(const WebServer *web, const TcpConnection *tcp) {
    return lws_get_opaque_user_data(tcp->connection) == NULL ? web->arrivals - tcp->number + 1 : 0;
}

static TcpConnection *make_way(WebServer *web) {
    TcpConnection *oldest = web->connections;
    for (TcpConnection *tcp = web->connections; tcp < web->end; tcp++) {
        oldest = age(web, tcp) > age(web, oldest) ? tcp : oldest;
    }
    lws_set_timeout(oldest->connection, PENDING_TIMEOUT_KILLED_BY_PARENT, LWS_TO_KILL_SYNC);
    return oldest;
}

static bool accept_one(WebServer *web, int listener) {
    SocketAddress from = {0};
    int handle = accept(listener, &from.any, &(socklen_t){sizeof from});
    if (handle < 0) {
        return false;
    }
    make_private_and_nonblocking(handle);
    set_option(handle, IPPROTO_TCP, TCP_NODELAY, 1);
    set_option(handle, SOL_SOCKET, SO_SNDBUF, SEND_BUFFER_BYTES);
    TcpConnection *tcp = find(web, NULL);
    tcp = tcp != NULL ? tcp : make_way(web);
    *tcp = (TcpConnection){lws_adopt_socket_vhost(web->sockets.vhost, handle), ++web->arrivals,
                           .source = address_source(&from)};
    return true;
}

static void accept_some(WebServer *web, int listener) {
    for (uint8_t count = 0; count < ACCEPTS_A_ROUND && accept_one(web, listener); count++) {
    }
}

static void forget(const struct lws *connection) {
    TcpConnection *tcp = find(server_of(connection), connection);
    if (tcp != NULL) {
        tcp->connection = NULL;
    }
}

// ## Files
static int refuse(struct lws *connection, unsigned status, const char *text) {
    lws_return_http_status(connection, status, text);
    return -1;
}

// Returns whether a body is to follow.
static bool write_headers(struct lws *connection, const char *type, uint32_t length) {
    static const char *const headers[][2] = {
        {"cache-control:", "no-cache"},
        {"connection:", "close"},
        {"content-security-policy:", "frame-ancestors 'none'"},
        {"referrer-policy:", "no-referrer"},
        {"x-content-type-options:", "nosniff"},
    };
    uint8_t buffer[LWS_PRE + 1024];
    uint8_t *at = &buffer[LWS_PRE];
    uint8_t *end = buffer + sizeof buffer;
    int failed = lws_add_http_common_headers(connection, HTTP_STATUS_OK, type, length, &at, end);
    for (size_t i = 0; i < COUNT_OF(headers); i++) {
        failed |= lws_add_http_header_by_name(connection, (const uint8_t *)headers[i][0],
                                              (const uint8_t *)headers[i][1],
                                              (int)strlen(headers[i][1]), &at, end);
    }
    return !failed && !lws_finalize_write_http_header(connection, &buffer[LWS_PRE], &at, end) &&
           lws_hdr_total_length(connection, WSI_TOKEN_HEAD_URI) == 0;
}

static int begin_file(struct lws *connection, const BuiltInFile *file) {
    TcpConnection *tcp = find(server_of(connection), connection);
    const char *type =
        file->name[0] == '\0' ? "text/html; charset=utf-8" : lws_get_mimetype(file->name, NULL);
    if (file->length == 0) {
        return refuse(connection, HTTP_STATUS_NOT_IMPLEMENTED,
                      "This twobit was built with no page.");
    }
    if (tcp == NULL || !write_headers(connection, type, file->length)) {
        return -1;
    }
    tcp->rest = file->bytes;
    tcp->left = file->length;
    lws_set_timeout(connection, PENDING_TIMEOUT_HTTP_CONTENT, FILE_SECONDS);
    lws_callback_on_writable(connection);
    return 0;
}

static int continue_file(struct lws *connection) {
    TcpConnection *tcp = find(server_of(connection), connection);
    uint8_t buffer[LWS_PRE + CHUNK_BYTES];
    if (tcp == NULL || tcp->left == 0) {
        return -1;
    }
    uint32_t count = tcp->left < CHUNK_BYTES ? tcp->left : CHUNK_BYTES;
    memcpy(&buffer[LWS_PRE], tcp->rest, count);
    tcp->rest += count;
    tcp->left -= count;
    lws_callback_on_writable(connection);
    return lws_write(connection, &buffer[LWS_PRE], count,
                     tcp->left == 0 ? LWS_WRITE_HTTP_FINAL : LWS_WRITE_HTTP) < 0
               ? -1
               : 0;
}

// It is so short that a new connection always takes it at once.
static int send_status(struct lws *connection) {
    uint8_t buffer[LWS_PRE + 512];
    Writer writer = WRITER_IN((char *)&buffer[LWS_PRE], sizeof buffer - LWS_PRE);
    server_of(connection)->settings.write_status(&writer);
    uint32_t length = writer_text(&writer).length;
    if (write_headers(connection, "application/json", length)) {
        lws_write(connection, &buffer[LWS_PRE], length, LWS_WRITE_HTTP_FINAL);
    }
    return -1;
}

static int answer(struct lws *connection, const char *path) {
    if (lws_hdr_total_length(connection, WSI_TOKEN_HEAD_URI) == 0 &&
        lws_hdr_total_length(connection, WSI_TOKEN_GET_URI) == 0) {
        return refuse(connection, HTTP_STATUS_METHOD_NOT_ALLOWED, NULL);
    }
    for (const BuiltInFile *file = built_in_files; file->name != NULL; file++) {
        if (path[0] == '/' && strcmp(&path[1], file->name) == 0) {
            return begin_file(connection, file);
        }
    }
    return strcmp(path, "/status") == 0 && server_of(connection)->settings.write_status != NULL
               ? send_status(connection)
               : refuse(connection, HTTP_STATUS_NOT_FOUND, NULL);
}

// ## WebSockets
//
// Any site's script may try to open one, and the browser then names that site. A program that is no
// browser names none.
static bool is_own_origin(struct lws *connection) {
    char origin[300];
    char host[300];
    if (lws_hdr_total_length(connection, WSI_TOKEN_ORIGIN) == 0) {
        return true;
    }
    if (lws_hdr_copy(connection, origin, sizeof origin, WSI_TOKEN_ORIGIN) <= 0 ||
        lws_hdr_copy(connection, host, sizeof host, WSI_TOKEN_HOST) <= 0) {
        return false;
    }
    const char *separator = strstr(origin, "://");
    return separator != NULL && strcasecmp(separator + 3, host) == 0;
}

static void note_forwarded_source(struct lws *connection) {
    WebServer *web = server_of(connection);
    TcpConnection *tcp = find(web, connection);
    char list[MAX_HEADER_BYTES];
    SocketAddress forwarded;
    if (tcp != NULL && web->settings.proxy != NULL &&
        tcp->source == address_source(web->settings.proxy) &&
        lws_hdr_copy(connection, list, sizeof list, WSI_TOKEN_X_FORWARDED_FOR) > 0 &&
        address_parse_forwarded(list, &forwarded)) {
        tcp->source = address_source(&forwarded);
    }
}

static uint64_t source_of(struct lws *connection) {
    const TcpConnection *tcp = find(server_of(connection), connection);
    return tcp != NULL ? tcp->source : 0;
}

static int serve(struct lws *connection, enum lws_callback_reasons reason, void *user, void *in,
                 size_t length) {
    switch (reason) {
    case LWS_CALLBACK_RAW_RX_FILE:
        accept_some(server_of(connection), lws_get_socket_fd(connection));
        return 0;
    case LWS_CALLBACK_HTTP:
        return answer(connection, in);
    case LWS_CALLBACK_HTTP_WRITEABLE:
        return continue_file(connection);
    case LWS_CALLBACK_HTTP_CONFIRM_UPGRADE:
        note_forwarded_source(connection);
        return strcasecmp(in, "websocket") == 0 && is_own_origin(connection)
                   ? 0
                   : refuse(connection, HTTP_STATUS_FORBIDDEN, NULL);
    case LWS_CALLBACK_WSI_DESTROY:
        forget(connection);
        break;
    default:
        break;
    }
    return websocket_callback(connection, reason, user, in, length);
}

// ## Opening
int tcp_listen(SocketAddress *address) {
    bool is_v4 = address->any.sa_family == AF_INET;
    socklen_t length = is_v4 ? sizeof address->v4 : sizeof address->v6;
    int handle = socket(address->any.sa_family, SOCK_STREAM, 0);
    if (handle < 0) {
        return -1;
    }
    make_private_and_nonblocking(handle);
    set_option(handle, SOL_SOCKET, SO_REUSEADDR, 1);
    if (!is_v4) {
        set_option(handle, IPPROTO_IPV6, IPV6_V6ONLY, 0);
    }
    if (bind(handle, &address->any, length) != 0 || listen(handle, SOMAXCONN) != 0 ||
        getsockname(handle, &address->any, &length) != 0) {
        int error = errno;
        close(handle);
        errno = error;
        return -1;
    }
    return handle;
}

bool web_server_open(WebServer *web, int listener, WebSettings settings) {
    WebSockets *sockets = &web->sockets;
    size_t count = (size_t)TCP_CONNECTIONS_A_LINK * settings.capacity;
    *web = (WebServer){.connections = allocate_zeros(count, sizeof(TcpConnection)),
                       .settings = settings};
    web->end = web->connections + count;
    if (!websockets_open(sockets, serve, NULL, settings.capacity)) {
        close(listener);
        return false;
    }
    sockets->source_of = source_of;
    return lws_adopt_descriptor_vhost(sockets->vhost, LWS_ADOPT_RAW_FILE_DESC,
                                      (lws_sock_file_fd_type){.filefd = listener},
                                      sockets->protocols[0].name, NULL) != NULL &&
           websockets_start(sockets);
}

void web_server_shut(WebServer *web, int64_t deadline) {
    websockets_shut(&web->sockets, deadline);
    free(web->connections);
    web->connections = web->end = NULL;
}
