#include "posix/net/udp.h"

#include <fcntl.h>
#include <stdlib.h>

#include "posix/clock.h"
#include "posix/net/address.h"

enum { PARTING_RESEND_INTERVAL = 60, SWEEP_INTERVAL = 100 }; // in milliseconds

// A poll passes over at most this many events of links that we have closed.
enum { MAX_STALE_EVENTS = 48 };

// ENet reads the wall clock, which can step. So its time is set from ours before each use.
static void set_time(void) {
    enet_time_set((enet_uint32)clock_milliseconds());
}

// The protocol keeps the time itself, and ENet must not drop packets to spare a link that it finds
// slow.
static void configure(ENetPeer *peer) {
    enet_peer_timeout(peer, 0, 2 * SILENCE_FATAL, 2 * SILENCE_FATAL);
    enet_peer_ping_interval(peer, SILENCE_FATAL / 2);
    enet_peer_throttle_configure(peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                 ENET_PEER_PACKET_THROTTLE_SCALE, 0);
}

// A peer that is stuck half open or half closed must not keep a place from the next. A stall of our
// own does not count against it.
static void free_stuck_peers(Udp *udp) {
    clock_tick(&udp->clock, (uint32_t)clock_milliseconds());
    if (udp->clock.now - udp->swept_at < SWEEP_INTERVAL) {
        return;
    }
    udp->swept_at = udp->clock.now;
    for (size_t link = 0; link < udp->socket->peerCount; link++) {
        ENetPeer *peer = &udp->socket->peers[link];
        if (udp->links[link].is_open || peer->state == ENET_PEER_STATE_DISCONNECTED ||
            peer->connectID != udp->links[link].connect_id) {
            udp->links[link].in_use_at = udp->clock.now;
            udp->links[link].connect_id = peer->connectID;
        } else if (udp->clock.now - udp->links[link].in_use_at > GREETING_TIME) {
            enet_peer_reset(peer);
        }
    }
}

static bool poll_udp(Transport *self, LinkEvent *event) {
    Udp *udp = (Udp *)self;
    ENetEvent happened;
    set_time();
    for (uint32_t tries = 0; tries < MAX_STALE_EVENTS; tries++) {
        enet_packet_destroy(udp->received);
        udp->received = NULL;
        if (enet_host_service(udp->socket, &happened, 0) <= 0) {
            break;
        }
        uint16_t link = (uint16_t)(happened.peer - udp->socket->peers);
        bool was_open = udp->links[link].is_open;
        *event = (LinkEvent){.kind = LINK_OPENED, .link = link};
        if (happened.type == ENET_EVENT_TYPE_CONNECT) {
            configure(happened.peer);
            event->source = address_source(&(SocketAddress){
                .v4 = {.sin_family = AF_INET, .sin_addr = {happened.peer->address.host}}});
            was_open = udp->links[link].is_open = true;
        } else if (happened.type == ENET_EVENT_TYPE_RECEIVE) {
            udp->received = happened.packet;
            event->kind = LINK_PACKET;
            event->bytes = happened.packet->data;
            event->length = (uint32_t)happened.packet->dataLength;
        } else {
            udp->links[link].is_open = false;
            event->kind = LINK_CLOSED;
            event->reason = happened.data < CLOSED_REASONS ? (uint8_t)happened.data : 0;
        }
        if (was_open) {
            return true;
        }
    }
    free_stuck_peers(udp);
    return false;
}

static void note_sent(ENetPacket *packet) {
    ((UdpLink *)packet->userData)->waiting -= packet->dataLength;
}

// ENet would keep any amount for a peer that acknowledges nothing.
static void send_udp(Transport *self, uint16_t link, const uint8_t *bytes, uint32_t length,
                     Delivery delivery) {
    Udp *udp = (Udp *)self;
    ENetPeer *peer = &udp->socket->peers[link];
    ENetPacket *packet = enet_packet_create(bytes, length,
                                            delivery == RELIABLE ? ENET_PACKET_FLAG_RELIABLE
                                                                 : ENET_PACKET_FLAG_UNSEQUENCED);
    if (packet == NULL) {
        return;
    }
    packet->userData = &udp->links[link];
    packet->freeCallback = note_sent;
    udp->links[link].waiting += length;
    if (enet_peer_send(peer, 0, packet) != 0) {
        enet_packet_destroy(packet);
    } else if (udp->socket->peerCount > 1 && udp->links[link].waiting > MAX_WAITING_BYTES) {
        enet_peer_disconnect(peer, CLOSED_NO_REASON);
    }
}

