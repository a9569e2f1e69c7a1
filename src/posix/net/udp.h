// The transport over UDP, on ENet. It knows only IPv4.
#ifndef POSIX_NET_UDP_H
#define POSIX_NET_UDP_H

#include <enet/enet.h>

#include "net/transport.h"

typedef struct {
    bool is_open;
    size_t waiting;      // bytes that are yet to be sent, or acknowledged
    uint32_t in_use_at;  // when it was last open, free, or taken anew
    uint32_t connect_id; // by which to tell that it was
} UdpLink;

typedef struct {
    Transport transport;
    ENetHost *socket; // or NULL
    ENetAddress address;
    ENetPacket *received; // the last one that was polled
    UdpLink *links;
    Clock clock;
    uint32_t swept_at;
} Udp;

// These set errno if they fail. The address is in network order.
bool udp_listen(Udp *udp, uint32_t address, uint16_t port, uint16_t capacity);
bool udp_prepare_to_connect(Udp *udp, uint32_t address, uint16_t port);

// Waits until `deadline` at most for closed links' last packets to arrive. Harmless if done twice.
void udp_shut(Udp *udp, int64_t deadline);

#endif
