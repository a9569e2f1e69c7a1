// The host's side of TCP: it gives out the one page, and lets that page open a WebSocket.
#ifndef POSIX_NET_WEB_SERVER_H
#define POSIX_NET_WEB_SERVER_H

#include "net/transport.h"
#include "posix/net/address.h"

// The build puts the page here. Its length is 0 if there was no compiler for it.
extern const unsigned char built_in_page[];
extern const uint32_t built_in_page_length;

// Listens on the address, and puts the port in it if that was 0. Returns NULL, with errno, if it
// cannot.
Transport *web_server_open(SocketAddress *address);
void web_server_shut(int64_t deadline);

#endif
