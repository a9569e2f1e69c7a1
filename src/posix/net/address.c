#include "posix/net/address.h"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netdb.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/reader.h"
#include "posix/net/identity.h"

// ## What a guest types
static bool copy(char *to, uint32_t capacity, Slice text) {
    Writer writer = WRITER_IN(to, capacity);
    write_text(&writer, "%S", text);
    return !writer_overflowed(&writer);
}

// Takes the scheme, the path and the fragment off a URL.
static bool read_url(Address *address, Slice *text) {
    static const char *const schemes[] = {"ws://", "wss://", "http://", "https://"};
    for (size_t i = 0; i < COUNT_OF(schemes) && !address->is_url; i++) {
        if (slice_starts_with(*text, schemes[i])) {
            *text = slice_after(*text, (uint32_t)strlen(schemes[i]));
            address->is_url = true;
            address->is_secure = i % 2 == 1;
            address->port = address->is_secure ? 443 : 80;
        }
    }
    Slice fragment;
    Slice path;
    slice_split(*text, '#', text, &fragment);
    slice_split(*text, '/', text, &path);
    fragment = slice_starts_with(fragment, "join=") ? slice_after(fragment, 5) : slice_of("");

    // A proxy offers the host as a folder, and only redirects a path that lacks the last slash.
    bool lacks_slash = path.length > 0 && path.at[path.length - 1] != '/' &&
                       memchr(path.at, '?', path.length) == NULL;
    Writer writer = WRITER_FOR(address->path);
    write_text(&writer, "/%S%s", path, lacks_slash ? "/" : "");
    return (address->is_url || path.length == 0) && memchr(path.at, ' ', path.length) == NULL &&
           !writer_overflowed(&writer) && copy(address->code, sizeof address->code, fragment);
}

static bool read_host_and_port(Address *address, Slice text) {
    Slice host;
    Slice port;
    bool has_port = slice_split(text, ':', &host, &port);
    if (slice_starts_with(text, "[")) {
        Slice between;
        if (!slice_split(slice_after(text, 1), ']', &host, &port)) {
            return false;
        }
        has_port = slice_split(port, ':', &between, &port);
        host.length = between.length == 0 ? host.length : 0;
    } else if (has_port && memchr(port.at, ':', port.length) != NULL) {
        host = text; // IPv6 with no brackets, and so with no port
        has_port = false;
    }
    uint32_t number = address->port;
    if (has_port && (!slice_number(port, 10, &number) || number == 0 || number > UINT16_MAX)) {
        return false;
    }
    address->port = (uint16_t)number;
    return host.length > 0 && copy(address->host, sizeof address->host, host);
}

bool address_read(Address *address, const char *text, Writer *why) {
    Slice rest = slice_trim(slice_of(text));
    *address = (Address){.port = DEFAULT_PORT};
    if (read_url(address, &rest) && read_host_and_port(address, rest)) {
        return true;
    }
    write_text(why,
               "\"%S\" must be a name or an address, perhaps with :PORT from 1 to 65535; or a link",
               slice_start(slice_of(text)));
    return false;
}

void address_write(const char *host, uint16_t port, Writer *writer) {
    write_text(writer, strchr(host, ':') != NULL ? "[%s]:%u" : "%s:%u", host, port);
}

bool address_resolve(const char *host, SocketAddress *found, Writer *why) {
    struct addrinfo *list;
    if (getaddrinfo(host, NULL, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &list) != 0) {
        write_text(why, "the name \"%S\" does not resolve", slice_start(slice_of(host)));
        return false;
    }
    *found = (SocketAddress){0};
    for (struct addrinfo *at = list; at && found->any.sa_family != AF_INET; at = at->ai_next) {
        if (at->ai_addrlen <= sizeof *found) {
            memcpy(found, at->ai_addr, at->ai_addrlen);
        }
    }
    freeaddrinfo(list);
    return true;
}

// ## Where a connection is from
bool address_parse(const char *text, SocketAddress *address) {
    *address = (SocketAddress){.v4.sin_family = AF_INET};
    if (inet_pton(AF_INET, text, &address->v4.sin_addr) == 1) {
        return true;
    }
    *address = (SocketAddress){.v6.sin6_family = AF_INET6};
    return inet_pton(AF_INET6, text, &address->v6.sin6_addr) == 1;
}

bool address_parse_forwarded(const char *list, SocketAddress *address) {
    const char *last = strrchr(list, ',') != NULL ? strrchr(list, ',') + 1 : list;
    return address_parse(last + strspn(last, " "), address);
}

// No IPv6 network begins with the ones that stand before an IPv4 address here.
uint64_t address_source(const SocketAddress *address) {
    const struct in6_addr *v6 = &address->v6.sin6_addr;
    uint8_t bytes[sizeof(uint64_t)] = {0xFF, 0xFF, 0xFF, 0xFF};
    if (address->any.sa_family == AF_INET) {
        memcpy(&bytes[4], &address->v4.sin_addr, 4);
    } else if (IN6_IS_ADDR_V4MAPPED(v6)) {
        memcpy(&bytes[4], &v6->s6_addr[12], 4);
    } else {
        memcpy(bytes, v6->s6_addr, sizeof bytes);
    }
    static const uint8_t loopback[] = {0xFF, 0xFF, 0xFF, 0xFF, 127, 0, 0, 1};
    uint64_t source;
    memcpy(&source, bytes, sizeof source);
    return memcmp(bytes, loopback, sizeof bytes) == 0 ? LOCAL_SOURCE : source;
}