static void close_udp(Transport *self, uint16_t link, uint8_t reason) {
    Udp *udp = (Udp *)self;
    set_time();
    if (udp->links[link].is_open) {
        enet_peer_disconnect_later(&udp->socket->peers[link], reason);
    } else {
        enet_peer_disconnect_now(&udp->socket->peers[link], reason);
    }
    udp->links[link].is_open = false;
}

static void connect_udp(Transport *self) {
    Udp *udp = (Udp *)self;
    set_time();
    enet_peer_disconnect_now(udp->socket->peers, CLOSED_NO_REASON);
    udp->links[0].is_open = false;
    enet_host_connect(udp->socket, &udp->address, 1, 0);
}

static void flush_udp(Transport *self) {
    set_time();
    enet_host_flush(((Udp *)self)->socket);
}

static bool open_socket(Udp *udp, ENetAddress address, bool listens, uint16_t capacity) {
    *udp = (Udp){{poll_udp, send_udp, close_udp, connect_udp, flush_udp}, .address = address};
    udp->links = calloc(capacity, sizeof *udp->links);
    if (udp->links != NULL && enet_initialize() == 0) {
        udp->socket = enet_host_create(listens ? &address : NULL, capacity, 1, 0, 0);
    }
    if (udp->socket == NULL) {
        free(udp->links);
        return false;
    }
    fcntl(udp->socket->socket, F_SETFD, FD_CLOEXEC);

    // A server of a thousand gets that many packets in a moment. The system may grant less.
    if (capacity > HOST_LINKS) {
        enet_socket_set_option(udp->socket->socket, ENET_SOCKOPT_RCVBUF, 4 * 1024 * 1024);
    }

    // ENet would let anybody claim 32 MiB for each of these.
    udp->socket->maximumPacketSize = MAX_PACKET_BYTES;
    udp->socket->maximumWaitingData = 4 * MAX_PACKET_BYTES;
    return true;
}

bool udp_listen(Udp *udp, uint32_t address, uint16_t port, uint16_t capacity) {
    return open_socket(udp, (ENetAddress){address, port}, true, capacity);
}

bool udp_prepare_to_connect(Udp *udp, uint32_t address, uint16_t port) {
    return open_socket(udp, (ENetAddress){address, port}, false, 1);
}

// ENet doubles its wait after each loss, and says goodbye only when all else has been acknowledged.
// A program that is leaving cannot wait for that, so it repeats itself at a steady rate. Returns
// whether any link has yet to close.
static bool hurry_closing(const Udp *udp) {
    bool is_closing = false;
    for (size_t link = 0; link < udp->socket->peerCount; link++) {
        ENetPeer *peer = &udp->socket->peers[link];
        if (peer->state != ENET_PEER_STATE_DISCONNECT_LATER &&
            peer->state != ENET_PEER_STATE_DISCONNECTING) {
            continue;
        }
        is_closing = true;
        peer->nextTimeout = udp->socket->serviceTime;
        ENetList *sent = &peer->sentReliableCommands;
        for (ENetListIterator at = enet_list_begin(sent); at != enet_list_end(sent);
             at = enet_list_next(at)) {
            ((ENetOutgoingCommand *)at)->roundTripTimeout = PARTING_RESEND_INTERVAL;
        }
    }
    return is_closing;
}

void udp_shut(Udp *udp, int64_t deadline) {
    if (udp->socket == NULL) {
        return;
    }
    for (LinkEvent event; hurry_closing(udp) && clock_milliseconds() < deadline;) {
        if (!poll_udp(&udp->transport, &event) && hurry_closing(udp)) {
            enet_socket_wait(udp->socket->socket, &(enet_uint32){ENET_SOCKET_WAIT_RECEIVE}, 10);
        }
    }

    // A peer that is too slow to answer, or asleep, will still find the goodbye.
    for (size_t link = 0; link < udp->socket->peerCount; link++) {
        ENetPeer *peer = &udp->socket->peers[link];
        if (peer->state == ENET_PEER_STATE_DISCONNECT_LATER) {
            enet_peer_disconnect_now(peer, peer->eventData);
        }
    }
    enet_packet_destroy(udp->received);
    enet_host_destroy(udp->socket);
    enet_deinitialize();
    free(udp->links);
    udp->socket = NULL;
}
