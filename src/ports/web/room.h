// The shared room, through which long texts pass between C and JavaScript. There is one, past all
// variables. It never moves, and keeps what it holds when it grows.
#ifndef PORTS_WEB_ROOM_H
#define PORTS_WEB_ROOM_H

#include "formats/writer.h"

Slice room_text(uint32_t length);

// For a text that has been measured, to stand after the room's first `offset` bytes. Without the
// memory for that, the writer overflows.
Writer room_writer(uint32_t offset, const Writer *measured);

#endif