void source_write(uint64_t source, Writer *writer) {
    uint8_t bytes[sizeof(struct in6_addr)] = {0};
    char text[INET6_ADDRSTRLEN];
    memcpy(bytes, &source, sizeof source);
    if (source == LOCAL_SOURCE) {
        write_text(writer, "this machine");
    } else if (memcmp(bytes, "\xFF\xFF\xFF\xFF", 4) == 0) {
        write_text(writer, "%s", inet_ntop(AF_INET, &bytes[4], text, sizeof text));
    } else {
        write_text(writer, "%s/64", inet_ntop(AF_INET6, bytes, text, sizeof text));
    }
}

// ## What a host tells
enum { RANK_DEFAULT_ROUTE, RANK_HOME, RANK_IPV4, RANK_IPV6, RANK_USELESS };

// Connecting a datagram socket sends nothing. It only has the system choose a route, here to an
// address that is kept for examples, and so is on no network of ours.
static in_addr_t default_route_address(void) {
    SocketAddress address;
    address_parse("198.51.100.1", &address);
    address.v4.sin_port = htons(DEFAULT_PORT);
    int handle = socket(AF_INET, SOCK_DGRAM, 0);
    if (handle < 0) {
        return INADDR_ANY;
    }
    bool has_route = connect(handle, &address.any, sizeof address.v4) == 0 &&
                     getsockname(handle, &address.any, &(socklen_t){sizeof address}) == 0;
    close(handle);
    return has_route ? address.v4.sin_addr.s_addr : INADDR_ANY;
}

// With no default route, 192.168 is the best guess. A browser cannot open a link-local address.
static uint8_t rank(const struct ifaddrs *interface, in_addr_t routed) {
    const SocketAddress *address = (const SocketAddress *)interface->ifa_addr;
    if (address == NULL || (interface->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) != IFF_RUNNING) {
        return RANK_USELESS;
    }
    if (address->any.sa_family == AF_INET6) {
        return IN6_IS_ADDR_LINKLOCAL(&address->v6.sin6_addr) ? RANK_USELESS : RANK_IPV6;
    }
    if (address->any.sa_family != AF_INET) {
        return RANK_USELESS;
    }
    if (address->v4.sin_addr.s_addr == routed) {
        return RANK_DEFAULT_ROUTE;
    }
    const uint8_t *bytes = (const uint8_t *)&address->v4.sin_addr;
    return bytes[0] == 192 && bytes[1] == 168 ? RANK_HOME : RANK_IPV4;
}

static OwnAddress own_address(const SocketAddress *address) {
    OwnAddress own;
    bool is_v4 = address->any.sa_family == AF_INET;
    inet_ntop(address->any.sa_family,
              is_v4 ? (const void *)&address->v4.sin_addr : &address->v6.sin6_addr, own.text,
              sizeof own.text);
    return own;
}

uint8_t address_list_own(const SocketAddress *bound, OwnAddress own[MAX_OWN_ADDRESSES]) {
    own[0] = own_address(bound);
    bool has_all_v4 = strcmp(own[0].text, "0.0.0.0") == 0;
    if (!has_all_v4 && strcmp(own[0].text, "::") != 0) {
        return 1;
    }
    own[0] = (OwnAddress){"127.0.0.1"};
    uint8_t count = 0;
    in_addr_t routed = default_route_address();
    struct ifaddrs *interfaces;
    if (getifaddrs(&interfaces) == 0) {
        for (uint8_t wanted = 0; wanted <= (has_all_v4 ? RANK_IPV4 : RANK_IPV6); wanted++) {
            for (struct ifaddrs *at = interfaces; at != NULL; at = at->ifa_next) {
                if (rank(at, routed) == wanted && count < MAX_OWN_ADDRESSES) {
                    own[count++] = own_address((const SocketAddress *)at->ifa_addr);
                }
            }
        }
        freeifaddrs(interfaces);
    }
    return count > 0 ? count : 1;
}

// ## Codes
void code_make_up(char code[CODE_CAPACITY], uint8_t syllables) {
    for (; syllables > 0; syllables--) {
        *code++ = "bdfghjklmnprstvz"[random_number() % 16];
        *code++ = "aeiou"[random_number() % 5];
    }
    *code = '\0';
}

bool code_is_valid(const char *code) {
    size_t length =
        strspn(code, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_");
    return length > 0 && length <= MAX_CODE_LENGTH && code[length] == '\0';
}

bool code_may_be_shown(const char *code) {
    char first[CODE_CAPACITY] = "";
    const char *dot = strchr(code, '.');
    write_text(&WRITER_FOR(first), "%S", (Slice){code, (uint32_t)strcspn(code, ".")});
    return code[0] == '\0' || (code_is_valid(first) && (dot == NULL || code_is_valid(dot + 1)));
}
