// # A visitor's line to the server
//
// A pair of Unix sockets, which lasts as long as the visit. Links of the protocol open and close
// within it. A message is its kind, a length of two bytes with the low one first, and that many.
#ifndef SERVE_SSH_LINE_H
#define SERVE_SSH_LINE_H

#include "base/writer.h"
#include "net/transport.h"

typedef enum {
    MESSAGE_OPEN,   // the visitor asks for a new link, and the server says that it begins here
    MESSAGE_PACKET, // of the protocol
    MESSAGE_CLOSE,  // the link's reason
    MESSAGE_EVENT,  // a `VisitEvent`, for the log
} MessageKind;

typedef struct {
    uint8_t kind;
    uint32_t length;
    const uint8_t *bytes; // until `line_read`
} Message;

typedef struct {
    int socket;
    bool is_broken; // the other end has gone, or has passed a limit
    Writer outgoing;
    uint8_t *incoming;
    uint32_t longest; // of the messages that it takes in
    uint32_t start, end;
} VisitorLine;

VisitorLine line_open(int socket, uint32_t longest);
void line_close(VisitorLine *line);

// Nothing here blocks. What is unreliable is dropped while the other end is behind.
void line_add(VisitorLine *line, MessageKind kind, const uint8_t *bytes, uint32_t length,
              Delivery delivery);
void line_flush(VisitorLine *line);

// Takes in what has arrived, once `line_next` has no more. Returns whether more may be waiting.
bool line_read(VisitorLine *line);
bool line_next(VisitorLine *line, Message *message);

// ## The visitor's end, as a client's transport
typedef struct {
    Transport transport;
    VisitorLine line;
    bool is_open;
    bool is_drained;     // by this round of polls
    uint32_t unanswered; // requests for a link; until then, what comes is of an older one
    bool was_admitted;   // the server speaks only to those whose code is right
    uint8_t reason;      // for which the server last closed it
} VisitorLink;

void visitor_link_open(VisitorLink *link, int socket);

#endif
