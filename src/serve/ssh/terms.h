// The terms of a visit: its limits, and what can happen in it.
#ifndef SERVE_SSH_TERMS_H
#define SERVE_SSH_TERMS_H

#include "posix/clock.h"

typedef struct {
    uint16_t visitors, from_one_address;
    Time login_time;         // until the server has let them in
    Time hurried_login_time; // after which they make way, if the server is full
    Time idle_time;          // with no key, and no use of the mouse
    Time quiet_time;         // of their ssh, which is then asked for a sign of life
    Time stall_time; // and then their game pauses, and their seat is free for their next visit
    Time drop_time;  // and then the visit ends
    uint32_t folder_bytes;
    uint64_t spare_disk_bytes; // which are left to the server's own tables
} VisitLimits;

extern const VisitLimits visit_limits;

// What a visitor's process tells the server. It can put no words of its own into the log.
typedef enum {
    VISIT_NOTHING,
    VISIT_CAME_WITH_KEY,
    VISIT_CAME_AS_GUEST,
    VISIT_ASKED_TO_FORWARD,

    // The rest end it.
    VISIT_LEFT,
    VISIT_DROPPED,
    VISIT_TURNED_AWAY,
    VISIT_ASKED_FOR_COMMAND,
    VISIT_HAS_NO_TERMINAL,
    VISIT_TOO_SLOW,
    VISIT_IDLE,
    VISIT_FLOODED,
    VISIT_ERASED,
    VISIT_SERVER_STOPPED,
    VISIT_EVENTS
} VisitEvent;

typedef struct {
    const char *logged; // what the visitor did
    const char *told;   // to the visitor, of an ending that they did not choose; or NULL
} VisitWords;

extern const VisitWords visit_words[VISIT_EVENTS];

#endif
