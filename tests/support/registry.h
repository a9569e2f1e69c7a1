// The real registry, with no threads: each question is answered at once.
#ifndef TESTS_SUPPORT_REGISTRY_H
#define TESTS_SUPPORT_REGISTRY_H

#include "serve/registry/desk.h"

extern Desk desk;

// Closes any that is open. The path may be ":memory:".
void open_desk(const char *path);

// From the person whose secret is this byte, sixteen times. The answer holds until the next call.
const Packet *ask_as(uint8_t device, Query query, const char *text);
uint32_t register_as(uint8_t device, const char *name); // returns the player's number

// A person's game, as `setup_of` reads the words, played by a computer until it has this score, and
// then left. The text holds until the next call.
const char *replay_scoring(const char *words, uint32_t seed, uint16_t score);

#endif
