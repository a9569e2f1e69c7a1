#include "serve/ssh/line.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "posix/files.h"

// The last two are in bytes, beyond those that the system holds.
enum { HEADER = 3, BEHIND = MAX_PACKET_BYTES, MAX_OUTGOING = 1024 * 1024 };

VisitorLine line_open(int socket, uint32_t longest) {
    return (VisitorLine){.socket = socket,
                         .outgoing = GROWING_WRITER,
                         .incoming = allocate(HEADER + longest),
                         .longest = longest};
}

void line_close(VisitorLine *line) {
    close(line->socket);
    free(line->outgoing.bytes);
    free(line->incoming);
    *line = (VisitorLine){.socket = -1, .is_broken = true};
}

void line_add(VisitorLine *line, MessageKind kind, const uint8_t *bytes, uint32_t length,
              Delivery delivery) {
    Writer *outgoing = &line->outgoing;
    if (line->is_broken || (delivery == UNRELIABLE && outgoing->length > BEHIND)) {
        return;
    }
    const char header[HEADER] = {(char)kind, (char)(length & 0xFF), (char)(length >> 8)};
    write_slice(outgoing, (Slice){header, HEADER});
    write_slice(outgoing, (Slice){(const char *)bytes, length});
    line->is_broken = writer_overflowed(outgoing) || outgoing->length > MAX_OUTGOING;
}

static bool has_failed(ssize_t count) {
    return count < 0 && errno != EAGAIN && errno != EINTR;
}

// If the other end has gone, reading finds that out, after its last words.
void line_flush(VisitorLine *line) {
    Writer *outgoing = &line->outgoing;
    if (line->is_broken || outgoing->length == 0) {
        return;
    }
    ssize_t count =
        send(line->socket, outgoing->bytes, outgoing->length, MSG_DONTWAIT | MSG_NOSIGNAL);
    uint32_t sent = has_failed(count) ? outgoing->length : count > 0 ? (uint32_t)count : 0;
    outgoing->length -= sent;
    memmove(outgoing->bytes, outgoing->bytes + sent, outgoing->length);
}

bool line_read(VisitorLine *line) {
    if (line->is_broken) {
        return false;
    }
    line->end -= line->start;
    memmove(line->incoming, line->incoming + line->start, line->end);
    line->start = 0;
    uint32_t room = HEADER + line->longest - line->end;
    ssize_t count = recv(line->socket, line->incoming + line->end, room, MSG_DONTWAIT);
    line->is_broken = count == 0 || has_failed(count);
    line->end += count > 0 ? (uint32_t)count : 0;
    return count == (ssize_t)room && !line->is_broken;
}

bool line_next(VisitorLine *line, Message *message) {
    if (line->end - line->start < HEADER) {
        return false;
    }
    const uint8_t *header = line->incoming + line->start;
    *message = (Message){header[0], header[1] | (uint32_t)header[2] << 8, header + HEADER};
    line->is_broken |= message->length > line->longest;
    if (line->end - line->start < HEADER + message->length) {
        return false;
    }
    line->start += HEADER + message->length;
    return true;
}

// ## The visitor's end
static bool make_event(VisitorLink *link, Message message, LinkEvent *event) {
    if (message.kind == MESSAGE_OPEN) {
        link->is_open = link->unanswered > 0 && --link->unanswered == 0;
        *event = (LinkEvent){.kind = LINK_OPENED};
        return link->is_open;
    }
    if (!link->is_open) {
        return false;
    }
    if (message.kind == MESSAGE_PACKET) {
        link->was_admitted = true;
        *event = (LinkEvent){LINK_PACKET, .bytes = message.bytes, .length = message.length};
    } else {
        link->is_open = false;
        link->reason = message.length > 0 ? message.bytes[0] : CLOSED_NO_REASON;
        *event = (LinkEvent){LINK_CLOSED, .reason = link->reason};
    }
    return true;
}

static bool poll_link(Transport *self, LinkEvent *event) {
    VisitorLink *link = (VisitorLink *)self;
    for (;;) {
        for (Message message; line_next(&link->line, &message);) {
            if (make_event(link, message, event)) {
                return true;
            }
        }
        if (link->is_drained) {
            link->is_drained = false;
            return false;
        }
        link->is_drained = !line_read(&link->line);
    }
}

static void send_packet(Transport *self, uint16_t number, const uint8_t *bytes, uint32_t length,
                        Delivery delivery) {
    (void)number;
    line_add(&((VisitorLink *)self)->line, MESSAGE_PACKET, bytes, length, delivery);
}

static void close_link(Transport *self, uint16_t number, uint8_t reason) {
    (void)number;
    VisitorLink *link = (VisitorLink *)self;
    link->is_open = false;
    line_add(&link->line, MESSAGE_CLOSE, &reason, 1, RELIABLE);
}

static void connect_link(Transport *self) {
    VisitorLink *link = (VisitorLink *)self;
    link->is_open = false;
    link->unanswered++;
    line_add(&link->line, MESSAGE_OPEN, NULL, 0, RELIABLE);
    line_flush(&link->line);
}

static void flush_link(Transport *self) {
    line_flush(&((VisitorLink *)self)->line);
}

void visitor_link_open(VisitorLink *link, int socket) {
    *link = (VisitorLink){{poll_link, send_packet, close_link, connect_link, flush_link},
                          .line = line_open(socket, MAX_PACKET_BYTES)};
}
