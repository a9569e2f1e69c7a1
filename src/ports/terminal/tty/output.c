#include "ports/terminal/tty/output.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static struct {
    char *bytes;
    size_t length, capacity;
} queue;

static bool make_room(size_t count) {
    if (queue.length + count > queue.capacity) {
        size_t capacity = 2 * (queue.length + count);
        char *bytes = realloc(queue.bytes, capacity);
        if (bytes == NULL) {
            return false;
        }
        queue.bytes = bytes;
        queue.capacity = capacity;
    }
    return true;
}

void output_byte(char byte) {
    if (make_room(1)) {
        queue.bytes[queue.length++] = byte;
    }
}

void output_text(const char *text) {
    output_insert(0, text);
}

void output_insert(size_t count, const char *text) {
    size_t length = strlen(text);
    if (length > 0 && make_room(length)) {
        char *place = queue.bytes + queue.length - count;
        memmove(place + length, place, count);
        for (size_t i = 0; i < length; i++) {
            place[i] = text[i];
        }
        queue.length += length;
    }
}

// The user's shell shares the descriptor's flags, so they are changed only for the write itself.
bool output_flush(void) {
    if (queue.length == 0) {
        return true;
    }
    int flags = fcntl(STDOUT_FILENO, F_GETFL);
    fcntl(STDOUT_FILENO, F_SETFL, flags | O_NONBLOCK);
    ssize_t count = write(STDOUT_FILENO, queue.bytes, queue.length);
    bool is_alive = count >= 0 || errno == EAGAIN || errno == EINTR;
    fcntl(STDOUT_FILENO, F_SETFL, flags);
    if (count > 0) {
        queue.length -= (size_t)count;
        memmove(queue.bytes, queue.bytes + count, queue.length);
    }
    return is_alive;
}

size_t output_pending(void) {
    return queue.length;
}

void output_discard(void) {
    queue.length = 0;
}
