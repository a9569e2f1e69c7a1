// What the page reads as JSON, in the types of `contracts.js`. Each text holds until the next.
#ifndef PORTS_WEB_DESCRIBE_H
#define PORTS_WEB_DESCRIBE_H

#include "formats/level_text.h"
#include "match/match.h"

const char *describe_picture(const View *view, const Match *match);

// Each is a `Reading`.
const char *describe_level(const Level *level, const LevelReport *report);
const char *describe_refusal(const ParseError *error, const LevelReport *report);

// A number that differs between setups that look different. It is never 0.
uint32_t picture_id(const Setup *setup);

// Returns a block without which the page cannot go on. If there was no memory for it, the page
// stops.
void *needed(void *block);

#endif
