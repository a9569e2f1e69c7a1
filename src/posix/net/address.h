// Where a host is: what a guest types, and what a host tells them to type.
#ifndef POSIX_NET_ADDRESS_H
#define POSIX_NET_ADDRESS_H

#include <netinet/in.h>
#include <sys/socket.h>

#include "base/writer.h"
#include "net/packet.h"

enum { DEFAULT_PORT = 2648, MAX_OWN_ADDRESSES = 8 };

typedef struct {
    char host[256]; // a name or an address, with no brackets
    uint16_t port;
    bool is_url; // and so only for a WebSocket
    bool is_secure;
    char path[256];
    char code[CODE_CAPACITY]; // from a link's fragment, or empty
} Address;

// Reads NAME, IPv4 or [IPv6], perhaps with :PORT; or a ws, wss, http or https URL.
bool address_read(Address *address, const char *text, Writer *why);

// NAME:PORT, with brackets around an IPv6 address.
void address_write(const char *host, uint16_t port, Writer *writer);

typedef union {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
} SocketAddress;

// Gives an IPv4 address if the name has one, since ENet knows no other.
bool address_resolve(const char *host, SocketAddress *found, Writer *why);

// Reads an address that is written in numbers.
bool address_parse(const char *text, SocketAddress *address);

// Reads X-Forwarded-For. Only its last address is the proxy's own word: the rest came from the
// client.
bool address_parse_forwarded(const char *list, SocketAddress *address);

// Who a connection is from, for `LinkEvent.source`. With IPv6 that is a whole /64, since one
// machine may have all of it. 127.0.0.1 and ::1 are LOCAL_SOURCE.
uint64_t address_source(const SocketAddress *address);
void source_write(uint64_t source, Writer *writer);

typedef struct {
    char text[INET6_ADDRSTRLEN];
} OwnAddress;

// Where others can reach a host that is bound to `bound`, the most likely first. Returns how many,
// which is at least one.
uint8_t address_list_own(const SocketAddress *bound, OwnAddress own[MAX_OWN_ADDRESSES]);

// ## Codes
//
// Three syllables are easy to say over the phone, and there are half a million of them.
enum { SHORT_CODE_SYLLABLES = 3 };
void code_make_up(char code[CODE_CAPACITY], uint8_t syllables);
bool code_is_valid(const char *code);

// What a client may give: a code, perhaps with a room's word after a dot; or none.
bool code_may_be_shown(const char *code);

#endif
