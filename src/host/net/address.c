#include "host/net/address.h"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>

#include "host/complain.h"

ENetAddress address_to_bind(const char *host, uint16_t port) {
    ENetAddress address = {ENET_HOST_ANY, port};
    if (host != NULL && enet_address_set_host(&address, host) != 0) {
        give_up(EXIT_FAILURE, "the name \"%.80s\" does not resolve to an IPv4 address", host);
    }
    return address;
}

ENetAddress address_to_join(const char *host_and_port) {
    Slice host;
    Slice port_text;
    uint32_t port = USUAL_PORT;
    char name[256];
    bool has_port = slice_split(slice_of(host_and_port), ':', &host, &port_text);
    if (host.length == 0 || host.length >= sizeof name ||
        (has_port && (!slice_number(port_text, 10, &port) || port == 0 || port > UINT16_MAX))) {
        give_up(EXIT_USAGE,
                "\"%.80s\" must be a name or an IPv4 address, perhaps with :PORT from 1 to 65535",
                host_and_port);
    }
    snprintf(name, sizeof name, "%.*s", (int)host.length, host.at);
    return address_to_bind(name, (uint16_t)port);
}

const char *address_to_tell(ENetAddress bound) {
    struct in_addr address = {bound.host};
    struct ifaddrs *interfaces;
    if (bound.host == ENET_HOST_ANY && getifaddrs(&interfaces) == 0) {
        for (struct ifaddrs *at = interfaces; at != NULL && address.s_addr == 0;
             at = at->ifa_next) {
            if (at->ifa_addr != NULL && at->ifa_addr->sa_family == AF_INET &&
                (at->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) == IFF_RUNNING) {
                address = ((struct sockaddr_in *)at->ifa_addr)->sin_addr;
            }
        }
        freeifaddrs(interfaces);
    }
    return address.s_addr != 0 ? inet_ntoa(address) : "127.0.0.1";
}

// Three syllables are easy to say over the phone, and there are half a million of them.
void make_up_code(char code[CODE_CAPACITY]) {
    uint16_t draws[6];
    if (getentropy(draws, sizeof draws) != 0) {
        give_up(EXIT_FAILURE, "the system has no random numbers for a code; give one with --code");
    }
    for (uint8_t i = 0; i < 6; i++) {
        code[i] = (i % 2 == 0 ? &"bdfghjklmnprstvz"[draws[i] % 16] : &"aeiou"[draws[i] % 5])[0];
    }
    code[6] = '\0';
}

bool is_allowed_code(const char *code) {
    size_t length =
        strspn(code, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_");
    return length > 0 && length < CODE_CAPACITY && code[length] == '\0';
}
