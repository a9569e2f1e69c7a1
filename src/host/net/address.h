// How two players find each other: an address and a code. These give up on what will not do.
#ifndef HOST_NET_ADDRESS_H
#define HOST_NET_ADDRESS_H

#include <enet/enet.h>
#include <stdbool.h>
#include <stdint.h>

enum { USUAL_PORT = 2648, CODE_CAPACITY = 33 };

ENetAddress address_to_join(const char *host_and_port);
ENetAddress address_to_bind(const char *host, uint16_t port); // NULL for every interface

// The address at which others can most likely reach a host, until the next call.
const char *address_to_tell(ENetAddress bound);

void make_up_code(char code[CODE_CAPACITY]);
bool is_allowed_code(const char *code);

#endif
