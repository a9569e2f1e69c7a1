// Packets that wait for their turn, first in and first out. A queue begins as zeros.
#ifndef POSIX_NET_QUEUE_H
#define POSIX_NET_QUEUE_H

#include <stdint.h>

typedef struct QueuedPacket {
    struct QueuedPacket *next;
    uint32_t length;
    uint8_t bytes[];
} QueuedPacket;

typedef struct {
    QueuedPacket *first, *last;
    uint32_t count, bytes;
} Queue;

void queue_add(Queue *queue, const uint8_t *bytes, uint32_t length);

// Returns NULL if it is empty. The caller frees the packet.
QueuedPacket *queue_take(Queue *queue);

void queue_clear(Queue *queue);

#endif
