// One question to the registry, answered from start to end.
#ifndef SERVE_REGISTRY_DESK_H
#define SERVE_REGISTRY_DESK_H

#include "serve/registry/ratings.h"

typedef struct {
    Database database;
    Pool pools[MAX_GAMES][2]; // of people, and of bots
    char part[REPLAY_PART_BYTES + 1];
} Desk;

// Whether it may take long: it plays a replay through, or fits ratings.
bool question_is_slow(const Question *question);

// The answer's text holds until the next question.
void desk_answer(Desk *desk, const Question *question, Slice text, Packet *answer);

void desk_close(Desk *desk);

#endif
