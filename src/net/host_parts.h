// What host.c uses of host_members.c and host_match.c.
#ifndef NET_HOST_PARTS_H
#define NET_HOST_PARTS_H

#include "net/host_state.h"

// Between matches, someone who is silent for this many milliseconds gives up their seat.
enum { SILENCE_UNSEATS = 3000 };

// ## Members
Client *host_client(Host *host, const Member *member);
Member *host_member_on(Host *host, const Connection *connection); // or NULL

// Admits a caller, or returns why not.
uint8_t host_greet(Host *host, Connection *caller, const Packet *packet);

// Closes their link. If that ends the match, replays are cut to `steps`.
void host_lose_member(Host *host, Member *member, uint8_t reason, uint32_t steps);

// Notices silence, and has a computer stand in.
void host_service_member(Host *host, Member *member);

// ## Matches
void host_start_match(Host *host);
void host_offer_match(Host *host, const Member *member);
void host_send_frames(Host *host, const Member *member, Client *client); // if they are due

// Sends all of the match that is over, to a player who may have missed its end.
void host_retell_match(Host *host, const Member *member);

// With its result or without; then replays are cut to `steps`. Harmless if there is no match.
void host_end_match(Host *host, uint32_t steps);

#endif
