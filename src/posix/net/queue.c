#include "posix/net/queue.h"

#include <stdlib.h>
#include <string.h>

#include "posix/files.h"

void queue_add(Queue *queue, const uint8_t *bytes, uint32_t length) {
    QueuedPacket *packet = allocate(sizeof *packet + length);
    packet->next = NULL;
    packet->length = length;
    if (length > 0) {
        memcpy(packet->bytes, bytes, length);
    }
    *(queue->first == NULL ? &queue->first : &queue->last->next) = packet;
    queue->last = packet;
    queue->count++;
    queue->bytes += length;
}

QueuedPacket *queue_take(Queue *queue) {
    QueuedPacket *packet = queue->first;
    if (packet != NULL) {
        queue->first = packet->next;
        queue->count--;
        queue->bytes -= packet->length;
    }
    return packet;
}

void queue_clear(Queue *queue) {
    while (queue->first != NULL) {
        free(queue_take(queue));
    }
}
