#include "posix/net/endpoint.h"

#include <errno.h>
#include <qrencode.h>
#include <string.h>
#include <unistd.h>

#include "posix/messages.h"
#include "posix/net/loop.h"

// The system may choose a TCP port whose UDP twin is taken.
enum { PORT_TRIES = 8 };

// ## The command line
static bool is_short_url(const char *url) {
    Address address;
    return strncmp(url, "http", 4) == 0 && strchr(url, '#') == NULL &&
           strlen(url) + sizeof "#join=" + CODE_CAPACITY <= TEXT_CAPACITY &&
           address_read(&address, url, &(Writer){0}) && address.is_url;
}

void endpoint_read_flags(const Command *command, EndpointSettings *settings) {
    uint32_t port = DEFAULT_PORT;
    command_number(command, "port", 0, UINT16_MAX, &port);
    settings->port = (uint16_t)port;
    settings->bind = command_flag(command, "bind");
    settings->proxy = command_flag(command, "trust-proxy");
    settings->url = command_flag(command, "url");
    if (settings->url != NULL && !is_short_url(settings->url)) {
        fatal(EXIT_USAGE, "--url must be a short http or https address, with no # in it");
    }
}

const char *endpoint_given_code(const Command *command) {
    const char *code = command_flag(command, "code");
    if (code != NULL && !code_is_valid(code)) {
        fatal(EXIT_USAGE, "--code must be a word of 1 to 32 letters, digits or dashes");
    }
    return code;
}

// ## Listening
static uint16_t *port_in(SocketAddress *address) {
    return address->any.sa_family == AF_INET ? &address->v4.sin_port : &address->v6.sin6_port;
}

// UDP is left out where the address is one of IPv6 alone.
static bool listen_on(Endpoint *endpoint) {
    const EndpointSettings *settings = &endpoint->settings;
    SocketAddress *address = &endpoint->address;
    bool is_v4 = address->any.sa_family == AF_INET;
    bool has_udp = is_v4 || IN6_IS_ADDR_UNSPECIFIED(&address->v6.sin6_addr);
    for (uint8_t tries = settings->port == 0 ? PORT_TRIES : 1; tries > 0; tries--) {
        *port_in(address) = htons(settings->port);
        int tcp = tcp_listen(address);
        if (tcp < 0) {
            return false;
        }
        endpoint->port = ntohs(*port_in(address));
        if (!has_udp ||
            udp_listen(&endpoint->udp, is_v4 ? address->v4.sin_addr.s_addr : ENET_HOST_ANY,
                       endpoint->port, settings->capacity)) {
            endpoint->tcp = tcp;
            return true;
        }
        int error = errno;
        close(tcp);
        errno = error;
    }
    return false;
}

bool endpoint_bind(Endpoint *endpoint, const EndpointSettings *settings, Writer *why) {
    *endpoint = (Endpoint){*settings, .address.v6.sin6_family = AF_INET6};
    if ((settings->bind != NULL && !address_resolve(settings->bind, &endpoint->address, why)) ||
        (settings->proxy != NULL && !address_resolve(settings->proxy, &endpoint->proxy, why))) {
        return false;
    }
    bool listens = listen_on(endpoint);
    if (!listens && settings->bind == NULL && errno != EADDRINUSE) {
        endpoint->address = (SocketAddress){.v4.sin_family = AF_INET}; // the system has no IPv6
        listens = listen_on(endpoint);
    }
    if (!listens) {
        write_text(why, "cannot listen on port %u: %s", settings->port,
                   errno == EADDRINUSE ? "the port is in use; choose another with --port"
                                       : strerror(errno));
    }
    return listens;
}

bool endpoint_start(Endpoint *endpoint, Listener *listener, Writer *why) {
    uint16_t capacity = endpoint->settings.capacity;
    const SocketAddress *proxy = endpoint->settings.proxy != NULL ? &endpoint->proxy : NULL;
    bool has_started =
        web_server_open(&endpoint->web, endpoint->tcp,
                        (WebSettings){capacity, proxy, endpoint->settings.write_status}) &&
        listener_add(listener, &endpoint->web.sockets.transport, capacity) &&
        (endpoint->udp.socket == NULL ||
         listener_add(listener, &endpoint->udp.transport, capacity));
    if (!has_started) {
        write_text(why, "out of memory");
    }
    return has_started;
}

void endpoint_watch(const Endpoint *endpoint) {
    if (endpoint->udp.socket != NULL) {
        loop_watch(endpoint->udp.socket->socket);
    }
}

void endpoint_shut(Endpoint *endpoint, int64_t deadline) {
    udp_shut(&endpoint->udp, deadline);
    web_server_shut(&endpoint->web, deadline);
}

// ## The invitation
void link_encode(RoomLink *link) {
    QRcode *code = QRcode_encodeString8bit(link->text, 0, QR_ECLEVEL_L);
    link->qr_width = code != NULL && code->width <= MAX_QR_WIDTH ? (uint8_t)code->width : 0;
    for (int i = 0; code != NULL && i < link->qr_width * link->qr_width; i++) {
        link->qr_modules[i / 8] |= (uint8_t)((code->data[i] & 1) << i % 8);
    }
    QRcode_free(code);
}

void endpoint_invite(const Endpoint *endpoint, const char *code, Invitation *invitation) {
    const EndpointSettings *settings = &endpoint->settings;
    OwnAddress own[MAX_OWN_ADDRESSES];
    uint8_t count = address_list_own(&endpoint->address, own);
    char first[sizeof *own + 8];
    address_write(own[0].text, endpoint->port, &WRITER_FOR(first));

    Writer lines = WRITER_FOR(invitation->lines);
    *invitation = (Invitation){0};
    if (built_in_files[0].length == 0) {
        write_text(&lines, "Browsers cannot join: this twobit was built with no page\n");
    } else if (settings->url != NULL) {
        write_text(&WRITER_FOR(invitation->link.text), "%s#join=%s", settings->url, code);
    } else {
        write_text(&WRITER_FOR(invitation->link.text), "http://%s/#join=%s", first, code);
    }
    link_encode(&invitation->link);
    const char *address = settings->url != NULL ? settings->url : first;
    write_text(&lines, strchr(address, '[') != NULL ? "twobit join '%s'" : "twobit join %s",
               address);
    write_text(&lines, " --code %s", code);
    for (uint8_t i = settings->url != NULL ? 0 : 1, listed = 0; i < count; i++, listed++) {
        write_text(&lines, listed == 0 ? "\nAlso at " : ", ");
        write_text(&lines, strchr(own[i].text, ':') != NULL ? "[%s]" : "%s", own[i].text);
    }
}
